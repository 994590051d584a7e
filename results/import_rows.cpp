#include "results/import_rows.hpp"

#include <fnmatch.h>

#include <algorithm>
#include <mutex>

#include "results/import_keys.hpp"
#include "results/parallel.hpp"
#include "stimuli/error.hpp"

namespace yoke {
namespace {

/// Says which columns were used, and which keys have none.
void describe_columns(const ImportSource& source, const Experiment& experiment, LoggedFile& file) {
  const Table& table = source.table;
  for (const auto& [ours, index] : source.columns) file.columns[ours] = table.header()[index];
  for (const std::string& name : table.header()) {
    const auto used = [&](const auto& entry) { return table.header()[entry.second] == name; };
    if (!name.empty() && std::ranges::none_of(source.columns, used)) {
      file.unused_columns.push_back(name);
    }
  }
  for (const Key& key : experiment.keys) {
    if (!source.column(key.name) &&
        (!source.column("expected") || answer_key(experiment) != key.name)) {
      file.unlogged_keys.push_back(key.name);
    }
  }
}

/// Whose row it is.
LoggedRun owner_of(const ImportSource& source, std::size_t row, const ImportOptions& options) {
  const Table& table = source.table;
  LoggedRun run{options.subject};
  if (const auto at = source.column("observer")) run.observer = table.text(row, *at);
  run.observer = observer_id(run.observer, table.where(row) + ": observer");
  if (const auto at = source.column("kind")) {
    const Key kind{"kind", KeyType::text, {}, {"human", "model", "pilot"}};
    run.kind =
        kind_from_text(to_text(kind.accept(std::string(table.text(row, *at)), table.where(row))));
  }
  if (!options.people.empty() && fnmatch(options.people.c_str(), run.observer.c_str(), 0) != 0) {
    run.kind = Kind::model;
  }
  if (const auto at = source.column("visit")) {
    const double visit = table.number(row, *at);
    if (visit != std::trunc(visit) || visit < 0 || visit > 1e9) {
      table.refuse(row, *at, "give a whole number");
    }
    run.visit = static_cast<int>(visit);
  }
  return run;
}

/// Reads each run's `rows`, on all cores, and refuses the bad one that comes first in the file.
void read_runs(const ImportSource& source, const Experiment& experiment, std::int64_t seed,
               const std::vector<std::vector<std::size_t>>& rows, std::vector<LoggedRun>& runs) {
  std::mutex mutex;
  std::map<std::size_t, std::exception_ptr> faults;
  in_parallel(runs.size(), usable_cores(), [&](std::size_t i) {
    LoggedRun& run = runs[i];
    run.trials.reserve(rows[i].size());
    Seconds clock{};
    for (const std::size_t row : rows[i]) {
      const int index = static_cast<int>(run.trials.size());
      const Hash own = hash_of(seed, run.observer, run.visit.value_or(1), index, "import");
      try {
        run.trials.push_back(read_trial(source, experiment, row, own, clock));
      } catch (const BadInput&) {
        const std::scoped_lock lock(mutex);
        faults[row] = std::current_exception();
        return;
      }
    }
  });
  if (!faults.empty()) std::rethrow_exception(faults.begin()->second);
}

/// People take over 20 ms and under 100 s on most trials, so other times are in the wrong unit.
void check_time_unit(const LoggedFile& logged, const std::string& file) {
  std::vector<Milliseconds> times;
  for (const LoggedRun& run : logged.runs) {
    for (const LoggedTrial& trial : run.trials) {
      if (run.kind != Kind::model && trial.rt > Milliseconds{}) times.push_back(*trial.rt);
    }
  }
  if (times.size() < 10) return;
  const auto middle = times.begin() + std::ssize(times) / 2;
  std::ranges::nth_element(times, middle);
  const bool in_ms = logged.columns.contains("rt_ms");
  if (in_ms ? *middle > Milliseconds{20} : *middle < Seconds{100}) return;
  throw BadInput("{}: the median time would be {:g} ms; if the times are in {}, use --map {}={}",
                 file, middle->count(), in_ms ? "seconds" : "milliseconds",
                 in_ms ? "rt_s" : "rt_ms", to_text(logged.columns.at(in_ms ? "rt_ms" : "rt_s")));
}

}  // namespace

LoggedFile read_trials(const std::filesystem::path& file, const Experiment& experiment,
                       const ImportOptions& options) {
  const ImportSource source = open_import(file, experiment, options);
  const Table& table = source.table;
  LoggedFile logged{.hash = table.hash(),
                    .program = source.program,
                    .other_rows = table.rows() - source.rows.size()};
  describe_columns(source, experiment, logged);
  require_keys_logged(logged, table.file(), experiment, options.fixed);
  std::map<std::tuple<std::string, Kind, std::optional<int>>, std::size_t> places;
  std::vector<std::vector<std::size_t>> rows;
  for (const std::size_t row : source.rows) {
    LoggedRun owner = owner_of(source, row, options);
    const auto [place, added] =
        places.try_emplace({owner.observer, owner.kind, owner.visit}, logged.runs.size());
    if (added) logged.runs.push_back(std::move(owner));
    rows.resize(logged.runs.size());
    rows[place->second].push_back(row);
  }
  read_runs(source, experiment, options.seed, rows, logged.runs);
  for (std::size_t i = 0; i < rows.size(); ++i) {
    for (std::size_t nth = 0; nth < rows[i].size(); ++nth) {
      const LoggedTrial& trial = logged.runs[i].trials[nth];
      logged.reconstructed += trial.reconstructed ? 1 : 0;
      if (trial.valid && trial.response && trial.expected && trial.correct &&
          trial.correct != is_right(experiment.question, trial.response, *trial.expected)) {
        logged.odd_scores.push_back(table.where(rows[i][nth]));
      }
    }
  }
  if (!options.people.empty() &&
      std::ranges::count(logged.runs, Kind::model, &LoggedRun::kind) == std::ssize(logged.runs)) {
    throw BadInput("--people: no observer in {} matches '{}'; * stands for any text", table.file(),
                   options.people);
  }
  check_time_unit(logged, table.file());
  return logged;
}

}  // namespace yoke
