// Keys, clicks and focus from the X server, on a connection of their own.
#pragma once

#include <memory>
#include <vector>

#include "runtime/presenter/input_event.hpp"
#include "runtime/presenter/window.hpp"

namespace yoke {

/// Raw XInput2 events carry no auto-repeat, so a key that is held down is reported once. They
/// arrive whichever window has the focus, and those meant for another window are dropped unread.
/// Clicks are the window's own events, which say where the pointer was at that moment.
class XInput {
 public:
  explicit XInput(NativeWindow window);
  ~XInput();
  XInput(const XInput&) = delete;
  XInput& operator=(const XInput&) = delete;

  /// Readable when there are events.
  int descriptor() const;

  /// All that have arrived. Does not block.
  std::vector<InputEvent> read();

 private:
  class Connection;
  std::unique_ptr<Connection> connection_;
};

}  // namespace yoke
