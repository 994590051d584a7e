// Presses keys and buttons through XTEST, and plays the part of other programs on the desktop.
#pragma once

#include "stimuli/units.hpp"
#include "tests/rig/connection.hpp"

namespace yoke::rig {

/// Keys are named by their place on a US keyboard: a lower-case letter, a digit, one of .=; or one
/// of these.
inline constexpr char kSpace = ' ';
inline constexpr char kEscape = '\x1B';
inline constexpr char kBackspace = '\b';
inline constexpr char kReturn = '\n';
inline constexpr char kAltGr = '\x0E';
inline constexpr char kUp = '\x10';
inline constexpr char kShift = '\x0F';

class Robot {
 public:
  explicit Robot(const std::string& display) : x_(display) {}

  /// Each returns the moment at which the press was sent.
  Instant hold(char key);
  Instant tap(char key);
  void release(char key);
  void move(int x, int y);
  void press(int x, int y);
  void let_go();
  void click(int x, int y);

  /// The light comes before the server tells Yoke of the swap, and an answer in between would be an
  /// anticipation. No person is so quick, and after this the robot is not either.
  void take_in_the_light();

  void steal_focus();
  void return_focus();

  /// As a notification does, without taking the focus.
  void cover_part_of_screen();

  /// As a window manager does when its close button is pressed.
  void close_focused_window();
  void destroy_focused_window();
  void pose_as_compositor();

 private:
  void send(int type, int detail, int x = 0, int y = 0);
  xcb_window_t make_window(int window_class = XCB_WINDOW_CLASS_INPUT_ONLY);
  xcb_atom_t atom(std::string_view name);

  Connection x_;
  xcb_window_t robbed_ = 0;
};

}  // namespace yoke::rig
