// When a picture reached the screen, and what two such moments say about a duration.
#pragma once

#include <cstdint>

#include "stimuli/units.hpp"

namespace yoke {

/// The picture appeared between `earliest` and `time`. They are equal where a driver stamps it.
struct Flip {
  std::int64_t count = 0;  ///< The refresh that it belongs to.
  Instant refresh;         ///< When that refresh began, by the frame clock.
  Instant earliest;
  Instant time;
};

/// A driver's report of a swap that was asked for at `asked` and returned at `returned`. A stamp
/// that cannot be true is replaced by those bounds.
Flip reported_flip(std::int64_t count, std::int64_t microseconds, Instant asked, Instant returned);

/// For a flip that was timed only after its swap had finished. The thread may have been held up,
/// so the picture may have appeared on any refresh since `asked`. `refresh` is any one's time.
Flip allowing_for_delay(Flip flip, Instant asked, Instant refresh, Seconds period);

/// How many refreshes a synchronised swap took, where only its time is known. At least one, unless
/// the swap before was counted as several: that one may have been timed late, and taken this one's.
Frames refreshes_taken(Seconds interval, Seconds period, Frames swap_before);

/// Whether a driver's stamp of a recent refresh is on CLOCK_MONOTONIC.
bool is_recent(std::int64_t microseconds);

Instant from_microseconds(std::int64_t microseconds);

/// The nearest whole number of frames between two flips.
Frames frames_between(const Flip& from, const Flip& to, Seconds period);

/// Whether it is certain that the time between two flips rounds to `planned`.
bool lasted(const Flip& from, const Flip& to, Frames planned, Seconds period);

}  // namespace yoke
