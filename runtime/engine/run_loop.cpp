#include "runtime/engine/run_loop.hpp"
#include <algorithm>

namespace yoke {
namespace {

void log_events(const Response& response, Step& step) {
  Attempt& attempt = step.attempt;
  for (std::size_t i = 0; i < response.shown.size(); ++i) {
    if (!response.shown[i]) continue;
    const Shown& shown = *response.shown[i];
    const Interval& interval = step.presentation.intervals[i];
    const std::string& name = step.events[i]->name;
    attempt.events.push_back(
        {static_cast<int>(i), name, interval.timed,
         interval.until_response || shown.gated ? std::nullopt : interval.frames, shown,
         interval.moving ? nullptr : interval.film({})});
    if (shown.timing == Timing::as_planned) continue;
    attempt.valid = false;
    attempt.flags.push_back((shown.timing == Timing::dropped_frame ? "dropped:" : "mistimed:") +
                            name);
  }
}

/// A trial that is timed from the one before does not count if it began much later than planned.
void check_prompt(const Step& step, std::optional<Instant> last_end, Attempt& attempt) {
  constexpr Milliseconds kSlack{250};
  if (!step.prompt || attempt.events.empty()) return;
  const Seconds gap = step.presentation.screen.duration(step.presentation.gap);
  Instant began = attempt.events.front().shown.onset;
  for (const EventRecord& event : attempt.events) {
    if (!event.shown.gated) continue;
    began += step.presentation.screen.duration(event.shown.frames -
                                               *step.presentation.intervals[event.position].frames);
  }
  if (last_end && began - *last_end <= gap + kSlack) return;
  attempt.valid = false;
  attempt.flags.emplace_back("late");
}

void score(Response response, const Experiment& experiment, Attempt& attempt) {
  attempt.response = std::move(response.answer);
  if (attempt.response) attempt.response = experiment.vocabulary.meaning(*attempt.response);
  attempt.utterance = std::move(response.utterance);
  attempt.gaze = std::move(response.gaze);
  attempt.rt = response.rt;
  attempt.model_time = response.model_time;
  attempt.detail = std::move(response.detail);
  attempt.valid = attempt.valid && response.valid;
  attempt.flags.append_range(response.flags);
  // No answer in the time allowed is a wrong one; a trial that was broken off has no score, and a
  // spoken one has none until it is marked.
  if (attempt.expected && !attempt.utterance && (attempt.response || response.valid)) {
    attempt.correct = is_right(experiment.question, attempt.response, *attempt.expected);
  }
}

}  // namespace

FreshTrials::FreshTrials(const Experiment& experiment, const Run& run, Hash seed,
                         std::function<Seconds()> clock)
    : experiment_(&experiment),
      run_id_(run.id),
      screen_(run.screen),
      landmarks_(run.landmarks),
      schedule_(experiment, run.screen, seed, run.group - 1, hash_of(run.seed, "common")),
      clock_(std::move(clock)) {}

Step FreshTrials::next() {
  const Trial trial = schedule_.trial();
  const Seconds clock = clock_ ? clock_() : virtual_time_;
  return {attempt_at(*experiment_, trial, run_id_, clock),
          present(*experiment_, trial, screen_, clock, landmarks_),
          {},
          trial.events,
          trial.prompt};
}

void FreshTrials::record(const Attempt& attempt) {
  const Condition shown = condition_from_json(attempt.condition);
  virtual_time_ += nominal_duration(*experiment_, shown, screen_);
  // A study trial with a late frame has still been seen, and seeing it twice would teach more.
  const bool studied = !attempt.interrupted() &&
                       std::ranges::any_of(experiment_->events, [&](const EventPlan& event) {
                         return event.study && matches(shown, event.when);
                       });
  schedule_.record(shown, attempt.valid || studied, attempt.correct.value_or(false));
}

void run_trials(const Experiment& experiment, const Screen& screen, TrialSource& source,
                Observer& observer, const Sink& sink, int limit) {
  if (source.finished()) return;
  observer.study(brief(experiment, screen));
  std::optional<Instant> last_end;
  for (int done = 0; done < limit && !source.finished(); ++done) {
    if (const auto notice = source.notice()) observer.rest(*notice);
    Step step = source.next();
    Attempt& attempt = step.attempt;
    std::optional<Feedback>& feedback = step.feedback;
    Response response = observer.respond(step.presentation);
    log_events(response, step);
    check_prompt(step, last_end, attempt);
    if (!attempt.events.empty()) last_end = attempt.events.back().shown.offset;
    score(std::move(response), experiment, attempt);
    attempt.feedback = attempt.feedback && attempt.correct.has_value();
    if (attempt.feedback && !feedback) feedback = {attempt.response, *attempt.correct};
    source.record(attempt);
    sink(std::move(attempt));
    if (feedback) observer.learn(*feedback);
  }
}

}  // namespace yoke
