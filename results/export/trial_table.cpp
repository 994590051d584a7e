#include "results/export/trial_table.hpp"

#include <fmt/ranges.h>
#include <simdjson.h>

#include <algorithm>

#include "results/csv.hpp"

namespace yoke {
namespace {

const std::vector<Variable>& documented() {
  static const std::vector<Variable> all{
      {"experiment", "The experiment's name"},
      {"run_id", "One observer through one experiment in one sitting"},
      {"observer", "A subject's id, or a model's name and its subject"},
      {"kind", "human, model, or pilot (a try-out, which is not data from a subject)"},
      {"visit", "The subject's visit, from 1"},
      {"rig", "The name of the testing set-up"},
      {"model", "The model's name"},
      {"trial_id", "One showing of a trial; a yoked model has the person's"},
      {"item_id", "The stimulus, whoever saw it"},
      {"trial_index", "The trial's place in its run, from 0"},
      {"block", "0 in practice, and one more after each break"},
      {"phase", "practice or test"},
      {"expected", "The right answer, if there is one"},
      {"response", "The answer given; missing if there was none or it was spoken"},
      {"correct", "1 or 0; missing if there is no right answer or it is not yet marked"},
      {"rt_ms", "Response time, from the onset of the timed event", "ms"},
      {"model_time", "A model's response time, in its own unit"},
      {"valid", "0 if the trial was spoiled or its subject is excluded, else 1"},
      {"flags", "What was unusual about the trial, with commas between"},
      {"detail", "JSON: what the observer reported of itself"},
      {"fingerprint", "The design; runs that differ in it should not be pooled"},
      {"yoked_to", "The run_id of the person whose trials a model was given"},
      {"follows", "The trial_index of the trial without which this one does not count"},
      {"subject_group", "The counterbalancing group, from 1"},
      {"excluded", "1 if the subject is left out of analyses, else 0"},
      {"input", "What the observer was given: pixels, or landmarks (coordinates)"}};
  return all;
}

/// BIDS and Psych-DS give these a meaning of their own.
bool is_reserved(std::string_view name) {
  return name == "onset" || name == "duration" || name == "trial_type" || name == "response_time" ||
         name == "stim_file" || name == "row_id" || name == "planned_frames" ||
         name == "shown_frames";
}

void each_member(simdjson::dom::parser& parser, const Field& json, const auto& take) {
  const auto* text = std::get_if<std::string>(&json);
  if (text == nullptr) return;
  for (const auto [key, value] : simdjson::dom::object(parser.parse(*text))) take(key, value);
}

Field field_of(simdjson::dom::element value) {
  if (value.is_int64()) return std::int64_t(value);
  if (value.is_number()) return double(value);
  if (value.is_bool()) return std::string(bool(value) ? "true" : "false");
  return std::string(std::string_view(value));
}

}  // namespace

TrialTable::TrialTable(Rows& rows, std::span<const Run> runs) : rows_(&rows) {
  std::vector<std::string> names = rows.texts(
      "SELECT name FROM pragma_table_info('responses') WHERE name NOT IN ('condition', 'params')");
  for (const std::string& name : names) {
    const auto known = std::ranges::find(documented(), name, &Variable::name);
    variables_.push_back(known != documented().end() ? *known : Variable{name});
  }
  // The reason is the experimenter's own words about a person, and exports are shared.
  std::ranges::replace(names, std::string("excluded"), "excluded IS NOT NULL");
  query_ = fmt::format(
      "SELECT {}, condition, params FROM responses WHERE run_id = ? ORDER BY trial_index",
      fmt::join(names, ", "));

  simdjson::dom::parser parser;
  const auto note = [&](const Field& json, Places& places) {
    each_member(parser, json, [&](std::string_view key, auto) {
      if (!places.contains(key)) places.emplace(key, 0);
    });
  };
  for (const Run& run : runs) {
    if (run.origin == Origin::simulated) note(run.params, parameters_);
    rows.each("SELECT condition FROM attempts WHERE run_id = ?", {run.id},
              [&](Row& row) { note(row[0], keys_); });
  }
  const auto add = [&](std::string name, std::string description) {
    while (is_reserved(name) || std::ranges::contains(variables_, name, &Variable::name)) {
      name = fmt::format("condition_{}", name);
    }
    const char* unit = name.ends_with("_deg") ? "degree" : name.ends_with("_ms") ? "ms" : "";
    variables_.push_back({std::move(name), std::move(description), unit});
    return static_cast<int>(variables_.size() - 1);
  };
  for (auto& [key, place] : keys_) place = add(key, fmt::format("The condition key {}", key));
  for (auto& [key, place] : parameters_) {
    place = add(fmt::format("param_{}", key), fmt::format("The model's parameter {}", key));
  }
}

int TrialTable::column(std::string_view name) const {
  return static_cast<int>(std::ranges::find(variables_, name, &Variable::name) -
                          variables_.begin());
}

void TrialTable::each_trial(const Run& run, const std::function<void(Row&)>& take) const {
  simdjson::dom::parser parser;
  rows_->each(query_, {run.id}, [&](Row& row) {
    const Field params = std::move(row.back());
    const Field condition = std::move(row[row.size() - 2]);
    row.resize(row.size() - 2);
    row.resize(variables_.size());
    const auto spread = [&](const Field& json, const Places& places) {
      each_member(parser, json, [&](std::string_view key, simdjson::dom::element value) {
        row[places.find(key)->second] = field_of(value);
      });
    };
    spread(condition, keys_);
    spread(params, parameters_);
    take(row);
  });
}

std::string line_of(const Row& row, Dialect dialect) {
  std::string line;
  for (const Field& field : row) {
    std::string cell = text_in(field);
    if (dialect == Dialect::bids) {
      // Its tools split at every tab and line end, quoted or not.
      std::ranges::replace_if(cell, [](char c) { return c >= '\t' && c <= '\r'; }, ' ');
      if (cell.empty()) cell = "n/a";
    }
    line += std::holds_alternative<std::string>(field) ? csv_text(cell) : cell;
    line += dialect == Dialect::csv ? ',' : '\t';
  }
  line.back() = '\n';
  return line;
}

std::string header_of(const std::vector<Variable>& variables, Dialect dialect) {
  Row names;
  for (const Variable& variable : variables) names.emplace_back(variable.name);
  return line_of(names, dialect);
}

}  // namespace yoke
