// The order of a run's trials.
#pragma once

#include <deque>

#include "paradigms/trial.hpp"

namespace yoke {

/// A pure function of the seed and the outcomes recorded, so that a run resumes by recording its
/// stored outcomes again. Each repeat is one shuffled pass through the cells.
class Schedule {
 public:
  /// After this many invalid attempts, a planned trial is given up.
  static constexpr int kMostAttempts = 5;

  /// `experiment` must outlive the schedule.
  Schedule(const Experiment& experiment, const Screen& screen, Hash seed);

  bool finished() const { return queue_.empty(); }

  /// The next trial; the same one until record() is called.
  Trial trial() const;

  /// The pause that is due before it, if any.
  std::optional<Notice> notice() const;

  /// `shown` is the trial's condition. An invalid trial does not move a staircase.
  void record(const Condition& shown, bool valid, bool correct);

 private:
  struct Slot {
    int cell = 0;
    int number = 0;  ///< In the phase's planned order.
    int attempt = 0;
  };

  const Design& design() const;
  Hash stream(const Slot& slot, std::string_view purpose) const;
  void begin(Phase phase);
  void refill();

  const Experiment* experiment_;
  Screen screen_;
  Hash seed_;
  Phase phase_ = Phase::practice;
  std::deque<Slot> queue_;
  std::vector<Quest> staircases_;
  int passes_ = 0;
  int index_ = 0;
  int settled_ = 0;  ///< Planned trials of this phase that will not come again.
  bool just_settled_ = true;
};

}  // namespace yoke
