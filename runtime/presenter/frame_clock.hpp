// The ways of swapping buffers on a chosen refresh and learning when it happened.
#pragma once

#include <memory>
#include <optional>
#include <string_view>

#include "runtime/presenter/flip.hpp"
#include "runtime/presenter/window.hpp"

namespace yoke {

/// Made and used on the frame thread, with the window's GL context current.
class FrameClock {
 public:
  virtual ~FrameClock() = default;

  /// As stored with a run.
  virtual std::string_view name() const = 0;

  /// Shows the back buffer on refresh `target`; on the next one if that has passed or none is
  /// given. Blocks until it is on the screen.
  virtual Flip flip(std::optional<std::int64_t> target, Seconds period) = 0;
};

// Each of the first three is empty where the system does not offer it.

/// The driver schedules and stamps each swap (GLX_OML_sync_control).
std::unique_ptr<FrameClock> oml_clock(NativeWindow window);

/// A synchronised swap, timed by the X server's record of the refresh (X Present).
std::unique_ptr<FrameClock> present_clock(NativeWindow window);

/// For a screen with no vertical sync: swaps on the X server's ticks, and stamps the swap's end.
std::unique_ptr<FrameClock> paced_clock(NativeWindow window);

/// A synchronised swap, stamped when it has finished.
std::unique_ptr<FrameClock> swap_clock(NativeWindow window);

/// Swaps, and returns once the back buffer can be drawn to again.
void swap_and_finish(NativeWindow window);

/// Swaps, and returns once the X server has taken the picture.
void swap_and_sync(NativeWindow window);

}  // namespace yoke
