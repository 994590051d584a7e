#include "runtime/presenter/flip.hpp"

#include <algorithm>

namespace yoke {
namespace {

/// Over a long event, a small error in the measured period would add up to a frame. So the
/// event's own refreshes give the period, as far as they agree with the measured one.
Seconds period_between(const Flip& from, const Flip& to, Seconds period) {
  constexpr double kTolerance = 0.003;
  if (to.count <= from.count) return period;
  return std::clamp<Seconds>(
      (to.refresh - from.refresh) / static_cast<double>(to.count - from.count),
      period * (1 - kTolerance), period * (1 + kTolerance));
}

}  // namespace

Instant from_microseconds(std::int64_t microseconds) {
  return Instant{std::chrono::microseconds(microseconds)};
}

bool is_recent(std::int64_t microseconds) {
  return std::chrono::abs(now() - from_microseconds(microseconds)) < Seconds{1};
}

Flip reported_flip(std::int64_t count, std::int64_t microseconds, Instant asked, Instant returned) {
  // Drivers stamp the start of scan-out, which follows their report by up to a blanking interval.
  constexpr Milliseconds kBlanking{2};
  const Instant stamp = from_microseconds(microseconds);
  if (stamp < asked || stamp > returned + kBlanking) return {count, returned, asked, returned};
  return {count, stamp, stamp, stamp};
}

Flip allowing_for_delay(Flip flip, Instant asked, Instant refresh, Seconds period) {
  flip.earliest = std::min(flip.earliest, refresh + period * std::ceil((asked - refresh) / period));
  return flip;
}

Frames refreshes_taken(Seconds interval, Seconds period, Frames swap_before) {
  return Frames{
      std::max(swap_before.value > 1 ? 0 : 1, static_cast<int>(std::lround(interval / period)))};
}

Frames frames_between(const Flip& from, const Flip& to, Seconds period) {
  return Frames{
      static_cast<int>(std::lround((to.time - from.time) / period_between(from, to, period)))};
}

bool lasted(const Flip& from, const Flip& to, Frames planned, Seconds period) {
  const Seconds frame = period_between(from, to, period);
  return (to.earliest - from.time) / frame > planned.value - 0.5 &&
         (to.time - from.earliest) / frame < planned.value + 0.5;
}

}  // namespace yoke
