#include "paradigms/experiment_file.hpp"

#include <algorithm>

#include "paradigms/table.hpp"
#include "stimuli/error.hpp"
#include "stimuli/file.hpp"

namespace yoke {
namespace {

constexpr std::size_t kMostExperimentMb = 16;
constexpr std::size_t kMostRows = 200'000;

std::vector<Condition> conditions_in(const std::filesystem::path& path, const Keys& keys) {
  const Table table(path, key_names(keys));
  if (table.rows() > kMostRows) {
    throw BadInput("{} has over {} conditions; use --repeats", table.file(), kMostRows);
  }
  return read_conditions(table, keys);
}

/// Puts a table's rows in place of its name, so that a run's stored experiment holds them.
void gather_conditions(const Settings& file, const Keys& keys) {
  for (const char* phase : {"practice", "design"}) {
    Settings design = file.table(phase);
    if (!design.has_text("conditions")) continue;
    design.assign_rows("conditions", conditions_in(design.path("conditions"), keys));
  }
}

void replace_design(Settings& file, const std::filesystem::path& path, const Keys& keys) {
  file.erase("practice");
  file.assign("design.method", "constant");
  file.assign("design.repeats", "1");
  Settings design = file.table("design");
  design.erase("factors");
  design.table("level").erase("values");
  design.assign_rows("conditions", conditions_in(path, keys));
}

/// Stops a design from varying a key. Rows that differed only in that key become one.
void release_key(Settings design, const std::string& name, const Keys& keys) {
  design.table("factors").erase(name);
  if (Settings level = design.table("level"); level.text("key", "") == name) {
    level.erase("values");
    design.assign("method", "constant");
  }
  std::vector<Condition> rows;
  std::map<Condition, Condition> first_source;
  for (const Settings& row : design.tables("conditions")) {
    const Condition before = read_condition(row, keys);
    Condition after = before;
    after.erase(name);
    if (first_source.try_emplace(after, before).first->second == before) rows.push_back(after);
  }
  if (!rows.empty()) design.assign_rows("conditions", rows);
}

void apply_set(Settings& file, std::string_view assignment, const Keys& keys) {
  const auto [path, literal] = split_assignment(assignment, "--set");
  const std::string option = fmt::format("--set {}", assignment);
  if (std::ranges::contains(keys, path, &Key::name)) {
    const bool long_form = file.table("keys").has_table(path);
    file.assign(fmt::format("keys.{}{}", path, long_form ? ".default" : ""), literal, option);
    gather_conditions(file, keys);
    release_key(file.table("practice"), path, keys);
    release_key(file.table("design"), path, keys);
    return;
  }
  if (!path.contains('.') && !file.has(path)) {
    std::vector<std::string> names = key_names(keys);
    names.insert(names.end(),
                 {"name", "title", "background", "white_cd_m2", "gap_ms", "instructions"});
    if (!std::ranges::contains(names, path)) {
      throw BadInput("{}: {}; or a dotted setting such as design.method", option,
                     unknown_name("key", path, names));
    }
  }
  file.assign(path, literal, option);
}

/// Lays the chosen preset over the file. The others play no part, not even in the fingerprint.
void apply_preset(Settings& file, const std::vector<std::string>& sets) {
  for (const std::string& assignment : sets) {
    const auto [path, literal] = split_assignment(assignment, "--set");
    if (path == "preset") file.assign(path, literal, fmt::format("--set {}", assignment));
  }
  if (file.has("preset")) {
    const Settings presets = file.table("presets");
    const std::string name =
        require_known(presets.names(), "preset", file.text("preset"), file.where("preset"));
    if (presets.table(name).has("presets")) presets.refuse(name, "a preset cannot hold presets");
    file.merge(presets.table(name), Settings::Clash::replace);
  }
  file.erase("presets");
}

}  // namespace

std::string experiment_text(const std::string& name) {
  std::vector<std::string> names;
  for (const BuiltInExperiment& built_in : built_in_experiments()) {
    if (built_in.name == name) return std::string(built_in.toml);
    names.emplace_back(built_in.name);
  }
  if (name.ends_with(".toml") || std::filesystem::exists(name)) {
    return read_text(name, kMostExperimentMb);
  }
  throw BadInput("{}; or give a TOML file", unknown_name("experiment", name, names));
}

Experiment load_experiment(const ExperimentRequest& request, Audience audience) {
  Settings file = Settings::parse(experiment_text(request.name), request.name);
  apply_preset(file, request.sets);
  const std::optional<OwnTable>& own = read_paradigm(file).table;
  // These say what the keys are, so they come before anything that reads a condition.
  const auto early = [&](const std::string& assignment) {
    return assignment.starts_with("pictures.") || assignment.starts_with("keys.") ||
           (own && assignment.starts_with(own->name + '.'));
  };
  for (const std::string& assignment : request.sets) {
    if (early(assignment)) apply_set(file, assignment, {});
  }
  gather_pictures(file.table("pictures"));
  if (own && own->gather != nullptr) own->gather(file);
  const Keys keys = read_experiment_keys(file);
  if (request.conditions) replace_design(file, *request.conditions, keys);
  for (const std::string& assignment : request.sets) {
    if (!early(assignment)) apply_set(file, assignment, keys);
  }
  gather_conditions(file, keys);
  if (request.repeats) file.assign("design.repeats", std::to_string(*request.repeats), "--repeats");
  gather_drawings(file.table("drawings"));
  return read_experiment(file, audience);
}

Experiment stored_experiment(std::string_view resolved, Audience audience) {
  return read_experiment(Settings::parse(resolved, "the stored experiment"), audience);
}

}  // namespace yoke
