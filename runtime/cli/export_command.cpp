// export.
#include <fmt/ranges.h>

#include <algorithm>

#include "results/export/export.hpp"
#include "runtime/cli/commands.hpp"
#include "runtime/cli/common.hpp"
#include "runtime/engine/trial_frames.hpp"
#include "stimuli/counted.hpp"
#include "stimuli/error.hpp"
#include "stimuli/file.hpp"

namespace yoke {
namespace {

struct ExportOptions {
  std::string format;
  std::filesystem::path out;
  std::string subject;
  std::vector<std::string> kinds;
  std::string trial;
  std::string table;
};

/// `trial` is a trial_id, or a trial_index if there is only one run to choose from.
std::pair<const Run*, int> find_trial(const std::vector<Run>& runs, const std::string& trial) {
  const std::size_t dash = trial.rfind('-');
  const std::string index = trial.substr(dash + 1);
  if (index.empty() || index.size() > 9 ||
      index.find_first_not_of("0123456789") != std::string::npos) {
    throw BadInput("say which trial, with --trial: a trial_id, or a trial_index with --subject");
  }
  if (dash == std::string::npos) {
    if (runs.size() == 1) return {runs.data(), std::stoi(index)};
    throw BadInput(
        "there are {} runs; leave one with --subject, or give a trial_id such as {}", runs.size(),
        trial_id(runs[0].yoked_to.empty() ? runs[0].id : runs[0].yoked_to, std::stoi(index)));
  }
  for (const Run& run : runs) {
    if (run.id == trial.substr(0, dash) || (dash > 0 && run.yoked_to == trial.substr(0, dash))) {
      return {&run, std::stoi(index)};
    }
  }
  throw BadInput("no trial has the id {}", trial);
}

void export_frames(Store& store, const std::vector<Run>& runs, const ExportOptions& options) {
  const auto trial = find_trial(runs, options.trial);
  int pictures = 0;
  publish(options.out, [&](const std::filesystem::path& draft) {
    pictures = write_frames(store, *trial.first, trial.second, draft);
  });
  fmt::print("Wrote {}, and the list frames.csv, to {}.\n", counted(pictures, "picture"),
             options.out.string());
}

void export_command(const Common& common, const ExportOptions& options) {
  const std::string format =
      require_known({"csv", "bids", "psych-ds", "png"}, "format", options.format);
  if (format != "png" && !options.trial.empty()) throw BadInput("--trial goes with --format png");
  if (format != "csv" && !options.table.empty()) throw BadInput("--table goes with --format csv");
  RunChoice choice{common.experiment.name, options.subject};
  for (const std::string& kind : options.kinds) choice.kinds.push_back(kind_from_text(kind));
  // BIDS calls everyone a participant.
  if (format == "bids" && choice.kinds.empty()) choice.kinds = {Kind::human};
  if (choice.experiment.ends_with(".toml")) {
    choice.experiment = load_experiment(common.experiment).name;
  }
  Store store(common.db, Store::Use::existing);
  store_waiting_trials(store);
  const std::vector<Run> runs = chosen_runs(store, choice);
  if (format == "png") {
    export_frames(store, runs, options);
    return;
  }
  Rows rows(common.db, Store::Use::again);
  rows.run("BEGIN");  // One state of the file, even if a run is adding to it.
  if (!options.table.empty()) {
    require_known({"events", "gaze", "run_log"}, "table", options.table);
    publish(options.out, [&](const std::filesystem::path& draft) {
      write_table_csv(rows, runs, options.table, draft);
    });
    fmt::print("Wrote the {} of {} to {}.\n", options.table, counted(runs.size(), "run"),
               options.out.string());
    return;
  }
  publish(options.out, [&](const std::filesystem::path& draft) {
    if (format == "csv") write_csv(rows, runs, draft);
    if (format == "bids") write_bids(rows, runs, draft);
    if (format == "psych-ds") write_psych_ds(rows, runs, draft);
  });
  std::map<std::string_view, std::int64_t> trials;
  for (const Run& run : runs) trials[to_text(run.kind)] += run.attempts;
  std::vector<std::string> counts;
  for (const auto& [kind, count] : trials) counts.push_back(fmt::format("{} {}", count, kind));
  fmt::print("Wrote {} trials in {} to {}.\n", fmt::join(counts, " and "),
             counted(runs.size(), "run"), options.out.string());
}

}  // namespace

void add_export(Command command) {
  auto& common = command.keep<Common>();
  auto& options = command.keep<ExportOptions>();
  command.option("EXPERIMENT", "", common.experiment.name, "Only this one (default: all)");
  command.option("--format", "csv|bids|psych-ds|png", options.format, "png is one trial's frames")
      .required();
  command.option("--out", "PATH", options.out, "A new file for csv, or else a new folder")
      .required();
  command.option("--subject", "ID", options.subject, "Only this observer");
  command
      .option("--kind", "human,model,pilot", options.kinds,
              "Only these (default: all, but human for bids)")
      .comma_separated();
  command.option("--trial", "ID|INDEX", options.trial, "For png: a trial_id, or a trial_index");
  command.option("--table", "events|gaze|run_log", options.table,
                 "For csv: these in place of the trials");
  common.add_db(command);
  command.examples({"yoke export --format csv --out trials.csv",
                    "yoke export crowding --format bids --out dataset",
                    "yoke export --format png --subject S01 --trial 12 --out frames"});
  command.on_run([&] { export_command(common, options); });
}

}  // namespace yoke
