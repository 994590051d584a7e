#include "results/import_keys.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <ranges>
#include <set>

#include "stimuli/error.hpp"

namespace yoke {
namespace {

std::set<std::string> measured_keys(const Analysis& analysis) {
  std::set<std::string> keys;
  for (const Measure& measure : analysis.measures) {
    keys.insert(measure.of);
    keys.insert(measure.by.begin(), measure.by.end());
    keys.insert(measure.over.begin(), measure.over.end());
    for (const Condition* part : {&measure.skip, &measure.signal}) {
      for (const auto& entry : *part) keys.insert(entry.first);
    }
  }
  return keys;
}

void require_no_near_name(const LoggedFile& file, const std::string& file_name,
                          const std::string& key) {
  const std::string stem = column_name(key.substr(0, key.rfind('_')));
  for (const std::string& name : file.unused_columns) {
    if (name != stem && !name.starts_with(stem + "_(")) continue;
    throw BadInput(
        "{} has no column {} but has one called {}; if that is it, in the same unit, "
        "add --map '{}={}', and if not, rename it",
        file_name, key, name, key, name);
  }
}

/// Whether rows that agree in all that is logged could get different values of `key`.
bool left_to_chance(const LoggedFile& file, const Experiment& experiment, const std::string& key) {
  constexpr int kDraws = 32;
  Condition logged = experiment.design.cells.front();
  complete_condition(experiment, logged, {});
  for (const std::string& unlogged : file.unlogged_keys) logged.erase(unlogged);
  const Condition& columns = file.columns;
  const bool answer_known =
      experiment.expected && (columns.contains("expected") ||
                              (columns.contains("response") && columns.contains("correct")));
  // Draws are made to agree with a right answer that is known.
  std::map<Value, Value> by_answer;
  for (int draw = 0; draw < kDraws; ++draw) {
    Condition condition = logged;
    complete_condition(experiment, condition, hash_of(draw));
    const Value answer = answer_known ? experiment.expected->in(condition) : Value{};
    if (by_answer.emplace(answer, condition[key]).first->second != condition[key]) return true;
  }
  return false;
}

bool varies(const Experiment& experiment, const std::string& key) {
  const std::vector<Condition>& cells = experiment.design.cells;
  return std::ranges::any_of(cells, [&](const Condition& cell) {
    return value_of(cell, key, experiment.keys) != value_of(cells.front(), key, experiment.keys);
  });
}

/// A key that is more likely under another name than at its default throughout: what a measure is
/// of, or a factor when all the factors are missing.
std::optional<std::string> likely_renamed(const LoggedFile& file, const Experiment& experiment,
                                          const std::vector<std::string>& fixed) {
  for (const std::string& key : file.unlogged_keys) {
    if (std::ranges::contains(experiment.analysis.measures, key, &Measure::of) &&
        !std::ranges::contains(fixed, key)) {
      return key;
    }
  }
  const std::set<std::string> measured = measured_keys(experiment.analysis);
  std::optional<std::string> factor;
  for (const Key& key : experiment.keys) {
    const bool set = std::ranges::contains(fixed, key.name);
    if (!measured.contains(key.name) || (!set && !varies(experiment, key.name))) continue;
    if (set || !std::ranges::contains(file.unlogged_keys, key.name)) return {};
    if (key.fallback && !factor) factor = key.name;
  }
  return factor;
}

}  // namespace

void require_keys_logged(const LoggedFile& file, const std::string& file_name,
                         const Experiment& experiment, const std::vector<std::string>& fixed) {
  const auto refuse = [&](const std::string& key, std::string_view fate) {
    throw BadInput(
        "{0} has no column {1}, which the analysis uses and which would {2}; add --map {1}=COLUMN, "
        "or --set {1}=VALUE if it never changed{3}{4}",
        file_name, key, fate, file.unused_columns.empty() ? "" : ". Columns not used: ",
        fmt::join(file.unused_columns | std::views::take(12), ", "));
  };
  const std::set<std::string> measured = measured_keys(experiment.analysis);
  for (const std::string& key : file.unlogged_keys) {
    require_no_near_name(file, file_name, key);
    if (measured.contains(key) && left_to_chance(file, experiment, key)) {
      refuse(key, "be drawn at random");
    }
  }
  if (file.unused_columns.empty()) return;
  if (const auto key = likely_renamed(file, experiment, fixed)) {
    refuse(*key, "take its default on every trial");
  }
}

}  // namespace yoke
