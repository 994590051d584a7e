#include "runtime/devices/devices.hpp"

#include <SDL.h>

#include "runtime/presenter/eyes.hpp"
#include "runtime/presenter/rig.hpp"
#include "tests/check.hpp"
#include "tests/rig/stand_ins.hpp"

namespace yoke::rig {
namespace {

using Speaks = SerialStandIn::Speaks;

DeviceSettings settings_of(const std::string& tables) {
  return parse_rig(fmt::format("width_cm = 40\ndistance_cm = 40\n{}", tables), "rig.toml").devices;
}

struct Bench {
  explicit Bench(const std::string& tables) : devices(settings_of(tables), wakeup) {}

  /// The keys that have come, once there are `count` presses.
  std::string keys(std::size_t count) {
    presses.clear();
    eventually([&] {
      for (Press& press : devices.take_presses()) presses.push_back(std::move(press));
      return presses.size() >= count;
    });
    std::string text;
    for (const Press& press : presses) text += press.key.empty() ? "?" : press.key;
    return text;
  }

  bool becomes(bool faulty) const {
    return eventually([&] { return devices.fault().has_value() == faulty; });
  }

  Wakeup wakeup;
  Devices devices;
  std::vector<Press> presses;
};

std::string box_at(const Folder& folder, std::string_view more = "") {
  return fmt::format("[box]\nport = '{}'\n{}\n", (folder / "port").string(), more);
}

TEST_CASE("A box of plain bytes gives its own keys, and nothing from before the run", "[unit]") {
  const Folder folder;
  std::optional<SerialStandIn> box(folder / "port");
  box->send("2");
  sleep_ms(50);
  Bench bench(box_at(folder, "buttons = { 49 = 'f', 50 = 'J', 200 = 'space' }"));
  box->send("1\xFF\r2\xC8");
  CHECK(bench.keys(5) == "f??jspace");

  box.reset();
  REQUIRE(bench.becomes(true));
  box.emplace(folder / "port");
  REQUIRE(bench.becomes(false));
  CHECK(bench.devices.take_loss().value() == Mentions{"the response box"});
  CHECK(!bench.devices.take_loss());
  box->send("1");
  CHECK(bench.keys(1) == "f");
}

TEST_CASE("An XID box is understood through split, garbled and late packets", "[unit]") {
  const Folder folder;
  const SerialStandIn box(folder / "port", Speaks::xid);
  Bench bench(box_at(folder, "protocol = 'xid'"));
  for (const char byte : box.packet(3, true) + box.packet(3, false)) {
    box.send({&byte, 1});
    sleep_ms(1);
  }
  CHECK(bench.keys(1) == "3");
  box.send(fmt::format("\xFF_xk\x1C{}{}", box.packet(1, true, now(), 3), box.packet(8, true)));
  CHECK(bench.keys(1) == "8");
  box.send(box.packet(5, true).substr(0, 4));
  sleep_ms(500);
  const Instant first = now();
  box.send(box.packet(2, true, first));
  CHECK(bench.keys(1) == "2");
  const Milliseconds usual = bench.presses.at(0).time - first;

  const Instant pressed = now();
  sleep_ms(100);
  box.send(box.packet(4, true, pressed));
  CHECK(bench.keys(1) == "4");
  CHECK(Milliseconds(bench.presses.at(0).time - pressed).count() ==
        Approx(usual.count()).margin(2));
}

TEST_CASE("Every device that is missing or mute is named at the start", "[unit]") {
  const Folder folder;
  const SerialStandIn mute(folder / "port");
  GazeStandIn tracker;
  tracker.behave({.silent = true});
  const int closed = UdpStandIn().port();
  try {
    Bench bench(
        fmt::format("{}{}[pad]\nname = 'Acme'\n[markers]\nserial = '{}'\nudp = '127.0.0.1:{}'",
                    box_at(folder, "protocol = 'xid'"), tracker.rig_lines(),
                    (folder / "none").string(), closed));
    FAIL("nothing was missed");
  } catch (const std::runtime_error& error) {
    for (const char* part : {"port) does not answer", "(Acme) is not plugged in", "the eye tracker",
                             "none) cannot be opened", "is not listening"}) {
      CHECK(error.what() == Mentions{part});
    }
  }
}

TEST_CASE("A game pad's buttons are keys, and it may be unplugged", "[unit]") {
  REQUIRE(SDL_InitSubSystem(SDL_INIT_JOYSTICK) == 0);
  const auto plug = [] { return SDL_JoystickAttachVirtual(SDL_JOYSTICK_TYPE_UNKNOWN, 0, 4, 0); };
  const auto push = [](int index, int button) {
    SDL_Joystick* pad = SDL_JoystickOpen(index);
    SDL_JoystickSetVirtualButton(pad, button, 1);
    SDL_JoystickClose(pad);
  };
  int index = plug();
  {
    Bench bench("[pad]\nname = 'Virtual'\nbuttons = { 0 = 'left', 3 = 'right' }");
    push(index, 3);
    CHECK(bench.keys(1) == "right");
    SDL_JoystickDetachVirtual(index);
    REQUIRE(bench.becomes(true));
    index = plug();
    REQUIRE(bench.becomes(false));
    push(index, 0);
    CHECK(bench.keys(1) == "left");
  }
  SDL_JoystickDetachVirtual(index);
  SDL_QuitSubSystem(SDL_INIT_JOYSTICK);
}

TEST_CASE("A marker is a byte and then a zero, and a datagram; a lost receiver is noticed",
          "[unit]") {
  const Folder folder;
  const SerialStandIn amplifier(folder / "port");
  std::optional<UdpStandIn> receiver(std::in_place);
  const int port = receiver->port();
  Bench bench(fmt::format("[markers]\nserial = '{}'\nudp = '127.0.0.1:{}'",
                          (folder / "port").string(), port));
  // A terminal that was not raw would turn this code into two bytes.
  bench.devices.markers()->send(make_marker(10, 7, "a \"cue\""), Instant{Seconds{12.5}});
  REQUIRE(eventually([&] { return amplifier.received.all().size() == 2; }));
  CHECK(amplifier.received.all()[0].bytes + amplifier.received.all()[1].bytes ==
        std::string{10, 0});
  CHECK(receiver->received.all().back().bytes ==
        R"({"code":10,"event":"a \"cue\"","flip_s":12.5,"trial":7})");

