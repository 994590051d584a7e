// The X Present extension's events for one window, on a connection of their own.
#pragma once

#include <memory>
#include <optional>

#include "runtime/presenter/window.hpp"

struct xcb_connection_t;

namespace yoke {

struct Tick {
  std::int64_t count = 0;
  std::int64_t microseconds = 0;
};

/// For one thread at a time. Throws if the window or the server has gone.
class PresentEvents {
 public:
  explicit PresentEvents(NativeWindow window);

  bool available() const { return opcode_ != 0; }

  /// Asks for a tick on refresh `count`. One that has passed comes at once, as the latest refresh.
  void request(std::int64_t count);

  /// Asks for a tick on the next refresh.
  void request_next();

  /// Waits for a tick that was asked for.
  Tick receive();

  /// Whether any swap since construction put the window's own buffer on the screen, as a driver
  /// does only when no compositor is in the way.
  bool saw_page_flip();

 private:
  void notify(std::int64_t count, std::int64_t divisor);

  std::unique_ptr<xcb_connection_t, void (*)(xcb_connection_t*)> connection_;
  std::uint32_t window_;
  std::uint8_t opcode_ = 0;
  std::uint32_t serial_ = 0x596F0000;  ///< Far from those of the GL driver's own requests.
  bool page_flip_ = false;
};

}  // namespace yoke
