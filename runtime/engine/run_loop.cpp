#include "runtime/engine/run_loop.hpp"

namespace yoke {
namespace {

void log_events(const Experiment& experiment, const Presentation& presentation,
                const Response& response, Attempt& attempt) {
  for (std::size_t i = 0; i < response.shown.size(); ++i) {
    if (!response.shown[i]) continue;
    const Shown& shown = *response.shown[i];
    const Interval& interval = presentation.intervals[i];
    const std::string& name = experiment.events[i].name;
    attempt.events.push_back({static_cast<int>(i), name, interval.timed,
                              interval.until_response ? std::nullopt : interval.frames, shown,
                              interval.moving ? nullptr : interval.film({})});
    if (shown.timing == Timing::as_planned) continue;
    attempt.valid = false;
    attempt.flags.push_back((shown.timing == Timing::dropped_frame ? "dropped:" : "mistimed:") +
                            name);
  }
}

void score(Response response, Attempt& attempt) {
  attempt.response = std::move(response.answer);
  attempt.rt = response.rt;
  attempt.model_time = response.model_time;
  attempt.detail = std::move(response.detail);
  attempt.valid = attempt.valid && response.valid;
  attempt.flags.insert(attempt.flags.end(), response.flags.begin(), response.flags.end());
  // No answer in the time allowed is a wrong one; a trial that was broken off has no score.
  if (attempt.expected && (attempt.response || response.valid)) {
    attempt.correct = attempt.response == attempt.expected;
  }
}

}  // namespace

FreshTrials::FreshTrials(const Experiment& experiment, const Run& run, Hash seed,
                         std::function<Seconds()> clock)
    : experiment_(&experiment),
      run_id_(run.id),
      screen_(run.screen),
      schedule_(experiment, run.screen, seed),
      clock_(std::move(clock)) {}

Step FreshTrials::next() {
  const Trial trial = schedule_.trial();
  const Seconds clock = clock_();
  return {attempt_at(*experiment_, trial, run_id_, clock),
          present(*experiment_, trial, screen_, clock)};
}

void FreshTrials::record(const Attempt& attempt) {
  schedule_.record(condition_from_json(attempt.condition), attempt.valid,
                   attempt.correct.value_or(false));
}

void run_trials(const Experiment& experiment, const Screen& screen, TrialSource& source,
                Observer& observer, const Sink& sink, int limit) {
  if (source.finished()) return;
  observer.study(brief(experiment, screen));
  for (int done = 0; done < limit && !source.finished(); ++done) {
    if (const auto notice = source.notice()) observer.rest(*notice);
    auto [attempt, presentation, feedback] = source.next();
    Response response = observer.respond(presentation);
    log_events(experiment, presentation, response, attempt);
    score(std::move(response), attempt);
    attempt.feedback = attempt.feedback && attempt.correct.has_value();
    if (attempt.feedback && !feedback) feedback = {attempt.response, *attempt.correct};
    source.record(attempt);
    sink(std::move(attempt));
    if (feedback) observer.learn(*feedback);
  }
}

}  // namespace yoke
