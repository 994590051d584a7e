// A Bayesian fit of a Weibull psychometric function.
#pragma once

#include <string>
#include <variant>
#include <vector>

#include "results/statistics/estimate.hpp"

namespace yoke {

/// The trials at one stimulus level, which is above 0.
struct LevelCount {
  double level = 0;
  int correct = 0;
  int trials = 0;
};

/// Rises from `chance` to 1 - `lapse`, and passes through `aim` at the threshold.
struct Psychometric {
  Estimate threshold;
  double slope = 0;
  double lapse = 0;
  double chance = 0;
  double aim = 0;

  double at(double level) const;
};

/// Joins levels that lie within `width` log10 units of a bin's first. `counts` is in rising order.
std::vector<LevelCount> bin_levels(const std::vector<LevelCount>& counts, double width);

/// The threshold's posterior median and central 95%, or why the data do not give one. The priors
/// are in docs/compare.md.
std::variant<Psychometric, std::string> fit_psychometric(const std::vector<LevelCount>& counts,
                                                         double chance, double aim);

}  // namespace yoke
