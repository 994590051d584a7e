#include "runtime/presenter/dial_answer.hpp"

#include <fmt/format.h>

#include <utility>

#include "runtime/presenter/screens.hpp"

namespace yoke {
namespace {

bool apart(PixelPoint a, PixelPoint b) {
  constexpr double kTremorPx = 3;
  return std::hypot((a.x - b.x).value, (a.y - b.y).value) > kTremorPx;
}

/// The pointer still lies near where the last answer was given, and a start there would pull this
/// one towards it. So the dial has no setting, and takes no click, until the mouse moves while it
/// is up.
class DialAnswer : public Answer {
 public:
  DialAnswer(const Briefing& briefing, std::function<PixelPoint()> pointer)
      : briefing_(briefing),
        pointer_(std::move(pointer)),
        rest_(pointer_()),
        overlay_(std::make_shared<Picture>(dial_screen(briefing, {}))) {}

  void take(const InputEvent& event) override {
    if (event.kind == InputEvent::Kind::click) clicks_.push_back(event);
  }

  void stand_by() override { rest_ = pointer_(); }

  bool judge(const AnswerWindow& window, Response& response) override {
    for (const InputEvent& click : std::exchange(clicks_, {})) {
      if (click.time < window.onset) add_flag(response, "anticipation");
      if (!window.waiting || click.time < *window.waiting ||
          click.time > window.deadline.value_or(click.time) || !follows_move(click)) {
        continue;
      }
      response.answer = fmt::format("{}", setting_at(click.place));
      response.rt = click.time - window.onset;
      response.detail = fmt::format(R"({{"by":"click","clock":"{}"}})", click.clock);
      return true;
    }
    if (window.waiting) follow();
    return false;
  }

  std::shared_ptr<const Picture> overlay() const override { return overlay_; }
  bool takes_clicks() const override { return true; }
  /// Moving the mouse does not lift a time limit, but the overlay must stay free to change.
  std::optional<bool> begun() const override { return false; }

 private:
  /// Clicks come by another thread than moves, so one from before a move may be heard of after it.
  bool follows_move(const InputEvent& click) const {
    constexpr Milliseconds kThereAndBack{50};
    return apart(click.place, rest_) || (moved_ && click.time > *moved_ + kThereAndBack);
  }

  double setting_at(PixelPoint place) const {
    return briefing_.question.dial.at(dial_share(briefing_, place));
  }

  /// Less than once a frame, or pictures would queue up and lag behind the hand.
  void follow() {
    if (now() < drawn_ + briefing_.screen.duration(Frames{1}) * 1.05) return;
    const PixelPoint place = pointer_();
    if (setting_ ? *setting_ == setting_at(place) : !apart(place, rest_)) return;
    setting_ = setting_at(place);
    drawn_ = now();
    moved_ = moved_.value_or(drawn_);
    overlay_ = std::make_shared<Picture>(dial_screen(briefing_, setting_));
  }

  const Briefing& briefing_;
  std::function<PixelPoint()> pointer_;
  PixelPoint rest_;
  std::optional<double> setting_;
  std::optional<Instant> moved_;  ///< When the pointer was first seen away from `rest_`.
  Instant drawn_;
  std::vector<InputEvent> clicks_;
  std::shared_ptr<const Picture> overlay_;
};

}  // namespace

std::unique_ptr<Answer> dial_answer(const Briefing& briefing, std::function<PixelPoint()> pointer) {
  return std::make_unique<DialAnswer>(briefing, std::move(pointer));
}

}  // namespace yoke