  receiver.reset();
  bench.devices.markers()->send(make_marker(1, 8, "cue"), now());
  REQUIRE(bench.becomes(true));
  receiver.emplace(port);
  CHECK(bench.becomes(false));
}

TEST_CASE("Open Gaze samples survive ragged and late delivery, and silence is a loss", "[unit]") {
  GazeStandIn tracker;
  tracker.behave({.x = 0.25, .y = 0.75, .ragged = true});
  Bench bench(tracker.rig_lines());
  sleep_ms(100);
  tracker.behave({.x = 0.25, .y = 0.75, .holding = true});
  sleep_ms(150);
  tracker.behave({.eye = false});
  const TrackerLog& log = *bench.devices.gaze();
  REQUIRE(eventually([&] { return std::isnan(log.since({}).back().x); }));
  std::vector<TrackerSample> samples = log.since({});
  std::erase_if(samples, [](const TrackerSample& sample) { return std::isnan(sample.x); });
  REQUIRE(samples.size() > 200);
  for (std::size_t i = 1; i < samples.size(); ++i) {
    REQUIRE(std::pair(samples[i].x, samples[i].y) == std::pair(0.25, 0.75));
    REQUIRE(samples[i].time - samples[i - 1].time < Milliseconds{1.1});
  }

  tracker.behave({.silent = true});
  REQUIRE(bench.becomes(true));
  tracker.behave({});
  CHECK(bench.becomes(false));
}

TEST_CASE("A device's clock follows a drift, and a timer that is set back", "[unit]") {
  RemoteClock clock;
  const auto at = [](double s) { return Instant{Seconds{s}}; };
  for (int s = 0; s < 1000; ++s) clock.time_of(Seconds{s * 0.9999}, at(50 + s));
  CHECK(clock.time_of(Seconds{999.9}, at(1050.3)).time_since_epoch().count() ==
        Approx(1050).margin(0.001).epsilon(0));
  CHECK(clock.time_of(Seconds{0}, at(1051)) == at(1051));
  for (int s = 1; s < 1800; ++s) clock.time_of(Seconds{s * 0.9995}, at(1051 + s));
  CHECK(at(2851) - clock.time_of(Seconds{1800 * 0.9995}, at(2851)) < Milliseconds{2});
}

TEST_CASE("A saccade, a blink or a gap is a lapse, and one stray sample is not", "[unit]") {
  // Each letter is 20 ms: at rest, 1.4 and 1.7 degrees out, a blink, and no sample.
  const auto lapse = [](std::string_view story) {
    TrackerLog log;
    for (int i = 0; i < std::ssize(story); ++i) {
      const double out_deg = story[i] == 'n' ? 1.4 : story[i] == 'x' ? 1.7 : 0;
      const double x = story[i] == 'b' ? NAN : 0.5 + std::tan(out_deg * M_PI / 180);
      if (story[i] != ' ') log.add({Instant{Milliseconds(20 * i)}, x, 0.5});
    }
    const Eyes eyes(log, {.radius = Degrees{1.5}}, {800, 600, Centimetres{40}, Centimetres{40}},
                    {0, 0, 800, 600});
    return eyes.lapse({}, Instant{Milliseconds{90}}, Instant{Milliseconds{290}}).value_or("none");
  };
  CHECK(lapse("......nnnn.x..b.....") == "none");
  CHECK(lapse("xxxx...........xxxxx") == "none");
  CHECK(lapse("........xx..........") == "gaze_moved");
  CHECK(lapse("..............xx....") == "gaze_moved");
  CHECK(lapse("...bbb..............") == "blink");
  CHECK(lapse(".......      .......") == "gaze_lost");
  CHECK(lapse("........            ") == "gaze_lost");
  CHECK(lapse("") == "gaze_lost");
}

TEST_CASE("A mistake in a device's settings is refused with its line", "[unit]") {
  const auto [tables, message] = GENERATE(table<std::string, std::string>({
      {"[box]\nport = 'a'\nbuttons = { 1 = 'escape' }", "rig.toml:5"},
      {"[box]\nport = 'a'\nbuttons = { one = 'f' }", "by its number"},
      {"[box]\nport = 'a'\n[markers]\nserial = 'a'", "has that port"},
      {"[markers]\nudp = '127.0.0.1'", "host and port"},
      {"[markers]\nudp = '127.0.0.1:70000'", "host and port"},
      {"[gaze]\nradius_deg = 2", "name a stream"},
      {"[gaze]\nlsl = \"Ann's\"", "apostrophe"},
  }));
  CHECK(refusal([&, &tables = tables] { settings_of(tables); }) == Mentions{message});
}

}  // namespace
}  // namespace yoke::rig
