#include "runtime/presenter/x_input.hpp"

#include <X11/XKBlib.h>
#include <X11/extensions/XInput2.h>
#include <linux/input-event-codes.h>
#include <xkbcommon/xkbcommon.h>

#include <array>
#include <bitset>
#include <boost/algorithm/string/case_conv.hpp>
#include <cmath>
#include <utility>

#include "runtime/presenter/evdev.hpp"

namespace yoke {
namespace {

using Kind = InputEvent::Kind;

/// A character in lower case, or else X's name for the key: "space", "return", "left".
std::string key_name(KeySym symbol) {
  if (symbol == XKB_KEY_KP_Enter) symbol = XKB_KEY_Return;
  std::array<char, 64> text{};
  const auto lower = xkb_keysym_to_lower(static_cast<xkb_keysym_t>(symbol));
  if (const auto character = xkb_keysym_to_utf32(lower); character > ' ' && character != 0x7F) {
    xkb_keysym_to_utf8(lower, text.data(), text.size());
    return text.data();
  }
  xkb_keysym_get_name(lower, text.data(), text.size());
  return boost::to_lower_copy(std::string(text.data()), std::locale::classic());
}

}  // namespace

class XInput::Connection {
 public:
  explicit Connection(Window window)
      : owner_(XOpenDisplay(nullptr), XCloseDisplay), window_(window) {
    int unused = 0;
    int major = 2;
    int minor = 2;
    if (x_ == nullptr ||
        XQueryExtension(x_, "XInputExtension", &opcode_, &unused, &unused) == False ||
        XIQueryVersion(x_, &major, &minor) != Success) {
      throw std::runtime_error("the X server has no XInput 2, which Yoke needs to time responses");
    }
    listen(DefaultRootWindow(x_), {XI_RawKeyPress, XI_RawKeyRelease});
    listen(window_, {XI_ButtonPress});
    XSelectInput(x_, window_,
                 FocusChangeMask | StructureNotifyMask | VisibilityChangeMask | ExposureMask);

    XkbQueryExtension(x_, &unused, &xkb_event_, &unused, nullptr, nullptr);
    XkbSelectEventDetails(x_, XkbUseCoreKbd, XkbStateNotify, XkbModifierStateMask,
                          XkbModifierStateMask);
    XkbStateRec state{};
    XkbGetState(x_, XkbUseCoreKbd, &state);
    modifiers_ = state.mods;

    std::array<char, 32> down{};
    XQueryKeymap(x_, down.data());
    for (std::size_t code = 0; code < held_.size(); ++code) {
      held_[code] = (down[code / 8] >> code % 8 & 1) != 0;
    }
    Window focus = None;
    XGetInputFocus(x_, &focus, &unused);
    focused_ = focus == window_ || focus == PointerRoot;
    if (!focused_) events_.push_back({Kind::focus_lost, now()});
  }

  int descriptor() const { return ConnectionNumber(x_); }

  std::vector<InputEvent> read() {
    for (Instant arrived = now(); XPending(x_) > 0; arrived = now()) {
      XEvent event{};
      XNextEvent(x_, &event);
      if (event.type == DestroyNotify) events_.push_back({Kind::window_gone, arrived});
      if (event.type == Expose && event.xexpose.count == 0) {
        events_.push_back({Kind::exposed, arrived});
      }
      if (event.type == VisibilityNotify) {
        const bool clear = event.xvisibility.state == VisibilityUnobscured;
        events_.push_back({clear ? Kind::uncovered : Kind::covered, arrived});
      }
      if ((event.type == FocusIn || event.type == FocusOut) &&
          event.xfocus.detail != NotifyInferior) {
        focused_ = event.type == FocusIn;
        focus_changed_ = arrived;
        events_.push_back({focused_ ? Kind::focus_gained : Kind::focus_lost, arrived});
      }
      // These come in order with the presses; asking afterwards could miss a brief Shift.
      const auto& keyboard = reinterpret_cast<const XkbStateNotifyEvent&>(event);
      if (event.type == xkb_event_ && keyboard.xkb_type == XkbStateNotify) {
        modifiers_ = keyboard.mods;
      }
      if (event.type == GenericEvent && event.xcookie.extension == opcode_ &&
          XGetEventData(x_, &event.xcookie) != False) {
        const int type = event.xcookie.evtype;
        if (type == XI_ButtonPress) {
          on_button(*static_cast<const XIDeviceEvent*>(event.xcookie.data), arrived);
        } else if (type == XI_RawKeyPress || type == XI_RawKeyRelease) {
          on_raw(*static_cast<const XIRawEvent*>(event.xcookie.data), arrived);
        }
        XFreeEventData(x_, &event.xcookie);
      }
    }
    return std::exchange(events_, {});
  }

