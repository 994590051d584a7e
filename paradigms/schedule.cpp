#include "paradigms/schedule.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>

#include "paradigms/showable.hpp"

namespace yoke {

using Again = Planned::Again;

Schedule::Schedule(const Experiment& experiment, const Screen& screen, Hash seed, int group,
                   Hash common_seed)
    : experiment_(&experiment),
      screen_(screen),
      seed_(seed),
      group_(group),
      common_seed_(common_seed) {
  begin(experiment.practice.trials() > 0 ? Phase::practice : Phase::test);
}

const Design& Schedule::design() const { return experiment_->design_of(phase_); }

const Planned* Schedule::planned(const Slot& slot) const {
  return arrangement_.empty() ? nullptr : &arrangement_[slot.cell];
}

Hash Schedule::stream(const Slot& slot, std::string_view purpose) const {
  return hash_of(seed_, phase_ == Phase::test, slot.number, slot.attempt, purpose);
}

/// Stimuli that are shared or repeated depend on their cell and repeat, and not on when they come.
Hash Schedule::stimulus_stream(const Slot& slot) const {
  const Design& d = design();
  if (!d.common && !d.double_pass) return stream(slot, "stimulus");
  const bool arranged = !arrangement_.empty();
  if (d.blocking) {
    return hash_of(d.common ? common_seed_ : seed_, phase_ == Phase::test, slot.attempt,
                   planned(slot)->source);
  }
  return hash_of(d.common ? common_seed_ : seed_, phase_ == Phase::test, slot.attempt,
                 arranged ? slot.cell % d.sample.size() : slot.cell,
                 arranged ? 0 : slot.number / d.cells.size() % d.repeats);
}

int Schedule::staircase_of(const Slot& slot) const {
  return design().blocking ? planned(slot)->source % static_cast<int>(design().cells.size())
                           : slot.cell;
}

/// A block's notice does not move along with a repeat of its first trial.
std::string Schedule::own_notice(const Slot& slot) const {
  const Planned* plan = planned(slot);
  return plan == nullptr || (design().blocking && slot.attempt > 0) ? "" : plan->notice;
}

void Schedule::arrange() {
  Random random(design().common && !design().blocking ? common_seed_.with(phase_ == Phase::test)
                                                      : stream({}, "order"));
  const Arrangement once = experiment_->arrange(phase_, group_, random);
  for (int pass = 0; pass < design().passes(); ++pass) {
    arrangement_.append_range(once);
  }
  for (int i = 0; i < std::ssize(arrangement_); ++i) queue_.push_back({i, i});
}

void Schedule::begin(Phase phase) {
  phase_ = phase;
  passes_ = settled_ = block_began_ = 0;
  block_ = 1;
  staircases_.clear();
  if (design().adaptive) staircases_.assign(design().cells.size(), design().adaptive->fresh);
  arrangement_.clear();
  if (!design().sample.empty()) arrange();
  refill();
}

/// Keeps a whole pass in hand, so that a repeat always has somewhere later to go.
void Schedule::refill() {
  if (!arrangement_.empty()) return;
  const int cells = static_cast<int>(design().cells.size());
  for (; passes_ < design().repeats * design().passes() && std::ssize(queue_) <= cells; ++passes_) {
    std::vector<int> order(cells);
    std::ranges::iota(order, 0);
    Random(stream({.number = passes_}, "order")).shuffle(order);
    for (int i = 0; i < cells; ++i) queue_.push_back({order[i], passes_ * cells + i});
  }
}

Trial Schedule::trial() const {
  const Slot& slot = queue_.front();
  const Planned* plan = planned(slot);
  std::optional<double> level;
  if (design().adaptive) level = staircases_[staircase_of(slot)].next();
  Trial trial = trial_of_cell(*experiment_, design(),
                              plan != nullptr ? plan->cell : design().cells[slot.cell], level,
                              stimulus_stream(slot), screen_);
  trial.index = index_;
  trial.jitter = stimulus_stream(slot).with("jitter");
  trial.phase = trial.asks() ? phase_ : Phase::practice;
  trial.feedback = design().feedback && trial.asks();
  if (phase_ == Phase::test) trial.block = block_ + (break_due() ? 1 : 0);
  if (plan != nullptr && plan->follows) {
    trial.follows = shown_as_.at(*plan->follows);
    trial.prompt = plan->joined;
  }
  return trial;
}

int Schedule::remaining() const {
  return design().trials() - settled_ +
         (phase_ == Phase::practice ? experiment_->design.trials() : 0);
}

bool Schedule::break_due() const {
  const Slot& slot = queue_.front();
  const Planned* plan = planned(slot);
  if (!just_settled_ || slot.extra || settled_ == 0 || (plan != nullptr && plan->joined)) {
    return false;
  }
  return !own_notice(slot).empty() ||
         (design().break_every > 0 && settled_ - block_began_ >= design().break_every);
}

std::optional<Notice> Schedule::notice() const {
  const int total = design().trials();
  const double progress = static_cast<double>(settled_) / total;
  const std::string own = reminder_.empty() ? own_notice(queue_.front()) : reminder_;
  if (just_settled_ && phase_ == Phase::test && settled_ == 0 && index_ > 0) {
    return Notice{fmt::format("That was the practice. Now come {} trials.{}{}", total,
                              own.empty() ? "" : "\n", own)};
  }
  if (!own.empty()) return Notice{own, progress};
  if (!break_due()) return {};
  return Notice{fmt::format("Take a break. You have done {} of {} trials.", settled_, total),
                progress};
}

bool Schedule::once_only() const {
  const Planned* plan = planned(queue_.front());
  return plan != nullptr && plan->again == Again::never;
}

/// Puts an invalid attempt's slot back in the queue, if it is to have another.
bool Schedule::comes_again(Slot slot) {
  const Planned* plan = planned(slot);
  const Again again = plan != nullptr ? plan->again : Again::later;
  if (again == Again::never || (again == Again::later && !design().repeat_invalid) ||
      ++slot.attempt == kMostAttempts) {
    return false;
  }
  std::size_t room = again == Again::later ? queue_.size() : 0;
  if (again == Again::later && plan != nullptr && plan->joined) {
    room = std::ranges::find_if(queue_, [&](const Slot& next) { return !planned(next)->joined; }) -
           queue_.begin();
  }
  if (design().blocking) {
    const auto opens = [&](const Slot& next) { return !own_notice(next).empty(); };
    room = std::ranges::find_if(queue_, opens) - queue_.begin();
  }
  const std::size_t place = room == 0 ? 0 : 1 + Random(stream(slot, "repeat")).below(room);
  queue_.insert(queue_.begin() + static_cast<std::ptrdiff_t>(place), slot);
  return true;
}

void Schedule::record(const Condition& shown, bool valid, bool correct) {
  if (break_due()) {
    ++block_;
    block_began_ = settled_;
  }
  const Slot slot = queue_.front();
  queue_.pop_front();
  reminder_.clear();
  if (planned(slot) != nullptr) shown_as_[slot.cell] = index_;
  ++index_;
  if (valid && design().adaptive) {
    staircases_[staircase_of(slot)].update(std::get<double>(shown.at(design().adaptive->key)),
                                           correct);
  }
  refill();
  just_settled_ = valid || !comes_again(slot);
  if (just_settled_ && !slot.extra) ++settled_;
  if (queue_.empty() && phase_ == Phase::practice) begin(Phase::test);
}

void Schedule::resume() {
  if (finished() || arrangement_.empty()) return;
  const int next = queue_.front().cell;
  for (int i = next; design().blocking && i >= 0 && reminder_.empty(); --i) {
    reminder_ = arrangement_[i].notice;
  }
  int study = next;
  while (study > 0 && arrangement_[study].joined && arrangement_[study].again != Again::at_once) {
    --study;
  }
  if (study != next && arrangement_[study].again == Again::at_once) {
    queue_.push_front({.cell = study, .number = study, .extra = true});
  }
}

}  // namespace yoke
