#include "runtime/engine/person_run.hpp"

#include <algorithm>
#include <random>

#include "paradigms/experiment_file.hpp"
#include "paradigms/showable.hpp"
#include "results/groups.hpp"
#include "results/subject_ids.hpp"
#include "stimuli/error.hpp"

namespace yoke {
namespace {

constexpr Seconds kLongestLock{60};

std::string describe_setup(const Run& run) {
  return fmt::format("{} run on {}, gamma {:g}, timed by {}", to_text(run.kind),
                     describe(run.screen), run.gamma.value_or(0), run.clock);
}

bool same_venue(const Run& a, const Run& b) {
  const auto fixed = [](const Run& run) {
    return std::tie(run.kind, run.gamma, run.clock, run.screen.width_px, run.screen.height_px,
                    run.screen.width, run.screen.distance);
  };
  return fixed(a) == fixed(b) && std::abs(a.screen.refresh / b.screen.refresh - 1) < 0.02;
}

/// Runs `write` until the file is free, calling `locked` after each try that finds it locked.
void when_unlocked(Store& store, const std::function<void()>& write,
                   const PersonRun::Waiting& locked) {
  for (const Instant end = now() + kLongestLock;;) {
    try {
      store.transaction(write);
      return;
    } catch (const StoreLocked& error) {
      if (now() > end) throw;
      locked(error.what());
    }
  }
}

class AnnouncedTrials : public FreshTrials {
 public:
  using FreshTrials::FreshTrials;

  Step next() override {
    Step step = FreshTrials::next();
    if (on_next) on_next(step);
    return step;
  }

