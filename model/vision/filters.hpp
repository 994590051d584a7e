// Simple cells (oriented filters) and complex cells (local pooling).
#pragma once

#include <functional>
#include <vector>

#include "model/vision/retina.hpp"
#include "stimuli/lanes.hpp"

namespace yoke {

/// One map for each feature, all of one size.
using FeatureMaps = std::vector<Map>;

/// The bars of a filter are upright, then turned clockwise by 45 degrees a step.
constexpr int kOrientations = 4;

/// An even Gabor filter with zero mean and unit norm. Lengths are in cells.
struct GaborFilter {
  int size = 0;  ///< Odd.
  double wavelength = 0;
  double sigma = 0;
  double aspect = 1;   ///< The envelope's width across the bars over its length along them.
  bool round = false;  ///< Cut to a circle and not to a square.
};

/// Some Gabor filters, each at every orientation.
///
/// The four orientations are mirror images of themselves or of each other. So each set of eight
/// cells that the mirrors exchange is summed first, once for all sizes, and weighed as one.
class FilterBank {
 public:
  explicit FilterBank(const std::vector<GaborFilter>& gabors);

  /// Row `kOrientations * gabor + orientation` holds the size of that filter's responses.
  using Responses = Eigen::Ref<Map>;

  /// Calls `take` with each row of the places where the largest filter lies wholly on the map.
  void scan(const Map& map, const std::function<void(int row, Responses)>& take,
            Instructions instructions = best_instructions()) const;

  /// From the centre of the largest filter to its edge.
  int reach() const { return reach_; }

 private:
  struct Offset {
    int far, near;
  };
  /// The first two filters are `upright + or - across`, and the others `oblique + or - twist`.
  struct Weights {
    float upright, across, oblique, twist;
  };

  template <typename Lanes>
  void respond_along(const Map& map, int row, Map& responses) const;

  int reach_ = 0;
  std::vector<Offset> offsets_;                ///< One of each set of eight, from the centre out.
  std::vector<std::vector<Weights>> weights_;  ///< By filter, for as many offsets as it reaches.
};

/// The maximum over each square of `size` cells, every `stride` cells, at each orientation.
class MaxPool {
 public:
  MaxPool(int rows, int columns, int size, int stride);

  /// Takes one row's responses to one Gabor, or to several to pool over those too.
  void add(int row, const Eigen::Ref<const Map>& responses);

  FeatureMaps pooled() const;

 private:
  int size_;
  int stride_;
  FeatureMaps strips_;  ///< Pooled down the columns only.
};

}  // namespace yoke
