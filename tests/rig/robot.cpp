#include "tests/rig/robot.hpp"

#include <xcb/xtest.h>

#include <thread>

namespace yoke::rig {
namespace {

int key_code(char key) {
  // By X key code from 9 on; "~" marks keys that the tests never press.
  constexpr std::string_view kKeyboard =
      "\x1B"
      "1234567890~=\b~qwertyuiop~~\n~asdfghjkl;~~\x0F~zxcvbnm~.~~~~ ";
  if (key == kUp) return 111;
  return key == kAltGr ? 108 : static_cast<int>(9 + kKeyboard.find(key));
}

}  // namespace

void Robot::send(int type, int detail, int x, int y) {
  xcb_test_fake_input(x_, type, detail, XCB_CURRENT_TIME, x_.screen().root,
                      static_cast<std::int16_t>(x), static_cast<std::int16_t>(y), 0);
  x_.sync();
}

Instant Robot::hold(char key) {
  const Instant time = now();
  send(XCB_KEY_PRESS, key_code(key));
  return time;
}

void Robot::release(char key) { send(XCB_KEY_RELEASE, key_code(key)); }

Instant Robot::tap(char key) {
  const Instant time = hold(key);
  release(key);
  return time;
}

void Robot::move(int x, int y) { send(XCB_MOTION_NOTIFY, 0, x, y); }

void Robot::press(int x, int y) {
  move(x, y);
  send(XCB_BUTTON_PRESS, 1);
}

void Robot::let_go() { send(XCB_BUTTON_RELEASE, 1); }

void Robot::click(int x, int y) {
  press(x, y);
  let_go();
}

void Robot::take_in_the_light() {
  x_.sync();
  std::this_thread::sleep_for(Milliseconds{10});
}

xcb_window_t Robot::make_window(int window_class) {
  const xcb_window_t window = xcb_generate_id(x_);
  xcb_create_window(x_, 0, window, x_.screen().root, 100, 0, 40, 40, 0, window_class, 0, 0,
                    nullptr);
  xcb_map_window(x_, window);
  return window;
}

xcb_atom_t Robot::atom(std::string_view name) {
  return owned(xcb_intern_atom_reply(x_, xcb_intern_atom(x_, 0, name.size(), name.data()), nullptr))
      ->atom;
}

void Robot::steal_focus() {
  robbed_ = x_.sync();
  xcb_set_input_focus(x_, XCB_INPUT_FOCUS_NONE, make_window(), XCB_CURRENT_TIME);
  x_.sync();
}

void Robot::return_focus() {
  xcb_set_input_focus(x_, XCB_INPUT_FOCUS_NONE, robbed_, XCB_CURRENT_TIME);
  x_.sync();
}

void Robot::cover_part_of_screen() {
  make_window(XCB_WINDOW_CLASS_INPUT_OUTPUT);
  x_.sync();
}

void Robot::close_focused_window() {
  xcb_client_message_event_t message{XCB_CLIENT_MESSAGE, 32, 0, x_.sync(), atom("WM_PROTOCOLS")};
  message.data.data32[0] = atom("WM_DELETE_WINDOW");
  xcb_send_event(x_, 0, message.window, 0, reinterpret_cast<const char*>(&message));
  x_.sync();
}

void Robot::destroy_focused_window() {
  xcb_destroy_window(x_, x_.sync());
  x_.sync();
}

void Robot::pose_as_compositor() {
  xcb_set_selection_owner(x_, make_window(), atom("_NET_WM_CM_S0"), XCB_CURRENT_TIME);
  x_.sync();
}

}  // namespace yoke::rig