 private:
  void listen(Window window, std::initializer_list<int> types) {
    std::array<unsigned char, XIMaskLen(XI_LASTEVENT)> bits{};
    for (const int type : types) XISetMask(bits.data(), type);
    XIEventMask mask{XIAllMasterDevices, bits.size(), bits.data()};
    XISelectEvents(x_, window, &mask, 1);
  }

  void on_raw(const XIRawEvent& raw, Instant arrived) {
    const auto code = static_cast<KeyCode>(raw.detail);
    const bool repeat = held_[code];
    held_[code] = raw.evtype == XI_RawKeyPress;
    if (!held_[code] || repeat || !focused_) return;
    constexpr int kKernelToX = 8;
    on_key(code, stamp(Kind::key, code - kKernelToX, raw.time, arrived));
  }

  /// The kernel's time if there is one; else the event's arrival, unless the server's own stamp,
  /// in whole milliseconds, shows that this thread was kept waiting.
  InputEvent stamp(Kind kind, int kernel_code, Time server_ms, Instant arrived) {
    InputEvent event{kind, arrived, "xinput2"};
    const auto arrived_ms = std::chrono::floor<std::chrono::milliseconds>(arrived);
    const auto delay =
        static_cast<std::uint32_t>(arrived_ms.time_since_epoch().count() - server_ms);
    if (delay > 2 && delay < 600'000) {
      event = {kind, arrived_ms - Milliseconds{delay - 0.5}, "x_server"};
    }
    if (const auto time = kernel_.time_of(kernel_code, event.time)) event = {kind, *time, "evdev"};
    return event;
  }

  /// The layout is fetched for each press, after it is stamped, so a change of layout is followed.
  void on_key(KeyCode code, InputEvent event) {
    XkbStateRec state{};
    XkbGetState(x_, XkbUseCoreKbd, &state);
    XkbDescPtr layout = XkbGetMap(x_, XkbKeyTypesMask | XkbKeySymsMask, XkbUseCoreKbd);
    const auto meaning = [&](unsigned modifiers) {
      KeySym symbol = NoSymbol;
      XkbTranslateKeyCode(layout, code, XkbBuildCoreState(modifiers, state.group), nullptr,
                          &symbol);
      return symbol;
    };
    event.key = key_name(meaning(0));
    event.shifted = key_name(meaning(event.key.starts_with("kp_") ? Mod2Mask : ShiftMask));
    event.symbol = static_cast<std::uint32_t>(meaning(modifiers_));
    XkbFreeKeyboard(layout, 0, True);
    events_.push_back(std::move(event));
  }

  void on_button(const XIDeviceEvent& press, Instant arrived) {
    // The press gave this connection the pointer, which would hide a drag from the window's own.
    XIUngrabDevice(x_, press.deviceid, CurrentTime);
    if (press.detail != Button1 || !focused_) return;
    InputEvent event = stamp(Kind::click, BTN_LEFT, press.time, arrived);
    // A window manager gives the focus and then passes on the click that asked for it.
    if (event.time < focus_changed_ + Milliseconds{10}) return;
    event.place = {Pixels{std::floor(press.event_x)}, Pixels{std::floor(press.event_y)}};
    events_.push_back(std::move(event));
  }

  std::unique_ptr<Display, int (*)(Display*)> owner_;
  Display* x_ = owner_.get();
  Window window_;
  int opcode_ = 0;
  int xkb_event_ = 0;
  unsigned modifiers_ = 0;
  bool focused_ = false;
  Instant focus_changed_;
  std::bitset<256> held_;
  KernelPresses kernel_{open_input_devices()};
  std::vector<InputEvent> events_;
};

XInput::XInput(NativeWindow window) : connection_(std::make_unique<Connection>(window.id)) {}

XInput::~XInput() = default;

int XInput::descriptor() const { return connection_->descriptor(); }

std::vector<InputEvent> XInput::read() { return connection_->read(); }

}  // namespace yoke
