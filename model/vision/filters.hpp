// Simple cells (oriented filters) and complex cells (local pooling).
#pragma once

#include <vector>

#include "model/vision/retina.hpp"

namespace yoke {

/// One map for each feature, all of one size.
using FeatureMaps = std::vector<Map>;

/// An even Gabor filter with zero mean and unit norm. Lengths are in cells.
Map gabor_filter(int size, double wavelength, double sigma, Degrees orientation);

/// The size of the filter's response wherever it lies wholly on the map.
Map rectified_response(const Map& map, const Map& filter);

/// The maximum over each square of `size` cells, every `stride` cells.
Map max_pool(const Map& map, int size, int stride);

}  // namespace yoke
