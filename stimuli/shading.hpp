// How solids are lit and sampled.
#pragma once

#include <array>
#include <limits>

namespace yoke {

/// A pixel's sample i lies in row i and this column of an 8 x 8 grid. No two share a row, a column
/// or a diagonal.
inline constexpr std::array kSampleColumns{2, 5, 7, 0, 3, 6, 4, 1};

/// The nearness of a sample that has met nothing.
inline constexpr float kNoSurface = std::numeric_limits<float>::lowest();

/// The share of its light that a surface with this normal sends to the eye. The lamp is above and
/// to the left, and its light wraps round to the far side, so that no part of the outline is lost.
template <typename Real>
Real shade(const Real& right, const Real& up, const Real& nearer) {
  constexpr float kAmbient = 0.06F;
  const Real facing = (1 + (right * -0.28F + up * 0.576F + nearer * 0.768F)) * 0.5F;
  return kAmbient + (1 - kAmbient) * (facing * facing) * (facing * facing);
}

}  // namespace yoke
