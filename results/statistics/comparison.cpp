#include "results/statistics/comparison.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <atomic>
#include <set>

#include "paradigms/experiment_file.hpp"
#include "results/parallel.hpp"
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
  const bool has_people = std::ranges::contains(runs, Kind::human, &Run::kind);
  std::set<std::string> dropped;
  std::set<std::string> people;
  int pilot_trials = 0;
  std::map<std::string, int> excluded;
  for (const Run& run : runs) {
    if (run.kind == Kind::model) continue;
    people.insert(run.observer);
    if (run.excluded) {
      excluded[run.observer] += run.attempts;
      dropped.insert(run.id);
      continue;
    }
    const bool left_out = subject.empty() && has_people && run.kind == Kind::pilot;
    if (left_out) pilot_trials += run.attempts;
    if (left_out || (!subject.empty() && run.observer != subject)) dropped.insert(run.id);
  }
  if (!subject.empty() && !people.contains(subject)) {
    throw BadInput("{}", unknown_name("subject", subject, {people.begin(), people.end()}));
  }
  for (const auto& [name, trials] : excluded) {
    notes.push_back(
        fmt::format("{} is excluded, with {} trials; `yoke subjects` says why.", name, trials));
  }
  if (!has_people && subject.empty() && people.size() > 1) {
    notes.emplace_back("Pilots never pool, so each is compared alone.");
  }
  if (pilot_trials > 0) {
    notes.push_back(fmt::format(
        "{} pilot trials are left out, with any model yoked to them; --subject ID shows a pilot.",
        pilot_trials));
  }
  std::erase_if(runs, [&](const Run& run) {
    return dropped.contains(run.id) || dropped.contains(run.yoked_to);
  });
  if (runs.empty()) {
    throw BadInput(
        "no trials are left to compare. {} `yoke subjects --include ID` undoes an exclusion.",
        fmt::join(notes, " "));
  }
  return runs;
}

