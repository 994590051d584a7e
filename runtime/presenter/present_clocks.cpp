#include "runtime/presenter/frame_clock.hpp"
#include "runtime/presenter/present_events.hpp"

namespace yoke {
namespace {

class PresentClock : public FrameClock {
 public:
  explicit PresentClock(NativeWindow window) : window_(window), events_(window) {}

  std::string_view name() const override { return "x_present"; }

  /// A server with no monitor's clock makes one up, and stamps each question with its own time.
  bool follows_a_monitor() {
    if (!events_.available()) return false;
    const Tick first = refresh(0);
    const Tick second = refresh(0);
    const Tick third = refresh(0);
    return is_recent(first.microseconds) &&
           (first.microseconds == second.microseconds || second.microseconds == third.microseconds);
  }

  Flip flip(std::optional<std::int64_t> target, Seconds period) override {
    if (target) refresh(*target - 1);
    const Instant asked = now();
    swap_and_finish(window_);
    const Instant returned = now();
    const Tick tick = refresh(0);
    const Flip flip = reported_flip(tick.count, tick.microseconds, asked, returned);
    return allowing_for_delay(flip, asked, flip.refresh, period);
  }

 private:
  Tick refresh(std::int64_t count) {
    events_.request(count);
    return events_.receive();
  }

  NativeWindow window_;
  PresentEvents events_;
};

/// The server rounds the time to the nearest refresh, so a tick asked for in the last half frame
/// before it comes at once, too early. The next tick is therefore always asked for in advance.
class PacedClock : public FrameClock {
 public:
  explicit PacedClock(NativeWindow window) : window_(window), events_(window) {
    if (available()) events_.request_next();
  }

  std::string_view name() const override { return "x_present_paced"; }
  bool available() const { return events_.available(); }

  Flip flip(std::optional<std::int64_t> target, Seconds period) override {
    Tick tick = events_.receive();
    const double age = (now() - from_microseconds(tick.microseconds)) / period;
    const double ahead = static_cast<double>(target.value_or(0) - tick.count);
    if (ahead > 0 || age > 0.3) {
      ahead - age > 0.55 ? events_.request(*target) : events_.request_next();
      tick = events_.receive();
    }
    events_.request(tick.count + 1);
    const Instant earliest = now();
    swap_and_sync(window_);
    return {tick.count, from_microseconds(tick.microseconds), earliest, now()};
  }

 private:
  NativeWindow window_;
  PresentEvents events_;
};

}  // namespace

std::unique_ptr<FrameClock> present_clock(NativeWindow window) {
  auto clock = std::make_unique<PresentClock>(window);
  if (!clock->follows_a_monitor()) return {};
  return clock;
}

std::unique_ptr<FrameClock> paced_clock(NativeWindow window) {
  auto clock = std::make_unique<PacedClock>(window);
  if (!clock->available()) return {};
  return clock;
}

}  // namespace yoke
