#include "runtime/presenter/playback.hpp"

#include <algorithm>
#include <deque>

namespace yoke {
namespace {

using Skip = FrameQueue::Skip;

/// Sound and time limits wake no thread, so they are looked at this often.
constexpr Milliseconds kPoll{5};

/// Of the gap, for storing this trial and drawing the next.
constexpr Milliseconds kKeptFree{300};
constexpr Seconds kLongestLinger{3};

/// An event that waits for the eyes ends this long after they are found, so that the ring can fill.
constexpr Frames kGateLead{3};
constexpr Seconds kLongestGate{10};

class Playback {
 public:
  Playback(Stage& stage, const Presentation& presentation, const Directions& directions,
           Light background, Answer& answer)
      : stage_(stage),
        intervals_(presentation.intervals),
        directions_(directions.intervals),
        fixation_(presentation.fixation),
        gap_(presentation.gap),
        background_(background),
        answer_(answer) {
    response_.shown.resize(intervals_.size());
    // Stills are rendered before the first frame, so that none can hold up a later one.
    for (const Interval& interval : intervals_) {
      if (!interval.moving) interval.film({});
    }
  }

  PlayedTrial play(const std::vector<InputEvent>& early) {
    stage_.onlooker().status("Running");
    for (const InputEvent& event : early) on_input(event);
    while (!ended_) {
      while (stage_.frames().has_room() && push_next()) {
        if (last_) stage_.frames().publish();  // The ring fills before the first frame goes.
      }
      attend();
      if ((pause_wanted_ || spoiled_ || stage_.stop()) && !answered_ && !ended_) break_off();
    }
    stage_.frames().skip(Skip::none);
    stage_.window().allow_pointer(false);
    if (onset_ && !broken_off_) conclude();
    return {std::move(response_), answered_, onset_, pause_wanted_};
  }

 private:
  int blank() const { return static_cast<int>(intervals_.size()); }
  bool closed() const { return answered_ || timed_out_; }
  AnswerWindow window() const { return {*onset_, waiting_, deadline_}; }

  void attend() {
    stage_.wait(kPoll);
    collect();
    for (const InputEvent& event : stage_.take_input()) on_input(event);
    if (!waiting_) answer_.stand_by();
    if (!onset_ || closed()) return;
    answered_ = answer_.judge(window(), response_);
    timed_out_ = !answered_ && answer_.begun() == false && limit_ && now() > *limit_;
    if (closed() && !ended_) stage_.frames().skip(Skip::open);
  }

  void conclude() {
    const Seconds spare = stage_.screen().duration(gap_) - kKeptFree;
    const Instant until = last_->flip->time + std::min(spare, kLongestLinger);
    while (now() + kPoll < until && answer_.lingers()) attend();
    answer_.finish(window(), response_);
    if (!answered_ && response_.valid) add_flag(response_, "timeout");
  }

  /// Pushes the next frame, if it is known yet.
  bool push_next() {
    if (next_interval_ > blank()) return false;
    if (next_interval_ == blank()) {
      pushed_.push_back({std::make_shared<Picture>(Picture{background_, {}})});
      stage_.push({background_, {}}, {.hold = gap_, .interval = next_interval_++});
      return true;
    }
    if (gated(next_interval_)) return push_gated();
    const Interval& interval = intervals_[next_interval_];
    // A limit that may yet be lifted cannot be handed to the frame thread.
    const bool limited =
        interval.frames && !(interval.until_response && answer_.begun().has_value());
    const Frames frames = limited ? *interval.frames : Frames{};
    const auto overlay = interval.until_response ? answer_.overlay() : nullptr;
    const bool all_pushed = interval.moving ? limited && frames == next_frame_
                                            : next_frame_ > Frames{} && overlay == overlay_;
    if ((interval.until_response && closed()) || (all_pushed && limited)) {
      ++next_interval_;
      next_frame_ = {};
      return true;
    }
    if (all_pushed) return false;
    push_frame(frames, overlay);
    return true;
  }

  bool gated(int interval) const {
    return stage_.eyes() != nullptr && directions_[interval].gaze == GazeRule::wait;
  }

  /// The interval stays up until it has had its time and the eyes are at rest.
  bool push_gated() {
    const Interval& interval = intervals_[next_interval_];
    const Frames lead = std::min(kGateLead, *interval.frames);
    const Instant due =
        first_.time + stage_.screen().duration(*interval.frames - lead) - stage_.period() * 0.75;
    const bool waiting = last_ && last_->cue.interval == next_interval_ && now() > due;
    if (waiting && stage_.eyes()->rest_on(fixation_)) {
      push_frame(lead, nullptr);
      ++next_interval_;
      next_frame_ = {};
      return true;
    }
    if (waiting && now() > due + kLongestGate) spoil("no_fixation");
    if (!interval.moving && next_frame_ > Frames{}) return false;
    push_frame({}, nullptr);
    return true;
  }

