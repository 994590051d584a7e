// How much of each pixel a figure covers.
#pragma once

#include <vector>

#include "stimuli/picture.hpp"
#include "stimuli/units.hpp"

namespace yoke {

/// Coverage from 0 to 1, in rows from the top.
struct Mask {
  Rect rect;
  std::vector<float> coverage;
};

using PixelOutline = std::vector<PixelPoint>;

/// The smallest rectangle of whole pixels round the outlines.
Rect bounds(const std::vector<PixelOutline>& outlines);

/// The exact area of the polygons in each pixel of `clip`. Outlines must not cross.
Mask exact_coverage(const std::vector<PixelOutline>& outlines, Rect clip);

}  // namespace yoke
