// A connection to a test's X server. XCB's, unlike Xlib's, outlives the server quietly.
#pragma once

#include <xcb/xcb.h>

#include <cstdlib>
#include <memory>
#include <stdexcept>
#include <string>

namespace yoke::rig {

/// Takes ownership of an XCB reply or event.
template <typename T>
std::unique_ptr<T, void (*)(void*)> owned(T* reply) {
  return {reply, std::free};
}

class Connection {
 public:
  explicit Connection(const std::string& display)
      : connection_(xcb_connect(display.c_str(), nullptr), xcb_disconnect) {
    if (xcb_connection_has_error(*this) != 0) throw std::runtime_error("cannot open " + display);
    screen_ = *xcb_setup_roots_iterator(xcb_get_setup(*this)).data;
  }

  operator xcb_connection_t*() const { return connection_.get(); }
  const xcb_screen_t& screen() const { return screen_; }

  /// Returns, once the server has done all that was asked, the window with the focus.
  xcb_window_t sync() const {
    const auto reply = owned(xcb_get_input_focus_reply(*this, xcb_get_input_focus(*this), nullptr));
    return reply ? reply->focus : 0;
  }

 private:
  std::unique_ptr<xcb_connection_t, void (*)(xcb_connection_t*)> connection_;
  xcb_screen_t screen_{};
};

}  // namespace yoke::rig
