// BIDS 1.11, "Behavioral experiments": for each run a table of trials, and one of timed events.
#include <fmt/ranges.h>

#include <algorithm>
#include <nlohmann/json.hpp>
#include <set>

#include "paradigms/settings.hpp"
#include "results/export/export.hpp"
#include "stimuli/file.hpp"

namespace yoke {
namespace {

namespace fs = std::filesystem;
using Json = nlohmann::ordered_json;

Json described(const std::vector<Variable>& variables, Json sidecar = Json::object()) {
  for (const Variable& variable : variables) {
    sidecar[variable.name] = {{"Description", variable.description}};
    if (!variable.unit.empty()) sidecar[variable.name]["Units"] = variable.unit;
  }
  return sidecar;
}

/// Writes STEM.tsv and its sidecar.
void write_table(const fs::path& stem, const std::vector<Variable>& variables,
                 const std::string& lines, const Json& sidecar = Json::object()) {
  write_file(fs::path(stem) += ".tsv", header_of(variables, Dialect::bids) + lines);
  write_file(fs::path(stem) += ".json", described(variables, sidecar).dump(2) + '\n');
}

Json task_of(const Run& run, const std::string& label, const Settings& design) {
  Json task{{"TaskName", label},
            {"TaskDescription", design.text("title", run.experiment)},
            {"Instructions", design.text("instructions", "")}};
  if (run.origin == Origin::imported) return task;  // Its real screen is unknown.
  const Screen& screen = run.screen;
  const double width_m = screen.width.value / 100;
  task["StimulusPresentation"] = {
      {"SoftwareName", "Yoke"},
      {"SoftwareVersion", run.version},
      {"ScreenDistance", screen.distance.value / 100},
      {"ScreenOrigin", Json::array({"center", "center"})},
      {"ScreenRefreshRate", screen.refresh.value},
      {"ScreenResolution", {screen.width_px, screen.height_px}},
      {"ScreenSize", {width_m, width_m * screen.height_px / screen.width_px}}};
  return task;
}

double to_microsecond(double seconds) { return std::round(seconds * 1e6) / 1e6; }

/// Each of `trials` ends with its response time.
std::string event_lines(Rows& rows, const Run& run, const std::vector<Row>& trials) {
  std::string lines;
  std::optional<double> zero;
  double end = 0;
  const Field resumptions = json_list(rows.texts(
      "SELECT trial_index FROM attempts WHERE run_id = ? AND instr(flags, 'resumed')", {run.id}));
  rows.each(
      "SELECT onset_s, offset_s, name, planned_frames, shown_frames, trial_index, timed,"
      " (SELECT count(*) FROM json_each(?2) WHERE 0 + value <= trial_index)"
      " FROM events WHERE run_id = ?1 ORDER BY trial_index, position",
      {run.id, resumptions}, [&, sitting = Field()](Row& event) mutable {
        const double onset = std::get<double>(event[0]);
        const double offset = std::get<double>(event[1]);
        // The clock may have been restarted between sittings, so each follows on from the last.
        if (std::exchange(sitting, event[7]) != event[7] || !zero) zero = onset - end;
        end = offset - *zero;
        Row row{to_microsecond(onset - *zero), to_microsecond(offset - onset), event[2], event[3],
                event[4]};
        const Row& trial = trials.at(std::get<std::int64_t>(event[5]));
        row.append_range(trial);
        if (std::get<std::int64_t>(event[6]) == 0) row.back() = {};
        lines += line_of(row, Dialect::bids);
      });
  return lines;
}

void write_run(Rows& rows, const TrialTable& table, const Run& run, const Json& task,
               const fs::path& stem) {
  std::vector<Variable> variables = table.variables();
  variables.push_back({"response_time", "Response time, from the onset of the timed event", "s"});
  std::vector<Row> trials;
  std::string lines;
  table.each_trial(run, [&](Row& row) {
    const auto* rt_ms = std::get_if<double>(&row[table.column("rt_ms")]);
    row.push_back(rt_ms != nullptr ? Field(to_microsecond(*rt_ms / 1000)) : Field());
    lines += line_of(trials.emplace_back(std::move(row)), Dialect::bids);
  });
  fs::create_directories(stem.parent_path());
  write_table(fs::path(stem) += "_beh", variables, lines, task);

  lines = event_lines(rows, run, trials);
  if (lines.empty()) return;
  variables.insert(variables.begin(),
                   {{"onset", "From the run's first event, less any time between sittings", "s"},
                    {"duration", "As measured", "s"},
                    {"trial_type", "The event's name in the experiment's timeline"},
                    {"planned_frames", "Missing where an answer could end the event"},
                    {"shown_frames", "As measured"}});
  write_table(fs::path(stem) += "_events", variables, lines,
              {{"StimulusPresentation", task.at("StimulusPresentation")}});
}

void write_participants(std::span<const Run> runs, const fs::path& folder) {
  std::string lines;
  for (const auto& [observer, label] : labels_for(runs, &Run::observer)) {
    std::set<std::string_view> kinds;
    for (const Run& run : runs) {
      if (run.observer == observer) kinds.insert(to_text(run.kind));
    }
    lines +=
        line_of({fmt::format("sub-{}", label), observer, fmt::to_string(fmt::join(kinds, " "))},
                Dialect::bids);
  }
  write_table(folder / "participants",
              {{"participant_id", "The id, in letters and digits only"},
               {"observer", "The id in Yoke"},
               {"kind", "human, model, or pilot (a try-out)"}},
              lines);
}

}  // namespace

void write_bids(Rows& rows, std::span<const Run> runs, const fs::path& folder) {
  fs::create_directories(folder);
  const auto subjects = labels_for(runs, &Run::observer);
  const auto tasks = labels_for(runs, &Run::experiment);
  const bool sessions = std::ranges::any_of(runs, [](const Run& run) { return run.visit != 1; });
  std::vector<std::string> names;
  std::map<const std::string*, std::optional<Settings>> designs;
  for (const auto& [experiment, its_runs] : by_experiment(runs)) {
    names.push_back(experiment);
    const TrialTable table(rows, its_runs);
    std::map<fs::path, std::vector<const Run*>> namesakes;
    for (const Run& run : its_runs) {
      const std::string subject = fmt::format("sub-{}", subjects.at(run.observer));
      const std::string session = sessions ? fmt::format("ses-{}", run.visit) : "";
      namesakes[folder / subject / session / "beh" /
                fmt::format("{}{}{}_task-{}", subject, sessions ? "_" : "", session,
                            tasks.at(experiment))]
          .push_back(&run);
    }
    for (const auto& [stem, alike] : namesakes) {
      for (std::size_t i = 0; i < alike.size(); ++i) {
        const Run& run = *alike[i];
        auto& design = designs[run.definition.get()];
        if (!design) design = Settings::parse(*run.definition, "the stored experiment");
        write_run(rows, table, run, task_of(run, tasks.at(experiment), *design),
                  fs::path(stem) += alike.size() > 1 ? fmt::format("_run-{}", i + 1) : "");
      }
    }
  }
  write_participants(runs, folder);
  write_designs(runs, folder / "code");
  write_file(folder / "README", dataset_description(runs) + '\n');
  const Json description{
      {"Name", fmt::to_string(fmt::join(names, ", "))},
      {"BIDSVersion", "1.11.0"},
      {"DatasetType", "raw"},
      {"GeneratedBy", Json::array({{{"Name", "Yoke"}, {"Version", program_version()}}})}};
  write_file(folder / "dataset_description.json", description.dump(2) + '\n');
}

}  // namespace yoke
