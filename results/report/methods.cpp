#include "results/report/methods.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <set>

#include "paradigms/experiment_file.hpp"

namespace yoke {
namespace {

std::string timeline_sentence(const Experiment& experiment, const Screen& screen) {
  std::vector<std::string> events;
  for (const EventPlan& event : experiment.events) {
    const std::string length = event.duration_text(screen);
    events.push_back(fmt::format("{} ({}{}{}{})", event.name,
                                 !event.until_response ? ""
                                 : !length.empty()     ? "until the answer or "
                                                       : "until the answer",
                                 length, event.when.empty() ? "" : ", where ",
                                 describe(event.when)));
  }
  return fmt::format("A trial's events were {}.", fmt::join(events, ", "));
}

std::string design_sentence(const Experiment& experiment) {
  const Design& design = experiment.design;
  const Answering by = experiment.question.by;
  return fmt::format(
      "The design had {} conditions and {} trials{}{}, {} feedback. Answers were {}.",
      design.cells.size(), design.trials(),
      design.adaptive ? fmt::format(", with {} set by the {} method", design.adaptive->key,
                                    experiment.defining.at("design.method"))
                      : "",
      experiment.groups > 1 ? fmt::format(", counterbalanced over {} groups", experiment.groups)
                            : "",
      design.feedback ? "with" : "without",
      by == Answering::voice ? "spoken, timed by a voice key and marked by the experimenter"
      : by == Answering::adjustment
          ? fmt::format("adjustments with the mouse, counted as right within {:g}",
                        experiment.question.dial.tolerance)
      : by == Answering::rating ? fmt::format("ratings from {} to {}", experiment.question.dial.low,
                                              experiment.question.dial.high)
      : by == Answering::typing
          ? "typed"
          : fmt::format("choices among {} options", experiment.question.options.size()));
}

std::string light_phrase(const Run& run) {
  const Settings rig = Settings::parse(run.rig_file, run.rig);
  const Settings calibration = rig.table("calibration");
  const std::string source = !rig.has("calibration")               ? "not measured by Yoke"
                             : calibration.text("by", "") == "eye" ? "matched by eye"
                                                                   : "measured by photometer";
  return fmt::format("gamma {:.3g}, {}{}", run.gamma.value_or(0), source,
                     rig.has("gaze") ? "; gaze tracked" : "");
}

std::string people_sentences(const GroupResult& group) {
  std::set<std::string> screens;
  int imported = 0;
  for (const SubjectResult& subject : group.subjects) {
    imported += subject.runs.front().origin == Origin::imported ? 1 : 0;
    for (const Run& run : subject.runs) {
      if (run.origin != Origin::presented) continue;
      screens.insert(fmt::format("{} ({}; frames timed by {})", describe(run.screen),
                                 light_phrase(run), run.clock));
    }
  }
  const std::size_t count = group.subjects.size();
  std::string text = group.kind == Kind::pilot
                         ? fmt::format("{} is a pilot, not a participant.", group.name)
                         : fmt::format("The group {} had {} {}.", group.name, count,
                                       count == 1 ? "person" : "people");
  if (imported > 0) {
    text += fmt::format(
        " The trials of {} were collected elsewhere and imported, so their display and timing are "
        "not recorded here.",
        imported);
  }
  if (screens.empty()) return text;
  constexpr std::size_t kMostScreens = 3;
  const std::vector<std::string> named(
      screens.begin(),
      std::next(screens.begin(), static_cast<int>(std::min(kMostScreens, screens.size()))));
  return text + fmt::format(" Yoke {} showed the stimuli on {}{}.", group.example().version,
                            fmt::join(named, " or "),
                            screens.size() > kMostScreens ? ", among others" : "");
}

std::string model_sentence(const GroupResult& group) {
  const Run& run = group.example();
  if (run.origin == Origin::imported) {
    return fmt::format("The answers of the model {} were imported.", group.name);
  }
  const std::string parameters = describe(condition_from_json(run.params));
  return fmt::format("The model {} ({}) answered from {}, in {} run{} on {}.", run.model,
                     parameters.empty() ? "no parameters" : parameters,
                     run.landmarks ? "vertex coordinates" : "pixels", group.subjects.size(),
                     group.subjects.size() == 1 ? "" : "s",
                     !group.yoked() ? fmt::format("fresh trials, at {}", describe(run.screen))
                     : group.counts.reconstructed > 0 ? "reconstructions of the people's trials"
                                                      : "the people's own trials");
}

}  // namespace

std::string methods_paragraph(const Comparison& comparison) {
  std::vector<std::string> sentences;
  std::set<std::string> described;
  for (const GroupResult& group : comparison.groups) {
    const Run& run = group.example();
    sentences.push_back(group.kind == Kind::model ? model_sentence(group)
                                                  : people_sentences(group));
    if (run.origin != Origin::imported && !group.yoked() &&
        described.insert(run.fingerprint).second) {
      const Experiment experiment = stored_experiment(
          *run.definition, group.kind == Kind::model ? Audience::models : Audience::people);
      sentences.push_back(timeline_sentence(experiment, run.screen));
      sentences.push_back(design_sentence(experiment));
    }
    if (group.kind == Kind::model) continue;
    const TrialCounts& n = group.counts;
    sentences.push_back(fmt::format(
        "{} trials were analysed; {} practice, {} invalid and {} unscored ones were not.", n.used,
        n.practice, n.invalid, n.unscored));
    if (std::ranges::any_of(comparison.analysis->measures, &Measure::is_time)) {
      sentences.push_back(
          fmt::format("Times are means over right answers, less {} that were under 150 ms or over "
                      "3 SD from the person's mean log time.",
                      group.trimmed));
    }
  }
  for (const Measure& measure : comparison.analysis->measures) {
    if (measure.kind != MeasureKind::threshold) continue;
    sentences.push_back(fmt::format(
        "{} is from a Bayesian fit of a {} function with lapses{} (Schütt et al. 2016), {}.",
        measure.label, measure.form.sigmoid->name,
        measure.form.overdispersed ? " and overdispersion" : "",
        measure.form.correct ? fmt::format("at a proportion of {:g}", *measure.form.correct)
                             : "halfway up"));
  }
  sentences.emplace_back(
      "Intervals are 95%. Those of a group of people allow for the sampling of people and, but for "
      "thresholds, of items; those of a model's own measures show simulation error only.");
  std::vector<std::string> statistics;
  for (const Agreement& agreement : comparison.agreements) {
    const auto found = [](const Score& score) { return score.estimate.has_value(); };
    if (agreement.better == Agreement::Better::neither ||
        std::ranges::none_of(agreement.models, found) ||
        std::ranges::contains(statistics, agreement.label)) {
      continue;
    }
    statistics.push_back(agreement.label);
  }
  if (!statistics.empty()) {
    sentences.push_back(fmt::format(
        "Models were judged by: {}. Intervals and tests of these are jackknives over people and "
        "items, or over conditions where there were under three people. A noise ceiling is the "
        "score that the people's differences from each other allow.",
        fmt::join(statistics, "; ")));
  }
  return fmt::format("{}", fmt::join(sentences, " "));
}

TextTable timing_quality(const Comparison& comparison, Store& store) {
  TextTable table{{"observer", "visit", "rig", "frame clock", "refresh (Hz)", "trials",
                   "mistimed or late", "dropped a frame", "interrupted"}};
  for (const GroupResult& group : comparison.groups) {
    for (const SubjectResult& subject : group.subjects) {
      for (const Run& run : subject.runs) {
        if (run.origin != Origin::presented) continue;
        std::array<int, 3> faults{};
        store.each_outcome(run.id, [&](const Outcome& outcome) {
          const Attempt flags{.flags = split_flags(outcome.flags)};
          const auto has = [&](const char* text) { return outcome.flags.contains(text); };
          faults[0] += has("mistimed:") || flags.flagged("late") ? 1 : 0;
          faults[1] += has("dropped:") ? 1 : 0;
          faults[2] += flags.interrupted() ? 1 : 0;
        });
        table.push_back({subject.name, std::to_string(run.visit), run.rig, run.clock,
                         fmt::format("{:.2f}", run.screen.refresh.value),
                         std::to_string(run.attempts)});
        for (const int count : faults) table.back().push_back(std::to_string(count));
      }
    }
  }
  return table;
}

}  // namespace yoke
