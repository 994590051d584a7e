#include "paradigms/schedule.hpp"

#include <fmt/core.h>

#include <numeric>

#include "paradigms/showable.hpp"

namespace yoke {

Schedule::Schedule(const Experiment& experiment, const Screen& screen, Hash seed)
    : experiment_(&experiment), screen_(screen), seed_(seed) {
  begin(experiment.practice.trials() > 0 ? Phase::practice : Phase::test);
}

const Design& Schedule::design() const {
  return phase_ == Phase::practice ? experiment_->practice : experiment_->design;
}

Hash Schedule::stream(const Slot& slot, std::string_view purpose) const {
  return hash_of(seed_, phase_ == Phase::test, slot.number, slot.attempt, purpose);
}

void Schedule::begin(Phase phase) {
  phase_ = phase;
  passes_ = settled_ = 0;
  staircases_.clear();
  if (design().adaptive) staircases_.assign(design().cells.size(), Quest(design().adaptive->quest));
  refill();
}

/// Keeps a whole pass in hand, so that a repeat always has somewhere later to go.
void Schedule::refill() {
  const int cells = static_cast<int>(design().cells.size());
  for (; passes_ < design().repeats && std::ssize(queue_) <= cells; ++passes_) {
    std::vector<int> order(cells);
    std::iota(order.begin(), order.end(), 0);
    Random(stream({.number = passes_}, "order")).shuffle(order);
    for (int i = 0; i < cells; ++i) queue_.push_back({order[i], passes_ * cells + i});
  }
}

Trial Schedule::trial() const {
  const Slot& slot = queue_.front();
  std::optional<double> level;
  if (design().adaptive) level = std::pow(10, staircases_[slot.cell].mean());
  Trial trial = trial_of_cell(*experiment_, design(), design().cells[slot.cell], level,
                              stream(slot, "stimulus"), screen_);
  trial.index = index_;
  trial.phase = phase_;
  trial.feedback = design().feedback;
  if (phase_ == Phase::test) {
    trial.block = 1 + (design().break_every > 0 ? settled_ / design().break_every : 0);
  }
  return trial;
}

std::optional<Notice> Schedule::notice() const {
  const int every = design().break_every;
  const int total = design().trials();
  if (!just_settled_) return {};
  if (phase_ == Phase::test && settled_ == 0 && index_ > 0) {
    return Notice{fmt::format("That was the practice. Now come {} trials.", total), 0};
  }
  if (every == 0 || settled_ == 0 || settled_ % every != 0) return {};
  return Notice{fmt::format("Take a break. You have done {} of {} trials.", settled_, total),
                static_cast<double>(settled_) / total};
}

void Schedule::record(const Condition& shown, bool valid, bool correct) {
  Slot slot = queue_.front();
  queue_.pop_front();
  ++index_;
  if (valid && design().adaptive) {
    staircases_[slot.cell].update(std::log10(std::get<double>(shown.at(design().adaptive->key))),
                                  correct);
  }
  refill();
  just_settled_ = valid || !design().repeat_invalid || ++slot.attempt == kMostAttempts;
  if (just_settled_) {
    ++settled_;
  } else {
    const std::size_t place =
        queue_.empty() ? 0 : 1 + Random(stream(slot, "repeat")).below(queue_.size());
    queue_.insert(queue_.begin() + static_cast<std::ptrdiff_t>(place), slot);
  }
  if (queue_.empty() && phase_ == Phase::practice) begin(Phase::test);
}

}  // namespace yoke
