#include "runtime/presenter/playback.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace yoke {
namespace {

using Skip = FrameQueue::Skip;

class Playback {
 public:
  Playback(Stage& stage, const Presentation& presentation, const Briefing& briefing,
           const AnswerRow& row)
      : stage_(stage),
        intervals_(presentation.intervals),
        gap_(presentation.gap),
        briefing_(briefing),
        row_(row) {
    response_.shown.resize(intervals_.size());
    // Stills are rendered before the first frame, so that none can hold up a later one.
    for (const Interval& interval : intervals_) {
      if (!interval.moving) interval.film({});
    }
  }

  PlayedTrial play(const std::vector<InputEvent>& early) {
    for (const InputEvent& event : early) on_input(event);
    while (!ended_) {
      while (stage_.frames().has_room() && push_next()) {
        if (last_) stage_.frames().publish();  // The ring fills before the first frame goes.
      }
      stage_.wait();
      collect();
      for (const InputEvent& event : stage_.take_input()) on_input(event);
      judge_presses();
      if ((pause_wanted_ || stage_.stop()) && !response_.answer && !ended_) break_off();
    }
    stage_.frames().skip(Skip::none);
    stage_.window().allow_pointer(false);
    if (!response_.answer && response_.valid) flag("timeout");
    return {std::move(response_), pause_wanted_};
  }

 private:
  int blank() const { return static_cast<int>(intervals_.size()); }

  /// Pushes the next frame, if it is known yet.
  bool push_next() {
    if (next_interval_ > blank()) return false;
    if (next_interval_ == blank()) {
      stage_.push({briefing_.background, {}}, {.hold = gap_, .interval = next_interval_++});
      return true;
    }
    const Interval& interval = intervals_[next_interval_];
    const bool all_pushed =
        interval.moving ? interval.frames == next_frame_ : next_frame_ > Frames{};
    if ((interval.until_response && response_.answer) || (all_pushed && interval.frames)) {
      ++next_interval_;
      next_frame_ = {};
      return true;
    }
    if (all_pushed) return false;
    const auto picture = interval.film(next_frame_);
    stage_.push(*picture,
                {interval.moving ? Frames{1} : interval.frames.value_or(Frames{}),
                 interval.until_response, next_interval_, picture_hash(*picture)},
                interval.timed, interval.until_response ? &row_.picture : nullptr);
    next_frame_ = next_frame_ + Frames{1};
    return true;
  }

  void collect() {
    while (const auto done = stage_.frames().collect()) {
      if (done->flip) on_flip(done->cue, *done->flip);
    }
  }

  void on_flip(const Cue& cue, const Flip& flip) {
    const bool begins = !last_ || last_->cue.interval != cue.interval;
    if (last_) end_frame(flip, begins);
    last_ = {cue, flip};
    if (cue.interval == blank()) {
      ended_ = true;
      deadline_ = deadline_.value_or(flip.time);
      return;
    }
    std::optional<Shown>& shown = response_.shown[cue.interval];
    if (begins) {
      first_ = flip;
      shown = Shown{.onset = flip.time};
      if (intervals_[cue.interval].timed) {
        onset_ = flip.time;
        if (flip.time - flip.earliest > stage_.period() / 2) shown->timing = Timing::mistimed;
      }
      if (cue.open && !row_.targets.empty()) buttons_up_ = flip.time;
      stage_.window().allow_pointer(cue.open && !row_.targets.empty());
    }
    ++shown->pictures;
    shown->hash = shown->hash.with(cue.picture);
  }

