#include "runtime/cli/rig_suits.hpp"

#include <algorithm>

#include "paradigms/showable.hpp"
#include "stimuli/error.hpp"

namespace yoke {
namespace {

/// A light of 0 asks for the screen's darkest, whatever that is.
void require_over_black(double light, std::string_view what, double white, const Photometry& rig) {
  if (light <= 0 || light * white >= rig.black()) return;
  throw BadInput(
      "{} would be {:.3g} cd/m2, but this screen's black is {:g}; give a luminance of at least "
      "{:.3g}, or 0 for black",
      what, light * white, rig.black(), rig.black() / white * 1.005);
}

void require_makeable(const Scene& scene, const std::string& event, double white,
                      const Photometry& rig) {
  require_over_black(scene.background.luminance(), "the background", white, rig);
  const std::string what = fmt::format("a stimulus of event {}", event);
  for (const Element& element : scene.elements) {
    std::visit(
        [&](const auto& part) {
          if constexpr (requires { part.light.luminance(); }) {
            require_over_black(part.light.luminance(), what, white, rig);
          }
        },
        element);
  }
}

void require_white(const Rig& rig, double white, bool pilot) {
  if (!rig.photometry && !pilot) {
    throw BadInput(
        "the experiment asks for white_cd_m2 = {:g}, but this rig has met no photometer; run "
        "`yoke rig calibrate`",
        white);
  }
  if (rig.photometry && (white > rig.photometry->white() || white <= rig.photometry->black())) {
    throw BadInput(
        "the experiment asks for white_cd_m2 = {:g}, but this screen makes only {:g} to {:g} "
        "cd/m2; "
        "ask for another, or change the screen's brightness and calibrate again",
        white, rig.photometry->black(), rig.photometry->white());
  }
}

}  // namespace

void require_rig_suits(const Rig& rig, const Experiment& experiment, const Screen& screen,
                       bool pilot) {
  if (experiment.white_cd_m2) require_white(rig, *experiment.white_cd_m2, pilot);
  if (std::ranges::contains(experiment.question.keys, rig.trigger) && !rig.trigger.empty()) {
    throw BadInput("the key {} is both an answer and the rig's trigger; change question.keys",
                   rig.trigger);
  }
  if (!rig.photometry && !rig.devices.markers.any()) return;
  for (const Design* design : {&experiment.practice, &experiment.design}) {
    for (const Condition& cell : design->kinds_of_trial()) {
      const Trial trial = trial_of_cell(experiment, *design, cell, {}, {}, screen);
      for (std::size_t i = 0; i < trial.events.size(); ++i) {
        if (rig.devices.markers.any()) trial.events[i]->marker_code(trial.condition);
        if (!rig.photometry) continue;
        require_makeable(trial.scenes[i], trial.events[i]->name,
                         experiment.white_cd_m2.value_or(rig.photometry->white()), *rig.photometry);
      }
    }
  }
}

}  // namespace yoke
