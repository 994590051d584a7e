#include "results/import.hpp"

#include <algorithm>
#include <ranges>

#include "results/store/bulk_writer.hpp"
#include "results/store/erase.hpp"
#include "results/subject_ids.hpp"
#include "stimuli/error.hpp"

namespace yoke {
namespace {

/// The real screen is unknown. This one has the nominal pixels, and room for any stimulus.
Screen roomy(Screen screen) {
  constexpr int kSide = 16384;
  screen.width = screen.width * kSide / screen.width_px;
  screen.width_px = screen.height_px = kSide;
  return screen;
}

bool same_trial(const Attempt& a, const LoggedTrial& b) {
  const auto logged = [](const auto& x) {
    return std::tie(x.response, x.correct, x.condition, x.valid, x.rt);
  };
  return logged(a) == logged(b);
}

constexpr std::size_t kFewestShared = 10;

/// Each trial as text. Only the keys in `columns` count, since the others were drawn by position.
std::vector<std::string> signatures(const auto& trials, const Condition& columns) {
  std::vector<std::string> all;
  for (const auto& trial : trials) {
    Condition condition = condition_from_json(trial.condition);
    std::erase_if(condition, [&](const auto& entry) { return !columns.contains(entry.first); });
    all.push_back(fmt::format("{} {} {} {}", to_json(condition), trial.response.value_or(""),
                              trial.correct.value_or(false),
                              trial.rt.value_or(Milliseconds{}).count()));
  }
  return all;
}

/// Whether most of the smaller set of trials is in the larger, in any order.
bool mostly_shared(std::vector<std::string> a, std::vector<std::string> b) {
  std::ranges::sort(a);
  std::ranges::sort(b);
  std::vector<std::string> shared;
  std::ranges::set_intersection(a, b, std::back_inserter(shared));
  return shared.size() * 10 >= std::min(a.size(), b.size()) * 9;
}

/// Whether some trials in a row stand in both, with times that no second sitting would repeat.
bool overlap(const std::vector<std::string>& stored, const std::vector<std::string>& fresh,
             std::span<const LoggedTrial> trials) {
  const auto stretch = [](const std::vector<std::string>& all, std::size_t first) {
    Hash hash;
    for (const std::string& one : std::span(all).subspan(first, kFewestShared)) {
      hash = hash.with(one);
    }
    return hash;
  };
  std::set<Hash> known;
  for (std::size_t i = 0; i + kFewestShared <= stored.size(); ++i) known.insert(stretch(stored, i));
  for (std::size_t i = 0; i + kFewestShared <= fresh.size(); ++i) {
    if (!known.contains(stretch(fresh, i))) continue;
    std::set<std::optional<Milliseconds>> times;
    for (const LoggedTrial& trial : trials.subspan(i, kFewestShared)) times.insert(trial.rt);
    if (times.size() > kFewestShared / 2) return true;
  }
  return false;
}

[[noreturn]] void refuse_repeat(const std::string& file_name, const Run& stored,
                                const Store& store) {
  throw BadInput(
      "{}: trials of {} (visit {}) are in {} already, imported in part, in another order or with "
      "other values or options; use another --db, or if these are new trials, give them a visit "
      "column with a new number",
      file_name, stored.observer, stored.visit, store.file().string());
}

/// Which of the observer's stored runs `logged` repeats or continues. Refuses rows that are stored
/// in another form.
const Run* find_stored(Store& store, const std::vector<Run>& stored, const LoggedRun& logged,
                       const Condition& columns, const std::string& file_name) {
  const Run* continued = nullptr;
  std::span<const LoggedTrial> fresh = logged.trials;
  std::vector<std::pair<const Run*, std::vector<Attempt>>> others;
  for (const Run& run : stored) {
    if (run.origin != Origin::imported || logged.visit.value_or(run.visit) != run.visit) {
      continue;
    }
    std::vector<Attempt> attempts = store.attempts(run.id);
    const auto [old_end, new_end] = std::ranges::mismatch(attempts, logged.trials, same_trial);
    if (continued == nullptr && run.kind == logged.kind && !attempts.empty() &&
        (old_end == attempts.end() || new_end == logged.trials.end())) {
      continued = &run;
      fresh = {new_end, logged.trials.end()};
    } else {
      others.emplace_back(&run, std::move(attempts));
    }
  }
  for (const auto& [run, attempts] : others) {
    if (std::min(attempts.size(), fresh.size()) < kFewestShared) continue;
    const std::vector<std::string> theirs = signatures(attempts, columns);
    const std::vector<std::string> ours = signatures(fresh, columns);
    if (mostly_shared(theirs, ours) || overlap(theirs, ours, fresh)) {
      refuse_repeat(file_name, *run, store);
    }
  }
  return continued;
}

/// Whether `run` came from the same file as `pattern` under other options. Other people's rows of
/// it, which --where picked, may have options of their own.
bool read_otherwise(const Run& run, const Run& pattern, const std::set<std::string>& ids) {
  const std::string& hash = pattern.files.begin()->second;
  if (!std::ranges::contains(run.files | std::views::values, hash)) return false;
  if (run.params != pattern.params) return true;
  return ids.contains(run.observer) &&
         (run.fingerprint != pattern.fingerprint || run.seed != pattern.seed);
}

Run new_run(Run run, const std::vector<Run>& stored, const LoggedRun& logged) {
  run.observer = logged.observer;
  run.kind = logged.kind;
  if (run.kind == Kind::model) run.model = run.observer;
  for (const Run& other : stored) {
    if (other.attempts > 0) run.visit = std::max(run.visit, other.visit + 1);
  }
  run.visit = logged.visit.value_or(run.visit);
  Hash id = hash_of(run.fingerprint, run.observer, to_text(run.kind), run.visit);
  for (const LoggedTrial& a : logged.trials) {
    id = hash_of(id, a.condition, a.response.value_or(""), a.correct.value_or(false), a.valid,
                 fmt::format("{}", a.rt.value_or(Milliseconds{}).count()));
  }
  run.id = id.hex();
  return run;
}

}  // namespace

ImportCounts store_import(Store& store, const Experiment& experiment, const std::string& file_name,
                          LoggedFile logged, std::int64_t seed) {
  Run pattern = run_of(experiment, seed);
  pattern.origin = Origin::imported;
  pattern.screen = roomy(experiment.screen);
  pattern.files = {{file_name, logged.hash.hex()}};
  pattern.params = to_json(logged.columns);

  std::set<std::string> ids;
  for (const LoggedRun& one : logged.runs) ids.insert(one.observer);
  const std::vector<Run> everyone = store.runs("");
  std::map<std::string, std::vector<Run>> stored;  // By observer.
  for (const Run& run : everyone) {
    if (run.experiment != experiment.name) continue;
    stored[run.observer].push_back(run);
    if (read_otherwise(run, pattern, ids)) refuse_repeat(file_name, run, store);
  }
  std::vector<Run> runs;
  for (const LoggedRun& one : logged.runs) {
    const Run* found = find_stored(store, stored[one.observer], one, logged.columns, file_name);
    runs.push_back(found != nullptr ? *found : new_run(pattern, stored[one.observer], one));
  }

  require_distinct_ids(everyone, ids);

  ImportCounts counts;
  Rows rows(store.file(), Store::Use::again);
  const auto erased = erased_among(rows, runs);
  BulkWriter writer(store.file());
  for (std::size_t i = 0; i < runs.size(); ++i) {
    const Run& run = runs[i];
    if (erased.contains(run.observer)) {
      counts.withdrawn.push_back(run.observer);
      continue;
    }
    if (!logged.runs[i].visit && run.visit > 1 && run.attempts == 0) {
      counts.later_visits[run.observer] = run.visit;
    }
    writer.add(run);
    std::vector<LoggedTrial>& trials = logged.runs[i].trials;
    for (int index = 0; index < std::ssize(trials); ++index) {
      ++(index < run.attempts ? counts.already_stored : counts.added);
      if (index < run.attempts) continue;
      writer.add(attempt_of(experiment, std::move(trials[index]), run.id, index));
    }
    writer.add(RunFinished{run.id});
  }
  writer.close();
  return counts;
}

}  // namespace yoke
