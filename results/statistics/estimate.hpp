// Numbers with 95% intervals.
#pragma once

#include <vector>

namespace yoke {

struct Estimate {
  double value = 0;
  double low = 0;
  double high = 0;

  Estimate mapped(const auto& increasing) const {
    return {increasing(value), increasing(low), increasing(high)};
  }
};

/// With Wilson's interval.
Estimate proportion(int hits, int trials);

/// The mean over subjects, with Student's interval. One subject keeps their own interval.
Estimate mean_over_subjects(const std::vector<Estimate>& subjects);

/// The mean of one subject's independent estimates, with their errors combined.
Estimate mean_within_subject(const std::vector<Estimate>& parts);

}  // namespace yoke
