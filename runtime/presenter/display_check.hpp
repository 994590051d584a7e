// Whether a display can be trusted with timed stimuli.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "runtime/presenter/flip.hpp"

namespace yoke {

/// What was seen while swapping as fast as the display would go.
struct DisplayEvidence {
  std::vector<Flip> flips;
  std::optional<Hertz> nominal;
  bool paced = false;       ///< On the X server's ticks, with no monitor to synchronise to.
  bool compositor = false;  ///< One is running, and the swaps were not page flips.
  bool wayland = false;
};

struct DisplayFault {
  enum class Kind { no_vsync, half_rate, compositor, unsteady };

  Kind kind;
  std::string message;  ///< With its remedy.
};

struct DisplayCheck {
  Hertz refresh;
  Milliseconds interval{};  ///< The median between flips.
  Milliseconds jitter{};    ///< Their SD.
  std::vector<DisplayFault> faults;

  bool has(DisplayFault::Kind kind) const;
};

/// Needs at least ten flips.
DisplayCheck check_display(const DisplayEvidence& evidence);

}  // namespace yoke
