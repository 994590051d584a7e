// A comparison as one HTML file that works offline.
#pragma once

#include "results/statistics/comparison.hpp"

namespace yoke {

/// `store` supplies the sample stimuli.
std::string html_report(const Comparison& comparison, const Experiment& experiment, Store& store);

}  // namespace yoke
