// import.
#include <fmt/ranges.h>

#include <algorithm>

#include "results/import.hpp"
#include "runtime/cli/commands.hpp"
#include "runtime/cli/common.hpp"
#include "stimuli/counted.hpp"
#include "stimuli/error.hpp"

namespace yoke {
namespace {

std::string notes_on(const LoggedFile& logged, const ImportOptions& options) {
  constexpr std::size_t kMostListed = 12;
  std::string notes;
  if (!logged.program.empty()) {
    Condition used = logged.columns;
    std::erase_if(used, [](const auto& entry) { return entry.first == to_text(entry.second); });
    notes += fmt::format("Read as {} output, with {}.\n", logged.program, describe(used));
  }
  if (logged.other_rows > 0) {
    notes += fmt::format("{} other rows are left out.\n", logged.other_rows);
  }
  if (!logged.unlogged_keys.empty()) {
    notes += fmt::format("Not in the file, so taken from the experiment: {}.\n",
                         fmt::join(logged.unlogged_keys, ", "));
  }
  for (const std::string& key : options.fixed) {
    if (!logged.columns.contains(key)) continue;
    notes += fmt::format("The file has {}, and its values stand in spite of --set.\n", key);
  }
  if (logged.reconstructed > 0) {
    notes += fmt::format("Completed from the seed, and flagged as reconstructed: {}.\n",
                         counted(logged.reconstructed, "trial"));
  }
  if (!logged.odd_scores.empty()) {
    notes += fmt::format(
        "In {} rows, such as {}, correct does not follow from the response; it is kept as "
        "logged.\n",
        logged.odd_scores.size(), logged.odd_scores.front());
  }
  if (std::vector<std::string> unused = logged.unused_columns; !unused.empty()) {
    if (unused.size() > kMostListed + 1) {
      unused[kMostListed] = fmt::format("and {} more", unused.size() - kMostListed);
      unused.resize(kMostListed + 1);
    }
    notes += fmt::format("Columns not used (see --map): {}.\n", fmt::join(unused, ", "));
  }
  return notes;
}

void import_command(const Common& common, const std::vector<std::string>& files,
                    ImportOptions options) {
  const Experiment experiment = load_experiment(common.experiment);
  options.seed = common.seed.value_or(kDefaultSeed);
  for (const std::string& set : common.experiment.sets) {
    options.fixed.push_back(split_assignment(set, "--set").first);
  }
  if (files.size() > 1 && !options.subject.empty()) {
    throw BadInput("--subject would give all {} files to one person; import them one at a time",
                   files.size());
  }
  // Every file is read before any is stored, so that a bad row stores nothing.
  std::vector<LoggedFile> all(files.size());
  std::ranges::transform(files, all.begin(), [&](const std::string& file) {
    return read_trials(file, experiment, options);
  });
  Store store(common.db, Store::Use::bulk);
  std::string said;
  for (std::size_t i = 0; i < files.size(); ++i) {
    const std::string notes = notes_on(all[i], options);
    const std::size_t runs = all[i].runs.size();
    const ImportCounts counts =
        store_import(store, experiment, std::filesystem::path(files[i]).filename().string(),
                     std::move(all[i]), options.seed);
    fmt::print("{}Imported {} in {}; {} were there already.\n{}",
               files.size() > 1 ? files[i] + ": " : "", counted(counts.added, "trial"),
               counted(runs, "run"), counts.already_stored, notes == said ? "" : notes);
    said = notes;
    for (const auto& [subject, visit] : counts.later_visits) {
      fmt::print("{} had trials already, so these are their visit {}.\n", subject, visit);
    }
    for (const std::string& subject : counts.withdrawn) {
      fmt::print("Left out {}, who was erased. Someone else of that id needs another.\n", subject);
    }
  }
}

}  // namespace

void add_import(Command command) {
  auto& common = command.keep<Common>();
  auto& files = command.keep<std::vector<std::string>>();
  auto& options = command.keep<ImportOptions>();
  command
      .option("FILE", "", files,
              "Tables of trials (CSV, TSV, xlsx), or the output of PsychoPy, OpenSesame or jsPsych")
      .required();
  common.add_experiment(command, "--experiment");
  command.option("--map", "OURS=THEIRS", options.maps,
                 "Read a field from a column of another name");
  command.option("--where", "COLUMN=VALUE", options.wheres, "Take only such rows");
  command.option("--subject", "ID", options.subject, "For a file with no observer column");
  command.option("--people", "PATTERN", options.people,
                 "Such as 'subject-*'; the other observers are models");
  common.add_set(command);
  common.add_seed(command);
  common.add_db(command);
  command.examples(
      {"yoke import trials.csv --experiment crowding --map observer=participant",
       "yoke import data/*.csv --experiment stroop.toml --map response=key_resp.keys"});
  command.on_run([&] { import_command(common, files, options); });
}

}  // namespace yoke
