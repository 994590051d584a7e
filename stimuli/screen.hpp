// The geometry of a flat screen seen from straight in front of its centre.
#pragma once

#include <string>

#include "stimuli/units.hpp"

namespace yoke {

/// Pixels are square. Eccentricity E lies distance * tan(E) from the centre.
struct Screen {
  int width_px = 0;
  int height_px = 0;
  Centimetres width;
  Centimetres distance;
  Hertz refresh;

  /// Points beyond 85 degrees are held there, far off any screen.
  PixelPoint to_pixels(Point point) const;
  Point to_degrees(PixelPoint point) const;

  /// At the centre, where it is least.
  double pixels_per_degree() const;

  Seconds duration(Frames frames) const { return Seconds{frames.value / refresh.value}; }

  /// The nearest whole number of frames.
  Frames frames(Seconds time) const {
    return Frames{static_cast<int>(std::lround(time.count() * refresh.value))};
  }
};

/// "1920 x 1080 px, 53 cm wide at 57 cm, 60 Hz"
std::string describe(const Screen& screen);

}  // namespace yoke
