// A progress bar on standard error.
#pragma once

#include <cstdint>

#include "stimuli/units.hpp"

namespace yoke {

/// Redraws one line on a terminal. In a log it adds a line for each tenth of the work.
class ProgressBar {
 public:
  void operator()(std::int64_t done, std::int64_t total);

 private:
  Instant start_ = now();
  std::int64_t tenths_ = 0;
};

}  // namespace yoke