std::unique_ptr<const Analysis> split_further(const Experiment& experiment,
                                              const std::vector<std::string>& by) {
  std::vector<std::string> known = key_names(experiment.keys);
  known.insert(known.end(), {"visit", "rig"});
  auto analysis = std::make_unique<Analysis>(experiment.analysis);
  for (const std::string& key : by) {
    if (!std::ranges::contains(known, key)) {
      throw BadInput("--by: {}", unknown_name("key", key, known));
    }
    for (Measure& measure : analysis->measures) measure.by.push_back(key);
  }
  return analysis;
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

const Question& question_of(const Group& group, const Variants& variants) {
  std::map<double, const Question*> counts;
  for (const Subject& subject : group.subjects) {
    for (const Run* run : subject.runs) {
      const Question& question = variants.at(variant_name(*run)).question;
      counts.emplace(chance_of(question), &question);
    }
  }
  if (counts.size() > 1) {
    throw BadInput("the runs of {} offered different numbers of answers; leave out --pool",
                   group.name);
  }
  return *counts.begin()->second;
}

GroupResult read_group(Store& store, const Group& group, const Question& question,
                       Catalogue& catalogue) {
  const bool unlike = question.by == Answering::adjustment || question.dial.yes_from;
  const auto options = unlike ? 0 : question.options.size();  // Answers that can be confused.
  GroupResult result{group.name, group.kind, static_cast<int>(options), chance_of(question)};
  for (const Subject& subject : group.subjects) {
    SubjectResult& one = result.subjects.emplace_back(SubjectResult{subject.name, subject.follows});
    for (const Run* run : subject.runs) {
      one.runs.push_back(*run);
      store.each_outcome(run->id,
                         [&](const Outcome& outcome) { catalogue.add(*run, outcome, one.data); });
    }
    result.counts += one.data.counts;
  }
  return result;
}

void measure_group(GroupResult& group, const Catalogue& catalogue) {
  constexpr std::size_t kMostFreshSubjects = 50;
  const double chance = group.chance;
  const bool simulated = group.example().origin == Origin::simulated;
  std::atomic<int> trimmed = 0;
  in_parallel(group.subjects.size(), usable_cores(), [&](std::size_t i) {
    SubjectResult& subject = group.subjects[i];
    subject.data.count_showings();
    const auto timed = [](const Datum& trial) { return trial.correct && trial.time >= 0; };
    trimmed += static_cast<int>(std::ranges::count_if(subject.data.trials, timed) -
                                std::ranges::count(kept_times(subject.data), true));
    if (simulated && !group.yoked() && i >= kMostFreshSubjects) return;
    subject.findings = findings_of(subject.data, catalogue, chance);
  });
  group.trimmed = trimmed;

  // A model's simulated subjects differ only by chance, so their trials are one observer's.
  TrialData pooled;
  std::vector<const Finding*> all;
  for (const SubjectResult& subject : group.subjects) {
    if (simulated) pooled += subject.data;
    for (const Finding& finding : subject.findings) all.push_back(&finding);
  }
  group.findings = simulated ? findings_of(pooled, catalogue, chance) : group_findings(all);
}

/// The models that had the same experiment as these people, or their very trials.
Models models_for(const GroupResult& people, const std::vector<GroupResult>& groups, bool pool) {
  Models models;
  for (const GroupResult& group : groups) {
    const bool theirs = group.yoked()
                            ? std::ranges::contains(people.subjects, group.subjects.front().follows,
                                                    &SubjectResult::name)
                            : pool || group.example().fingerprint == people.example().fingerprint;
    if (group.kind == Kind::model && theirs) models.push_back(&group);
  }
  return models;
}

/// A model's agreement with the data that it was fitted to flatters it.
void note_fits(Store& store, Comparison& comparison) {
  const std::vector<Fit> fits = store.fits();
  std::map<const Fit*, std::vector<std::string>> users;
  for (const GroupResult& group : comparison.groups) {
    const auto fit = std::ranges::find_if(fits, [&run = group.example()](const Fit& one) {
      return one.experiment == run.experiment && one.model == run.model && one.params == run.params;
    });
    if (fit != fits.end()) users[&*fit].push_back(group.name);
  }
  for (const auto& [fit, names] : users) {
    comparison.notes.push_back(fmt::format(
        "{}{} has the parameters of the fit {}, to {}. Its agreement with those data is "
        "not held out; the fit's held-out score was: {}.",
        names.size() > 1 ? "Each of " : "", fmt::join(names, " and "), fit->name, fit->target,
        fit->summary));
  }
}

void find_agreements(Comparison& comparison, const CompareOptions& options) {
  Models all_models;
  for (const GroupResult& group : comparison.groups) {
    if (group.kind == Kind::model) all_models.push_back(&group);
  }
  const auto add = [&](std::vector<Agreement> found) {
    for (Agreement& one : found) {
      rank_models(comparison.agreements.emplace_back(std::move(one)), all_models);
    }
  };
  for (const GroupResult& group : comparison.groups) {
    if (group.kind == Kind::model) continue;
    const Models models = models_for(group, comparison.groups, options.pool);
    add(agreement_over_conditions(group, models, *comparison.analysis));
    if (!comparison.analysis->unscored) {
      add(error_consistency(group, models));
      add(confusion_similarity(group, models));
    }
    add(agreement_in_time(group, models));
    for (const std::string& key : options.by) {
      if (key == "visit" || key == "rig") add(retest_reliability(group, key));
    }
  }
  add(agreement_with_published(all_models, *comparison.analysis));
}

}  // namespace

Comparison compare(Store& store, const Experiment& experiment, const CompareOptions& options) {
  Comparison comparison{split_further(experiment, options.by)};
  comparison.catalogue = std::make_unique<Catalogue>(*comparison.analysis);
  const std::vector<Run> runs =
      choose_runs(store, experiment.name, options.subject, comparison.notes);
  Variants variants;
  for (const Run& run : runs) {
    const std::string name = variant_name(run);
    if (!variants.contains(name)) variants.emplace(name, stored_experiment(*run.definition));
  }
  if (variants.size() > 1) comparison.notes.push_back(describe_variants(variants, options.pool));
  comparison.notes.append_range(experiment.analysis.notes);

  for (const Group& group : group_runs(runs, options.pool)) {
    comparison.groups.push_back(
        read_group(store, group, question_of(group, variants), *comparison.catalogue));
    measure_group(comparison.groups.back(), *comparison.catalogue);
  }
  find_agreements(comparison, options);
  note_fits(store, comparison);
  return comparison;
}

}  // namespace yoke