  /// `flip` has replaced the last frame, and perhaps its whole interval.
  void end_frame(const Flip& flip, bool ends_interval) {
    const Interval& interval = intervals_[last_->cue.interval];
    Shown& shown = *response_.shown[last_->cue.interval];
    const bool cut_short =
        ends_interval && ((interval.until_response && response_.answer) || broken_off_);
    if (interval.moving && !cut_short && !lasted(*last_->flip, flip, Frames{1}, stage_.period())) {
      shown.timing = Timing::dropped_frame;
    }
    if (!ends_interval) return;
    shown.offset = flip.time;
    shown.frames = frames_between(first_, flip, stage_.period());
    if (interval.until_response) deadline_ = flip.time;
    if (interval.frames && !cut_short && shown.timing == Timing::as_planned &&
        !lasted(first_, flip, *interval.frames, stage_.period())) {
      shown.timing = Timing::mistimed;
    }
  }

  void on_input(const InputEvent& event) {
    if (event.is_intrusion()) {
      pause_wanted_ = true;
      response_.valid = false;
      flag(event.kind == InputEvent::Kind::covered ? "covered" : "focus_lost");
    } else if (event.is_key("escape")) {
      pause_wanted_ = true;
    } else if (option_of(event)) {
      presses_.push_back(event);
    }
  }

  std::optional<std::size_t> option_of(const InputEvent& event) const {
    if (event.kind == InputEvent::Kind::click) {
      const Rect pixel{static_cast<int>(event.place.x.value), static_cast<int>(event.place.y.value),
                       1, 1};
      for (std::size_t i = 0; i < row_.targets.size(); ++i) {
        if (!overlap(row_.targets[i], pixel).empty()) return i;
      }
    }
    const std::vector<std::string>& keys = briefing_.question.keys;
    for (const std::string& meaning : {event.key, event.shifted}) {
      if (const auto key = std::ranges::find(keys, meaning); key != keys.end()) {
        return key - keys.begin();
      }
    }
    return {};
  }

  /// Presses wait until the onset is known, since a flip is reported a moment after it happens.
  void judge_presses() {
    if (!onset_) return;
    for (const InputEvent& press : presses_) {
      if (press.time < *onset_) flag("anticipation");
      const auto from = press.kind == InputEvent::Kind::click ? buttons_up_ : onset_;
      if (response_.answer || !from || press.time < *from ||
          press.time > deadline_.value_or(press.time)) {
        continue;
      }
      response_.answer = briefing_.question.options[*option_of(press)];
      response_.rt = press.time - *onset_;
      response_.detail =
          fmt::format(R"({{"by":"{}","clock":"{}"}})",
                      press.kind == InputEvent::Kind::click ? "click" : "key", press.clock);
      stage_.frames().skip(Skip::open);
    }
    presses_.clear();
  }

  /// Drops the frames that are waiting, and puts up the blank.
  void break_off() {
    FrameQueue& frames = stage_.frames();
    frames.skip(Skip::all);
    for (collect(); !frames.empty(); collect()) stage_.wait();
    frames.skip(Skip::none);
    if (response_.valid) flag("paused");
    response_.valid = false;
    broken_off_ = true;
    if (!ended_) on_flip({.interval = blank()}, stage_.show({briefing_.background, {}}));
  }

  void flag(const std::string& name) {
    if (std::ranges::count(response_.flags, name) == 0) response_.flags.push_back(name);
  }

  Stage& stage_;
  const std::vector<Interval>& intervals_;
  Frames gap_;
  const Briefing& briefing_;
  const AnswerRow& row_;

  int next_interval_ = 0;
  Frames next_frame_;

  std::optional<Flipped> last_;
  Flip first_;  ///< Of the interval that is on the screen.
  std::optional<Instant> onset_;
  std::optional<Instant> buttons_up_;
  std::optional<Instant> deadline_;
  bool ended_ = false;

  std::vector<InputEvent> presses_;
  bool pause_wanted_ = false;
  bool broken_off_ = false;
  Response response_;
};

}  // namespace

PlayedTrial play_trial(Stage& stage, const Presentation& presentation, const Briefing& briefing,
                       const AnswerRow& row, const std::vector<InputEvent>& early) {
  return Playback(stage, presentation, briefing, row).play(early);
}

}  // namespace yoke
