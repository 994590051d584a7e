#include "runtime/presenter/fixation_judge.hpp"

#include "runtime/presenter/answer.hpp"

namespace yoke {

std::optional<std::string> FixationJudge::judge(Stage& stage, const Directions& directions,
                                                Point fixation, Response& response) {
  constexpr Milliseconds kMostTrackerLag{500};
  constexpr Seconds kGazeLeadIn{2};
  if (!response.shown.front()) return {};
  const Eyes& eyes = *stage.eyes();
  std::optional<std::string> lapse;
  for (std::size_t i = 0; i < response.shown.size() && response.valid; ++i) {
    const std::optional<Shown>& shown = response.shown[i];
    if (!shown || directions.intervals[i].gaze != GazeRule::hold) continue;
    while (!eyes.seen_past(shown->offset) && now() < shown->offset + kMostTrackerLag) {
      stage.wait(Milliseconds{2});
    }
    lapse = eyes.lapse(fixation, shown->onset, shown->offset);
    if (!lapse) continue;
    response.valid = false;
    add_flag(response, *lapse);
  }
  const Instant onset = response.shown.front()->onset;
  const std::vector<GazeSample> samples = eyes.since(std::max(stored_until_, onset - kGazeLeadIn));
  if (!samples.empty()) stored_until_ = samples.back().time;
  response.gaze = gaze_json(samples, onset);
  if (lapse == "gaze_moved") return "Please keep your eyes on the centre.";
  if (lapse == "blink") return "Please blink between trials.";
  return {};
}

}  // namespace yoke
