// One trial on the screen: feeding the frame thread, logging its flips and taking the answer.
#pragma once

#include "runtime/presenter/screens.hpp"
#include "runtime/presenter/stage.hpp"

namespace yoke {

struct PlayedTrial {
  Response response;
  bool pause_wanted = false;  ///< Esc was pressed, or another window intruded.
};

/// Returns once the blank after the trial is on the screen. Esc, lost focus or a stop breaks off
/// a trial that has no answer yet, and makes it invalid. `early` is input from before the trial.
PlayedTrial play_trial(Stage& stage, const Presentation& presentation, const Briefing& briefing,
                       const AnswerRow& row, const std::vector<InputEvent>& early);

}  // namespace yoke
