// The screens on which the presenter waits between trials.
#include <fmt/format.h>

#include <algorithm>

#include "runtime/presenter/presenter.hpp"

namespace yoke {
namespace {

using Kind = InputEvent::Kind;

/// For the eyes to come back from a text, and the hand from the space bar.
constexpr Milliseconds kSettle{500};

/// A box or pad is the subject's, and must not undo the experimenter's pause.
bool typed(const InputEvent& event, std::string_view key) {
  return event.is_key(key) && !event.from_device;
}

}  // namespace

bool Presenter::hold_up() {
  if (pause_wanted_ || !stage_->focused() || stage_->covered()) {
    pause();
  } else if (stage_->device_fault()) {
    wait_for_devices();
  } else if (stage_->has_trigger() && directions_.block > triggered_block_) {
    wait_for_trigger();
  } else {
    return false;
  }
  return true;
}

void Presenter::wait_on(const Picture& screen, const std::string& status,
                        const std::function<bool(const std::vector<InputEvent>&, Instant)>& done) {
  const auto show = [&] {
    stage_->onlooker().status(status);
    return stage_->show(screen).time;
  };
  for (Instant shown = show();; idle()) {
    const std::vector<InputEvent> events = take_input();
    if (std::ranges::any_of(events, &InputEvent::asks_pause)) {
      pause();
      shown = show();
    } else if (done(events, shown)) {
      return;
    } else if (std::ranges::contains(events, Kind::exposed, &InputEvent::kind)) {
      show();
    }
  }
}

void Presenter::wait_for_space(const Picture& screen, bool take_earlier_press) {
  bool pressed = false;
  while (!pressed) {
    wait_for_devices();
    wait_on(screen, "Waiting for Space", [&](const std::vector<InputEvent>& events, Instant shown) {
      const bool from_console = std::ranges::contains(events, Kind::go_on, &InputEvent::kind);
      if (from_console) stage_->take_focus();
      pressed = from_console || std::ranges::any_of(events, [&](const InputEvent& event) {
                  return event.is_key("space") && (take_earlier_press || event.time > shown);
                });
      return pressed || stage_->device_fault();
    });
  }
  clear_screen();
}

void Presenter::wait_for_devices() {
  const std::optional<std::string> fault = stage_->device_fault();
  if (!fault) return;
  const std::string text = fmt::format("Paused: {}", *fault);
  wait_on(message_screen(briefing_, text, "The run goes on by itself when that is put right."),
          text, [&](const std::vector<InputEvent>&, Instant) { return !stage_->device_fault(); });
  stage_->onlooker().remark(now(), "device", "every device works");
  clear_screen();
}

void Presenter::wait_for_trigger() {
  // A trigger that comes while a device is lost starts nothing, since the block could not follow
  // it.
  wait_on(message_screen(briefing_, "Waiting for the scanner.", ""), "Waiting for the scanner",
          [&](const std::vector<InputEvent>& events, Instant shown) {
            if (stage_->device_fault()) return true;
            const bool triggered = std::ranges::any_of(events, [&](const InputEvent& event) {
              return event.kind == Kind::trigger && event.time > shown;
            });
            if (triggered) triggered_block_ = directions_.block;
            return triggered;
          });
  message_up_ = false;
}

void Presenter::pause(const std::string& reason) {
  const auto show = [&] {
    const std::string text = !stage_->focused()
                                 ? "Paused: click here to give this window the keyboard"
                             : stage_->covered() ? "Paused: another window is in front of this one"
                                                 : reason;
    stage_->onlooker().status(stage_->focused() ? text : "Paused: another window has the keyboard");
    stage_->show(message_screen(
        briefing_, text, "Space: go on.      Q or Esc: quit. Every finished trial is saved."));
  };
  stage_->onlooker().remark(now(), "pause", reason);
  for (show();; idle()) {
    for (const InputEvent& event : take_input()) {
      if (typed(event, "q") || typed(event, "escape")) {
        throw RunStopped("quit from the pause screen", true);
      }
      if (typed(event, "space") || event.kind == Kind::go_on) {
        if (stage_->covered()) stage_->window().raise();
        stage_->take_focus();
        stage_->onlooker().remark(now(), "resume", "");
        clear_screen();
        take_input();  // Learns whether that has cleared the view.
        return;
      }
      if (event.concerns_window()) show();
    }
  }
}

std::vector<InputEvent> Presenter::take_input() {
  std::vector<InputEvent> events = stage_->take_input();
  stop_if_asked();
  return events;
}

void Presenter::idle() {
  if (marks_ != nullptr) marks_->write();
  stage_->wait();
}

void Presenter::stop_if_asked() const {
  if (stage_->stop()) throw RunStopped(*stage_->stop());
}

void Presenter::clear_screen() {
  stage_->show({briefing_.background, {}}, briefing_.screen.frames(kSettle));
  pause_wanted_ = message_up_ = false;
}

}  // namespace yoke
