#include <fcntl.h>
#include <linux/input.h>
#include <unistd.h>

#include <array>

#include "runtime/presenter/display_check.hpp"
#include "runtime/presenter/evdev.hpp"
#include "runtime/presenter/window.hpp"
#include "tests/check.hpp"

namespace yoke {
namespace {

constexpr Seconds kFrame{1 / 59.94};

/// A flip on refresh `count` that happened between `from` and `to` frames after it.
Flip flip_on(int count, double from = 0, double to = 0) {
  const Instant refresh = Instant{Seconds{100}} + kFrame * count;
  return {count, refresh, refresh + kFrame * from, refresh + kFrame * to};
}

TEST_CASE("A duration is right only if it is certain to round to its frames", "[unit]") {
  CHECK(lasted(flip_on(0), flip_on(6), Frames{6}, kFrame));
  CHECK_FALSE(lasted(flip_on(0), flip_on(5), Frames{6}, kFrame));
  CHECK_FALSE(lasted(flip_on(0), flip_on(7), Frames{6}, kFrame));
  CHECK_FALSE(
      lasted(flip_on(0, 0.6, 0.6), flip_on(1), Frames{1}, kFrame));  // Late within its refresh.
  CHECK_FALSE(
      lasted(flip_on(0, 0, 0.7), flip_on(3, 0.7, 0.7), Frames{3}, kFrame));  // It may have been.
  CHECK(frames_between(flip_on(0), flip_on(1, 2, 2), kFrame) == Frames{3});
  CHECK(lasted(flip_on(0), flip_on(3600), Frames{3600}, Seconds{1 / 60.0}));
}

TEST_CASE("A driver's stamp is believed only if it can be true", "[unit]") {
  const Instant asked{Seconds{10}};
  const Instant returned{Seconds{10.016}};
  CHECK(reported_flip(1, 10'015'000, asked, returned).earliest == Instant{Seconds{10.015}});
  for (const std::int64_t stamp : {0L, 9'999'000L, 11'000'000L}) {
    const Flip flip = reported_flip(1, stamp, asked, returned);
    CHECK(flip.earliest == asked);
    CHECK(flip.time == returned);
  }
}

TEST_CASE("A display is measured, and each fault is named with its remedy", "[unit]") {
  const auto check = [](int step, double wobble, double nominal, bool compositor = false) {
    DisplayEvidence evidence{.nominal = Hertz{nominal}, .compositor = compositor};
    for (int i = 0; i < 60; ++i) {
      evidence.flips.push_back(flip_on(i * step, i % 2 * wobble, i % 2 * wobble));
    }
    return check_display(evidence);
  };
  CHECK(check(1, 0.005, 60).faults.empty());
  CHECK(check(1, 0.005, 60).refresh.value == Approx(59.94));
  CHECK(check(1, 0, 30).faults.at(0).message == Mentions{"Turn on vertical sync"});
  CHECK(check(2, 0, 60).faults.at(0).message == Mentions{"half rate: 30.0 frames"});
  CHECK(check(1, 0.05, 60).faults.at(0).message == Mentions{"variable refresh"});
  CHECK(check(1, 0, 60, true).faults.at(0).message == Mentions{"Turn off compositing"});
}

TEST_CASE("A swap that is timed late adds no refresh to the count", "[unit]") {
  const double late = GENERATE(0.0, 0.3, 0.6, 0.9, 1.2, 1.7);
  // The swap after it finishes on the next refresh.
  const Frames first = refreshes_taken(kFrame * (1 + late), kFrame, Frames{1});
  const Frames second = refreshes_taken(kFrame * (std::floor(late) + 1 - late), kFrame, first);
  CHECK(first.value + second.value == 2 + static_cast<int>(late));
}

TEST_CASE("A monitor is chosen by number or name, and never guessed", "[unit]") {
  const std::vector<Monitor> two{{"DP-2 27\"", 2560, 1440}, {"HDMI-1 24\"", 1920, 1080}};
  CHECK(choose_monitor(two, "1") == 0);
  CHECK(choose_monitor(two, "HDMI") == 1);
  CHECK(choose_monitor({two[1]}, "") == 0);
  CHECK(refusal([&] { choose_monitor(two, ""); }) == Mentions{"monitor = 2   # HDMI-1"});
  CHECK(refusal([&] { choose_monitor(two, "4"); }) == Mentions{"does not name one monitor"});
}

TEST_CASE("The kernel's time is taken for the matching press, and for no other", "[unit]") {
  std::array<int, 2> ends{};
  REQUIRE(pipe2(ends.data(), O_NONBLOCK) == 0);
  KernelPresses presses({ends[0]});
  const auto send = [&](int microseconds, std::uint16_t code, int value) {
    const input_event event{{50, microseconds}, EV_KEY, code, value};
    REQUIRE(write(ends[1], &event, sizeof event) == sizeof event);
  };
  send(100'000, KEY_D, 1);  // Long ago.
  send(499'000, KEY_D, 2);  // An auto-repeat.
  send(499'100, KEY_H, 1);
  send(499'250, KEY_D, 1);
  const Instant reported{Seconds{50.5}};
  CHECK((reported - presses.time_of(KEY_D, reported).value()).count() == Approx(0.00075));
  CHECK_FALSE(presses.time_of(KEY_D, reported));
  close(ends[1]);
}

}  // namespace
}  // namespace yoke
