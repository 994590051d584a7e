#include "runtime/presenter/presenter.hpp"

#include <algorithm>

#include "runtime/presenter/playback.hpp"

namespace yoke {
namespace {

constexpr Milliseconds kFeedback{400};

/// For the eyes to come back from a text, and the hand from the space bar.
constexpr Milliseconds kSettle{500};

}  // namespace

void Presenter::study(const Briefing& briefing) {
  briefing_ = briefing;
  row_ = answer_row(briefing_);
  wait_for_space(instruction_screen(briefing_, row_), true);
}

Response Presenter::respond(const Presentation& presentation) {
  std::vector<InputEvent> early = stage_->take_input();
  stop_if_asked();
  const auto is_escape = [](const InputEvent& event) { return event.is_key("escape"); };
  if (pause_wanted_ || !stage_->focused() || std::ranges::any_of(early, is_escape)) {
    pause();
    early.clear();
  }
  if (message_up_) clear_screen();
  std::erase_if(early,
                [](const InputEvent& event) { return event.kind == InputEvent::Kind::focus_lost; });

  auto [response, pause_wanted] = play_trial(*stage_, presentation, briefing_, row_, early);
  pause_wanted_ = pause_wanted;
  // A trial that was broken off is kept only if the run goes on. Else it comes again on resuming.
  if (!response.answer && !response.valid) {
    stop_if_asked();
    pause();
  }
  return std::move(response);
}

void Presenter::learn(const Feedback& feedback) {
  stage_->show(feedback_screen(briefing_, feedback.correct), briefing_.screen.frames(kFeedback));
  stage_->show({briefing_.background, {}}, briefing_.screen.frames(kFeedback / 2));
}

void Presenter::rest(const Notice& notice) {
  wait_for_space(message_screen(briefing_, notice.text, "Press Space to go on.", notice.progress));
}

void Presenter::announce(const std::string& text) {
  if (briefing_.screen.width_px == 0) return;
  stage_->take_input();
  stop_if_asked();
  stage_->show(message_screen(briefing_, text, ""));
  message_up_ = true;
}

void Presenter::wait_for_space(const Picture& screen, bool take_earlier_press) {
  const Instant shown = stage_->show(screen).time;
  for (;; stage_->wait()) {
    const std::vector<InputEvent> events = stage_->take_input();
    stop_if_asked();
    for (const InputEvent& event : events) {
      if (event.is_key("space") && (take_earlier_press || event.time > shown)) {
        clear_screen();
        return;
      }
      if (event.is_key("escape")) pause();
      if (event.is_key("escape") || event.kind == InputEvent::Kind::focus_gained)
        stage_->show(screen);
    }
  }
}

void Presenter::pause() {
  const auto show = [&] {
    stage_->show(message_screen(
        briefing_,
        stage_->focused() ? "Paused" : "Paused: click on this window to give it the keyboard",
        "Space: go on.      Q or Esc: quit. Every finished trial is saved."));
  };
  for (show();; stage_->wait()) {
    const std::vector<InputEvent> events = stage_->take_input();
    stop_if_asked();
    for (const InputEvent& event : events) {
      if (event.is_key("q") || event.is_key("escape"))
        throw RunStopped("quit from the pause screen", true);
      if (event.is_key("space")) {
        clear_screen();
        return;
      }
      if (event.kind == InputEvent::Kind::focus_gained ||
          event.kind == InputEvent::Kind::focus_lost)
        show();
    }
  }
}

void Presenter::stop_if_asked() const {
  if (stage_->stop()) throw RunStopped(*stage_->stop());
}

void Presenter::clear_screen() {
  stage_->show({briefing_.background, {}}, briefing_.screen.frames(kSettle));
  pause_wanted_ = message_up_ = false;
}

}  // namespace yoke
