// Observers whose psychometric functions are known, and studies of them.
#pragma once

#include "results/statistics/psychometric.hpp"
#include "stimuli/random.hpp"

namespace yoke::rig {

/// One count for each level, in rising order.
std::vector<LevelCount> tallied(const std::vector<LevelCount>& rows);

struct Study {
  enum class Method { constant, quest, up_down };

  std::string name;
  PsychometricForm form;
  double chance = 0;
  Method method = Method::constant;
  int trials = 0;
  int levels = 0;  ///< Of constant stimuli, spread evenly over eases from -0.75 to 0.75.
  double overdispersion = 0;

  /// With a threshold at an ease within 0.25 of 0, a width from 0.5 to 1, up to 5% of lapses and,
  /// if it is free, a guess rate up to 10%.
  Psychometric draw_observer(Random& random) const;
  std::vector<LevelCount> run(const Psychometric& observer, Random& random) const;
};

std::vector<Study> typical_studies();

inline bool covers(const Estimate& estimate, double truth) {
  return estimate.low <= truth && truth <= estimate.high;
}

}  // namespace yoke::rig
