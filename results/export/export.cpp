#include "results/export/export.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <fstream>
#include <set>

#include "paradigms/table.hpp"
#include "stimuli/error.hpp"
#include "stimuli/file.hpp"

namespace yoke {

namespace fs = std::filesystem;

namespace {

/// `produce` is given a function to call with each row.
void stream_csv(const fs::path& file, const std::vector<Variable>& variables, const auto& produce) {
  std::ofstream stream(file, std::ios::binary);
  stream << header_of(variables, Dialect::csv);
  produce([&](Row& row) { stream << line_of(row, Dialect::csv); });
  if (stream.flush()) return;
  throw std::system_error(errno, std::generic_category(),
                          fmt::format("cannot write {}", file.string()));
}

}  // namespace

std::vector<Run> chosen_runs(Store& store, const RunChoice& choice) {
  std::vector<Run> runs = store.runs(choice.experiment);
  std::erase_if(runs, [](const Run& run) { return run.attempts == 0; });
  if (runs.empty()) {
    throw BadInput("{} holds no trials{}{}", store.file().string(),
                   choice.experiment.empty() ? "" : " of ", choice.experiment);
  }
  if (!choice.observer.empty()) {
    std::set<std::string> observers;
    for (const Run& run : runs) observers.insert(run.observer);
    require_known({observers.begin(), observers.end()}, "subject", choice.observer);
    std::erase_if(runs, [&](const Run& run) { return run.observer != choice.observer; });
  }
  std::set<std::string_view> present;
  for (const Run& run : runs) present.insert(to_text(run.kind));
  std::erase_if(runs, [&](const Run& run) {
    return !choice.kinds.empty() && !std::ranges::contains(choice.kinds, run.kind);
  });
  if (runs.empty()) {
    throw BadInput("none of these runs is of kind {}; to export the others, add --kind {}",
                   to_text(choice.kinds.front()), fmt::join(present, ","));
  }
  return runs;
}

std::vector<Variable> write_csv(Rows& rows, std::span<const Run> runs, const fs::path& file) {
  const TrialTable table(rows, runs);
  stream_csv(file, table.variables(), [&](const auto& put) {
    for (const Run& run : runs) table.each_trial(run, put);
  });
  return table.variables();
}

void write_table_csv(Rows& rows, std::span<const Run> runs, const std::string& table,
                     const fs::path& file) {
  std::vector<Variable> variables{{"experiment"}, {"observer"}};
  for (const std::string& name : rows.texts("SELECT name FROM pragma_table_info(?)", {table})) {
    variables.push_back({name});
  }
  stream_csv(file, variables, [&](const auto& put) {
    for (const Run& run : runs) {
      rows.each(fmt::format("SELECT ?, ?, * FROM {} WHERE run_id = ?", table),
                {run.experiment, run.observer, run.id}, put);
    }
  });
}

std::map<std::string, std::string> labels_for(std::span<const Run> runs, std::string Run::* name) {
  std::map<std::string, std::string> labels;
  std::map<std::string, int> uses;
  for (const Run& run : runs) {
    std::string label = run.*name;
    std::erase_if(label, [](unsigned char c) { return c > 127 || std::isalnum(c) == 0; });
    label.resize(std::min<std::size_t>(label.size(), 60));
    if (labels.emplace(run.*name, label).second) ++uses[column_name(label)];
  }
  for (auto& [text, label] : labels) {
    if (label.empty() || uses[column_name(label)] > 1) {
      label = fmt::format("{}x{:.8}", label, hash_of(text).hex());
    }
  }
  return labels;
}

std::map<std::string, std::vector<Run>> by_experiment(std::span<const Run> runs) {
  std::map<std::string, std::vector<Run>> all;
  for (const Run& run : runs) all[run.experiment].push_back(run);
  return all;
}

std::string dataset_description(std::span<const Run> runs) {
  std::string text = fmt::format("Behavioural trials, exported by Yoke {}.", program_version());
  for (const auto& [experiment, its_runs] : by_experiment(runs)) {
    std::map<Kind, std::set<std::string>> observers;
    for (const Run& run : its_runs) observers[run.kind].insert(run.observer);
    std::vector<std::string> counts;
    for (const auto& [kind, names] : observers) {
      counts.push_back(fmt::format("{} of kind {}", names.size(), to_text(kind)));
    }
    text += fmt::format(" Observers in {}: {}.", experiment, fmt::join(counts, ", "));
  }
  return text +
         " Practice trials, spoiled trials and excluded subjects are all here: analyse the rows "
         "whose phase is test and whose valid is 1.";
}

void write_designs(std::span<const Run> runs, const fs::path& folder) {
  fs::create_directories(folder);
  const auto labels = labels_for(runs, &Run::experiment);
  std::set<fs::path> written;
  for (const Run& run : runs) {
    const fs::path file =
        folder / fmt::format("{}-{}.toml", labels.at(run.experiment), run.fingerprint);
    if (written.insert(file).second) write_file(file, *run.definition);
  }
}

}  // namespace yoke
