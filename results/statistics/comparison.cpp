#include "results/statistics/comparison.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <set>

#include "paradigms/experiment_file.hpp"
#include "results/statistics/series.hpp"
#include "stimuli/error.hpp"

namespace yoke {
namespace {

/// The chosen people, the models yoked to them, and every other model.
std::vector<Run> choose_runs(Store& store, const std::string& experiment,
                             const std::string& subject, std::vector<std::string>& notes) {
  std::vector<Run> runs = store.runs(experiment);
  std::erase_if(runs, [](const Run& run) { return run.attempts == 0; });
  if (runs.empty()) {
    throw BadInput("{} holds no trials of {}; {}", store.file().string(), experiment,
                   "get some with `yoke run`, `yoke simulate` or `yoke import`");
  }
  const bool has_people = std::ranges::find(runs, Kind::human, &Run::kind) != runs.end();
  std::set<std::string> dropped;
  std::set<std::string> people;
  int pilot_trials = 0;
  for (const Run& run : runs) {
    if (run.kind == Kind::model) continue;
    people.insert(run.observer);
    const bool left_out = subject.empty() && has_people && run.kind == Kind::pilot;
    if (left_out) pilot_trials += run.attempts;
    if (left_out || (!subject.empty() && run.observer != subject)) dropped.insert(run.id);
  }
  if (!subject.empty() && !people.contains(subject)) {
    throw BadInput("{}", unknown_name("subject", subject, {people.begin(), people.end()}));
  }
  if (pilot_trials > 0) {
    notes.push_back(fmt::format(
        "{} pilot trials are left out, with any model yoked to them; --subject ID shows a pilot.",
        pilot_trials));
  }
  std::erase_if(runs, [&](const Run& run) {
    return dropped.contains(run.id) || dropped.contains(run.yoked_to);
  });
  return runs;
}

std::unique_ptr<const Analysis> split_further(const Experiment& experiment,
                                              const std::vector<std::string>& by) {
  std::vector<std::string> known = key_names(experiment.keys);
  known.insert(known.end(), {"visit", "rig"});
  auto analysis = std::make_unique<Analysis>(experiment.analysis);
  for (const std::string& key : by) {
    if (std::ranges::find(known, key) == known.end()) {
      throw BadInput("--by: {}", unknown_name("key", key, known));
    }
    for (Measure& measure : analysis->measures) measure.by.push_back(key);
  }
  return analysis;
}

void tally_run(Store& store, const Run& run, Tally& tally, TrialCounts& counts) {
  store.each_outcome(run.id, [&](const Outcome& outcome) {
    int& count = outcome.phase == Phase::practice ? counts.practice
                 : !outcome.valid                 ? counts.invalid
                 : !outcome.correct               ? counts.unscored
                                                  : counts.used;
    ++count;
    if (&count != &counts.used) return;
    if (outcome.flags.find("reconstructed") != std::string_view::npos) ++counts.reconstructed;
    Condition condition = condition_from_json(outcome.condition);
    condition.try_emplace("visit", static_cast<double>(run.visit));
    condition.try_emplace("rig", run.rig);
    tally.add(condition, *outcome.correct);
  });
}

/// Each version of the experiment that was run, by its name in the results.
using Variants = std::map<std::string, Experiment>;

std::string describe_variants(const Variants& variants, bool pooled) {
  constexpr std::size_t kMostNamed = 6;
  const auto& [first_name, first] = *variants.begin();
  std::string text =
      fmt::format("Runs of different versions of the experiment are {}.",
                  pooled ? "pooled, as --pool asked" : "kept apart; --pool joins them");
  for (const auto& [name, experiment] : variants) {
    std::vector<std::pair<std::string, std::string>> unshared;
    std::ranges::set_symmetric_difference(first.defining, experiment.defining,
                                          std::back_inserter(unshared));
    std::vector<std::string> changes;
    for (const auto& entry : unshared) {
      const auto value = experiment.defining.find(entry.first);
      const bool brief = value != experiment.defining.end() && value->second.size() < 16;
      const std::string change =
          brief ? fmt::format("{}={}", value->first, value->second) : entry.first;
      if (changes.empty() || changes.back() != change) changes.push_back(change);
    }
    if (changes.size() > kMostNamed) {
      changes.resize(kMostNamed);
      changes.emplace_back("and more");
    }
    if (name != first_name) {
      text +=
          fmt::format(" From {}, {} differs in: {}.", first_name, name, fmt::join(changes, ", "));
    }
  }
  return text;
}

double chance_level(const Group& group, const Variants& variants) {
  std::set<double> levels;
  for (const Subject& subject : group.subjects) {
    for (const Run* run : subject.runs) levels.insert(variants.at(variant_name(*run)).chance());
  }
  if (levels.size() > 1) {
    throw BadInput("the runs of {} offered different numbers of answers; leave out --pool",
                   group.name);
  }
  return *levels.begin();
}

GroupResult measure_group(Store& store, const Group& group, const std::vector<Measure>& measures,
                          double chance) {
  GroupResult result{group.name, group.kind, *group.subjects.front().runs.front()};
  // A model's simulated subjects differ only by chance, so their trials are one observer's.
  const bool one_observer = result.example.origin == Origin::simulated;
  Tally pooled(measures);
  for (const Subject& subject : group.subjects) {
    Tally tally(measures);
    for (const Run* run : subject.runs) tally_run(store, *run, tally, result.counts);
    result.subjects.push_back({subject.name, subject.follows, tally.findings(chance)});
    if (one_observer) pooled.add(tally);
  }
  std::vector<const Finding*> all;
  for (const SubjectResult& subject : result.subjects) {
    for (const Finding& finding : subject.findings) all.push_back(&finding);
  }
  result.findings = one_observer ? pooled.findings(chance) : group_findings(all);
  return result;
}

}  // namespace

Comparison compare(Store& store, const Experiment& experiment, const CompareOptions& options) {
  Comparison comparison{split_further(experiment, options.by)};
  const std::vector<Run> runs =
      choose_runs(store, experiment.name, options.subject, comparison.notes);
  Variants variants;
  for (const Run& run : runs) {
    const std::string name = variant_name(run);
    if (!variants.contains(name)) variants.emplace(name, stored_experiment(*run.definition));
  }
  if (variants.size() > 1) comparison.notes.push_back(describe_variants(variants, options.pool));
  std::ranges::copy(experiment.analysis.notes, std::back_inserter(comparison.notes));

  for (const Group& group : group_runs(runs, options.pool)) {
    comparison.groups.push_back(
        measure_group(store, group, comparison.analysis->measures, chance_level(group, variants)));
  }
  return comparison;
}

}  // namespace yoke