  /// `hold` is for a still.
  void push_frame(Frames hold, const std::shared_ptr<const Picture>& overlay) {
    const Interval& interval = intervals_[next_interval_];
    const auto picture = interval.film(next_frame_);
    stage_.push(*picture,
                {interval.moving ? Frames{1} : hold, interval.until_response, next_interval_,
                 picture_hash(*picture),
                 next_frame_ == Frames{} ? directions_[next_interval_].marker : Marker{}},
                interval.timed, overlay.get());
    pushed_.push_back({picture, overlay, interval.timed || interval.study});
    overlay_ = overlay;
    next_frame_ = next_frame_ + Frames{1};
  }

  void collect() {
    for (; const auto done = stage_.frames().collect(); pushed_.pop_front()) {
      if (!done->flip) continue;
      on_flip(done->cue, *done->flip);
      const auto& [picture, overlay, stimulus] = pushed_.front();
      stage_.onlooker().see(picture, overlay, stimulus);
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
    const Interval& interval = intervals_[cue.interval];
    std::optional<Shown>& shown = response_.shown[cue.interval];
    if (begins) {
      first_ = flip;
      shown = Shown{.onset = flip.time, .gated = gated(cue.interval)};
      if (interval.timed) {
        onset_ = flip.time;
        if (flip.time - flip.earliest > stage_.period() / 2) shown->timing = Timing::mistimed;
      }
      if (cue.open) waiting_ = flip.time;
      if (cue.open && interval.frames) {
        limit_ = flip.time + stage_.screen().duration(*interval.frames);
      }
      stage_.window().allow_pointer(cue.open && answer_.takes_clicks());
    }
    if (!begins && !interval.moving) return;  // Only the overlay has changed.
    ++shown->pictures;
    shown->hash = shown->hash.with(cue.picture);
  }

  /// `flip` has replaced the last frame, and perhaps its whole interval.
  void end_frame(const Flip& flip, bool ends_interval) {
    const Interval& interval = intervals_[last_->cue.interval];
    Shown& shown = *response_.shown[last_->cue.interval];
    const bool cut_short = ends_interval && ((interval.until_response && closed()) || broken_off_);
    if (interval.moving && !cut_short && !lasted(*last_->flip, flip, Frames{1}, stage_.period())) {
      shown.timing = Timing::dropped_frame;
    }
    if (!ends_interval) return;
    shown.offset = flip.time;
    shown.frames = frames_between(first_, flip, stage_.period());
    if (interval.until_response) deadline_ = flip.time;
    if (interval.frames && !cut_short && !shown.gated && shown.timing == Timing::as_planned &&
        !lasted(first_, flip, *interval.frames, stage_.period())) {
      shown.timing = Timing::mistimed;
    }
  }

  void on_input(const InputEvent& event) {
    if (event.is_intrusion()) {
      pause_wanted_ = true;
      spoil(event.kind == InputEvent::Kind::covered ? "covered" : "focus_lost");
    } else if (event.kind == InputEvent::Kind::device_lost) {
      spoil("device_lost");
    } else if (event.asks_pause()) {
      pause_wanted_ = true;
    } else {
      answer_.take(event);
    }
  }

  void spoil(const std::string& flag) {
    spoiled_ = true;
    response_.valid = false;
    add_flag(response_, flag);
  }

  /// Drops the frames that are waiting, and puts up the blank.
  void break_off() {
    FrameQueue& frames = stage_.frames();
    frames.skip(Skip::all);
    for (collect(); !frames.empty(); collect()) stage_.wait();
    frames.skip(Skip::none);
    if (response_.valid) add_flag(response_, "paused");
    response_.valid = false;
    broken_off_ = true;
    if (!ended_) on_flip({.interval = blank()}, stage_.show({background_, {}}));
  }

  struct Pushed {
    std::shared_ptr<const Picture> picture;
    std::shared_ptr<const Picture> overlay;
    bool stimulus = false;
  };

  Stage& stage_;
  const std::vector<Interval>& intervals_;
  const std::vector<Direction>& directions_;
  Point fixation_;
  Frames gap_;
  Light background_;
  Answer& answer_;

  int next_interval_ = 0;
  Frames next_frame_;
  std::shared_ptr<const Picture> overlay_;  ///< On the last frame pushed.
  std::deque<Pushed> pushed_;               ///< The frames in the ring.

  std::optional<Flipped> last_;
  Flip first_;  ///< Of the interval that is on the screen.
  std::optional<Instant> onset_;
  std::optional<Instant> waiting_;
  std::optional<Instant> limit_;  ///< When the waiting interval is planned to end.
  std::optional<Instant> deadline_;
  bool ended_ = false;

  bool answered_ = false;
  bool timed_out_ = false;  ///< Of an open-ended interval.
  bool pause_wanted_ = false;
  bool spoiled_ = false;
  bool broken_off_ = false;
  Response response_;
};

}  // namespace

PlayedTrial play_trial(Stage& stage, const Presentation& presentation, const Directions& directions,
                       Light background, Answer& answer, const std::vector<InputEvent>& early) {
  return Playback(stage, presentation, directions, background, answer).play(early);
}

}  // namespace yoke
