#include "runtime/presenter/presenter.hpp"

#include <algorithm>

#include "runtime/presenter/playback.hpp"

namespace yoke {
namespace {

constexpr Milliseconds kFeedback{400};

/// For the eyes to come back from a text, and the hand from the space bar.
constexpr Milliseconds kSettle{500};

bool is_escape(const InputEvent& event) { return event.is_key("escape"); }

}  // namespace

void Presenter::study(const Briefing& briefing) {
  briefing_ = briefing;
  row_ = answer_row(briefing_);
  wait_for_space(instruction_screen(briefing_, row_), true);
}

Response Presenter::respond(const Presentation& presentation) {
  std::vector<InputEvent> early = take_input();
  if (std::ranges::any_of(early, is_escape)) pause_wanted_ = true;
  while (pause_wanted_ || !stage_->focused() || stage_->covered()) {
    pause();
    early.clear();
  }
  if (message_up_) clear_screen();
  std::erase_if(early, [](const InputEvent& event) { return event.is_intrusion(); });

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
  if (std::ranges::any_of(take_input(), is_escape)) pause_wanted_ = true;
  stage_->show(message_screen(briefing_, text, ""));
  message_up_ = true;
}

void Presenter::wait_for_space(const Picture& screen, bool take_earlier_press) {
  const Instant shown = stage_->show(screen).time;
  for (;; stage_->wait()) {
    for (const InputEvent& event : take_input()) {
      if (event.is_key("space") && (take_earlier_press || event.time > shown)) {
        clear_screen();
        return;
      }
      if (is_escape(event)) pause();
      if (is_escape(event) || event.kind == InputEvent::Kind::exposed) stage_->show(screen);
    }
  }
}

void Presenter::pause() {
  const auto show = [&] {
    stage_->show(
        message_screen(briefing_,
                       !stage_->focused()  ? "Paused: click here to give this window the keyboard"
                       : stage_->covered() ? "Paused: another window is in front of this one"
                                           : "Paused",
                       "Space: go on.      Q or Esc: quit. Every finished trial is saved."));
  };
  for (show();; stage_->wait()) {
    for (const InputEvent& event : take_input()) {
      if (event.is_key("q") || is_escape(event)) {
        throw RunStopped("quit from the pause screen", true);
      }
      if (event.is_key("space")) {
        if (stage_->covered()) stage_->window().raise();
        clear_screen();
        take_input();  // Learns whether that has cleared the view.
        return;
      }
      if (event.kind != InputEvent::Kind::key && event.kind != InputEvent::Kind::click) show();
    }
  }
}

std::vector<InputEvent> Presenter::take_input() {
  std::vector<InputEvent> events = stage_->take_input();
  stop_if_asked();
  return events;
}

void Presenter::stop_if_asked() const {
  if (stage_->stop()) throw RunStopped(*stage_->stop());
}

void Presenter::clear_screen() {
  stage_->show({briefing_.background, {}}, briefing_.screen.frames(kSettle));
  pause_wanted_ = message_up_ = false;
}

}  // namespace yoke
