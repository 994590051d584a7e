// From a photometer's readings of a screen to the curves that encode for it.
#pragma once

#include <map>

#include "stimuli/encoding.hpp"

namespace yoke {

/// The luminance at some of the 256 levels, in cd/m2.
using Ramp = std::map<int, double>;

struct Photometry {
  Ramp grey;
  std::array<Ramp, 3> primaries;  ///< Each alone. They may all be empty.

  double black() const { return grey.at(0); }
  double white() const { return grey.at(kTopLevel); }
};

/// The names of the grey ramp and the primaries' in files.
inline constexpr std::array<std::string_view, 4> kRampNames{"grey", "red", "green", "blue"};
Ramp& ramp_at(Photometry& readings, std::size_t index);

/// Whether a reading is so far under that of a lower level that one of them must be a slip.
bool falls(double lower_cd_m2, double higher_cd_m2);

/// Refuses readings that are too few, or that fall. `where` starts the error.
void require_usable(const Photometry& readings, std::string_view where);

/// The power that best fits the ramp between its ends.
double fitted_gamma(const Ramp& ramp);

/// A light of 1 is `white_cd_m2`, and every other is in proportion, down to the screen's black.
ToneCurves tone_curves(const Photometry& readings, double white_cd_m2);

/// How far a reading was from what was expected, as a share of that.
struct ReadingError {
  double at = 0;  ///< The level, or the light.
  double error = 0;
};

/// The worst of the greys over 5% of white, when each in turn is foretold from the others.
ReadingError worst_left_out(const Ramp& grey);

}  // namespace yoke
