// The observer that asks a person.
#pragma once

#include "runtime/presenter/screens.hpp"
#include "runtime/presenter/stage.hpp"

namespace yoke {

/// Throws RunStopped when the person quits, the window is closed or a signal comes, but never
/// between an answer and the storing of its trial.
class Presenter : public Observer {
 public:
  Presenter(Stage& stage, Light background)
      : stage_(&stage), briefing_{.screen = stage.screen(), .background = background} {}

  void study(const Briefing& briefing) override;
  Response respond(const Presentation& presentation) override;
  void learn(const Feedback& feedback) override;
  void rest(const Notice& notice) override;

  /// Puts up a message and returns. It stays until the next screen.
  void announce(const std::string& text);

 private:
  /// Shows a screen until Space is pressed. Esc pauses.
  void wait_for_space(const Picture& screen, bool take_earlier_press = false);
  void pause();
  std::vector<InputEvent> take_input();
  void stop_if_asked() const;
  void clear_screen();

  Stage* stage_;
  Briefing briefing_;
  AnswerRow row_;
  bool pause_wanted_ = false;
  bool message_up_ = false;
};

}  // namespace yoke