  std::function<void(const Step&)> on_next;
};

}  // namespace

PersonRun::PersonRun(const std::filesystem::path& file, Experiment experiment,
                     const Booking& booking)
    : store_(file, Store::Use::person),
      claim_(store_, booking.subject),
      experiment_(std::move(experiment)),
      run_(run_of(experiment_, booking.seed.value_or(kDefaultSeed))),
      resumed_(booking.resume),
      asked_group_(booking.group) {
  store_waiting_trials(store_);
  std::vector<Run> earlier = store_.runs("");
  require_distinct_ids(earlier, {booking.subject});
  std::erase_if(earlier, [&](const Run& run) {
    return run.experiment != experiment_.name || run.observer != booking.subject ||
           run.kind == Kind::model;
  });
  if (resumed_) {
    resume(earlier, booking);
    return;
  }
  if (asked_group_ > experiment_.groups) {
    throw BadInput(
        "--group is {}, but this design has {}", *asked_group_,
        experiment_.groups == 1 ? "no groups" : fmt::format("{} groups", experiment_.groups));
  }
  // A run that ended before its first trial does not use up a visit.
  std::erase_if(earlier, [](const Run& run) { return run.attempts == 0; });
  const auto once = [](const Planned& trial) { return trial.again == Planned::Again::never; };
  if (!booking.visit && !earlier.empty() && std::ranges::any_of(experiment_.design.sample, once)) {
    throw BadInput(
        "{} has seen stimuli of {} that are meant to be seen once; add --resume to continue that "
        "run, or --visit {} to show them again all the same",
        booking.subject, experiment_.name, earlier.back().visit + 1);
  }
  std::random_device entropy;
  run_.id = hash_of(entropy(), entropy(), entropy()).hex();
  run_.observer = booking.subject;
  run_.visit = booking.visit.value_or(earlier.empty() ? 1 : earlier.back().visit + 1);
  if (std::ranges::contains(earlier, run_.visit, &Run::visit)) {
    throw BadInput("{} has a visit {} already; add --resume to continue it, or leave out --visit",
                   booking.subject, run_.visit);
  }
}

void PersonRun::resume(const std::vector<Run>& earlier, const Booking& booking) {
  const Run* latest = nullptr;
  for (const Run& run : earlier) {
    if (run.origin != Origin::presented || run.visit != booking.visit.value_or(run.visit)) continue;
    if (latest == nullptr || run.visit > latest->visit || run.attempts > latest->attempts) {
      latest = &run;
    }
  }
  if (latest == nullptr) {
    throw BadInput("{} has no such run of {} in {} to resume; leave out --resume to start one",
                   booking.subject, experiment_.name, store_.file().string());
  }
  if (latest->finished) {
    throw BadInput(
        "visit {} of {} is finished; leave out --resume to start a new visit, or name an "
        "earlier one with --visit",
        latest->visit, booking.subject);
  }
  if (booking.seed.value_or(latest->seed) != latest->seed) {
    throw BadInput("that run has seed {}; leave out --seed to resume it", latest->seed);
  }
  if (booking.group.value_or(latest->group) != latest->group) {
    throw BadInput("that run is in group {}; leave out --group to resume it", latest->group);
  }
  run_ = *latest;
  experiment_ = stored_experiment(*run_.definition, Audience::people);
}

void PersonRun::begin(const Venue& venue, const Waiting& waiting) {
  Run here = run_;
  here.kind = venue.kind;
  here.screen = venue.screen;
  here.rig = venue.rig;
  here.rig_file = venue.rig_file;
  here.gamma = venue.gamma;
  here.clock = venue.clock;
  if (resumed_) {
    if (same_venue(here, run_)) return;
    throw BadInput(
        "visit {} began as a {}, and this would be a {}; resume it on the same rig, or "
        "start a new visit",
        run_.visit, describe_setup(run_), describe_setup(here));
  }
  require_showable(experiment_, venue.screen);
  run_ = std::move(here);
  const auto enrol = [&] {
    run_.group = asked_group_ ? *asked_group_
                              : group_for(run_, store_.runs(run_.experiment), experiment_.groups);
    store_.add(run_);
  };
  when_unlocked(store_, enrol, waiting);
}

void PersonRun::conduct(Observer& observer, int limit, const Waiting& waiting) {
  Instant start = now();
  AnnouncedTrials source(experiment_, run_, hash_of(run_.seed, run_.observer, run_.visit),
                         [&] { return now() - start; });
  for (const Attempt& stored : store_.attempts(run_.id)) {
    if (stored.flagged("resumed")) source.resume();
    source.record(stored);
    start = now() - stored.clock -
            nominal_duration(experiment_, condition_from_json(stored.condition), run_.screen);
  }
  // The trial that a break cut short may have been seen in part.
  bool first_after_break = resumed_;
  const auto sink = [&](Attempt attempt) {
    if (std::exchange(first_after_break, false)) attempt.flags.emplace_back("resumed");
    save(attempt, waiting);
    if (on_progress) on_progress(source.remaining());
    if (on_stored) on_stored(attempt);
  };
  if (resumed_) source.resume();
  if (resumed_ && !source.finished() && source.once_only()) {
    Attempt skipped = source.next().attempt;
    skipped.valid = false;
    skipped.flags.emplace_back("skipped");
    source.record(skipped);
    sink(std::move(skipped));
  }
  source.on_next = on_next;
  if (on_progress) on_progress(source.remaining());
  run_trials(experiment_, run_.screen, source, observer, sink, limit);
  if (!source.finished()) return;
  when_unlocked(store_, [&] { store_.finish(run_.id); }, waiting);
  run_.finished = true;
}

void PersonRun::mark(int trial_index, Verdict verdict) {
  when_unlocked(
      store_, [&] { store_.add(Mark{run_.id, trial_index, verdict}); }, [](std::string_view) {});
}

void PersonRun::log(const std::vector<LogEntry>& entries) {
  const auto write = [&] {
    for (const LogEntry& entry : entries) store_.add(entry);
  };
  when_unlocked(store_, write, [](std::string_view) {});
}

void PersonRun::save(const Attempt& attempt, const Waiting& waiting) {
  // First, so that not even a kill while the results file is locked can lose the trial.
  const bool kept = claim_.keep(attempt);
  try {
    when_unlocked(store_, [&] { store_.add(attempt); }, waiting);
    claim_.release();
  } catch (const std::exception& error) {
    throw std::runtime_error(
        fmt::format("{}. {}. Continue with --resume", error.what(),
                    kept ? fmt::format("No trial is lost: the last one waits in {}, and the next "
                                       "run, simulate or compare stores it",
                                       claim_.file().string())
                         : "Every trial but the last is stored, and that one will be shown again"));
  }
}

}  // namespace yoke
