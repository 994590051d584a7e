#include "runtime/devices/device_settings.hpp"

#include <algorithm>
#include <cctype>
#include <charconv>

#include "paradigms/question.hpp"
#include "runtime/devices/authority.hpp"
#include "stimuli/error.hpp"
#include "stimuli/unicode.hpp"

namespace yoke {
namespace {

constexpr int kOpenGazePort = 4242;

std::optional<int> whole_number(std::string_view text, int highest) {
  int number = 0;
  const auto [end, error] = std::from_chars(text.begin(), text.end(), number);
  if (error != std::errc{} || end != text.end() || number < 0 || number > highest) return {};
  return number;
}

SerialPort read_port(const Settings& table, std::string_view name) {
  return {table.text(name), table.whole("baud", {50, 4e6}, 115200)};
}

std::optional<Address> read_address(const Settings& table, std::string_view name, int usual_port) {
  if (!table.has(name)) return {};
  auto address = Address::parse(table.text(name), usual_port);
  if (!address || address->port == 0) table.refuse(name, "give a host and port: \"10.0.0.2:4242\"");
  return address;
}

std::string read_stream_name(const Settings& table) {
  std::string name = table.text("lsl", "");
  // It goes into an XPath query, which has no escapes.
  if (table.has("lsl") && (name.empty() || name.contains('\''))) {
    table.refuse("lsl", "give the stream's name, which can hold no apostrophe");
  }
  return name;
}

ButtonKeys read_buttons(const Settings& table) {
  ButtonKeys buttons;
  for (const std::string& name : table.names()) {
    const auto number = whole_number(name, 255);
    if (!number) table.refuse(name, "name a button by its number, which `yoke rig devices` shows");
    buttons[*number] = read_key(table, name);
  }
  return buttons;
}

BoxSettings read_serial_input(const Settings& table) {
  return {read_port(table, "port"), table.choice("protocol", {"bytes", "xid"}) == "xid"};
}

BoxSettings read_box(const Settings& table) {
  table.allow({"port", "baud", "protocol", "buttons"});
  BoxSettings box = read_serial_input(table);
  box.buttons = read_buttons(table.table("buttons"));
  if (table.has("buttons")) return box;
  if (box.xid) {
    for (int button = 1; button <= 8; ++button) box.buttons[button] = std::to_string(button);
    return box;
  }
  for (int byte = '!'; byte <= '~'; ++byte) {
    box.buttons[byte] = static_cast<char>(std::tolower(byte));
  }
  box.buttons[' '] = "space";
  return box;
}

MarkerSettings read_markers(const Settings& table) {
  table.allow({"serial", "baud", "pulse_ms", "udp", "lsl"});
  return {table.has("serial") ? std::optional(read_port(table, "serial")) : std::nullopt,
          Milliseconds{table.number("pulse_ms", {0, 1000}, 5)}, read_address(table, "udp", 0),
          read_stream_name(table)};
}

GazeSettings read_gaze(const Settings& table) {
  if (table.has("open_gaze")) {
    table.allow({"open_gaze", "radius_deg"});
  } else {
    table.allow({"open_gaze", "lsl", "x", "y", "confidence", "least_confidence", "units", "origin",
                 "radius_deg"});
    if (!table.has("lsl")) table.refuse("lsl", "name a stream, or give open_gaze = \"HOST\"");
  }
  return {read_address(table, "open_gaze", kOpenGazePort),
          read_stream_name(table),
          table.has("x") ? table.value("x") : Value{1.0},
          table.has("y") ? table.value("y") : Value{2.0},
          table.has("confidence") ? std::optional(table.value("confidence")) : std::nullopt,
          table.number("least_confidence", {}, 0.6),
          table.choice("units", {"fraction", "pixels"}) == "pixels",
          table.choice("origin", {"top-left", "bottom-left"}) == "bottom-left",
          Degrees{table.number("radius_deg", {0.1, 30}, 1.5)}};
}

}  // namespace

std::optional<Address> Address::parse(std::string_view text, int usual_port) {
  if (const auto alone = whole_number(text, 65535)) return Address{"127.0.0.1", *alone};
  std::optional<int> port = usual_port;
  if (const std::size_t colon = text.rfind(':');
      colon != std::string_view::npos && !text.ends_with(']')) {
    port = whole_number(text.substr(colon + 1), 65535);
    text = text.substr(0, colon);
  }
  const bool bracketed = text.starts_with('[') && text.ends_with(']');
  if (bracketed) text = text.substr(1, text.size() - 2);
  if (!port || text.empty() || text.find_first_of(bracketed ? "/ " : "/ :") != std::string::npos) {
    return {};
  }
  return Address{std::string(text), *port};
}

std::string Address::text() const { return authority(host, port); }

bool DeviceSettings::has_key(const std::string& key) const {
  const auto among = [&](const ButtonKeys& buttons) {
    return std::ranges::contains(buttons, key, &ButtonKeys::value_type::second);
  };
  return (box && among(box->buttons)) || (pad && among(pad->buttons));
}

DeviceSettings read_devices(const Settings& rig) {
  DeviceSettings devices{.markers = read_markers(rig.table("markers"))};
  if (rig.has("box")) devices.box = read_box(rig.table("box"));
  if (rig.has("pad")) {
    const Settings pad = rig.table("pad");
    pad.allow({"name", "buttons"});
    devices.pad = {pad.text("name", ""), read_buttons(pad.table("buttons"))};
  }
  if (rig.has("gaze")) devices.gaze = read_gaze(rig.table("gaze"));
  const auto& serial = devices.markers.serial;
  if (devices.box && serial && devices.box->port.path == serial->path) {
    rig.table("markers").refuse("serial", "the response box has that port; give another");
  }
  return devices;
}

std::optional<BoxSettings> read_light_sensor(const Settings& rig) {
  if (!rig.has("light_sensor")) return {};
  const Settings table = rig.table("light_sensor");
  table.allow({"port", "baud", "protocol"});
  BoxSettings sensor = read_serial_input(table);
  sensor.any_input = true;
  return sensor;
}

std::string read_key(const Settings& table, std::string_view name) {
  std::string key = case_folded(to_text(table.value(name)));
  if (key.size() == 1) return key;
  return require_known(kNamedKeys, "key (or give one character)", key, table.where(name));
}

}  // namespace yoke
