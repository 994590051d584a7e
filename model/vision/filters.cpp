#include "model/vision/filters.hpp"

namespace yoke {

Map gabor_filter(int size, double wavelength, double sigma, Degrees orientation) {
  Map window(size, size);
  Map wave(size, size);
  for (int row = 0; row < size; ++row) {
    for (int column = 0; column < size; ++column) {
      const double x = column - (size - 1) / 2.0;
      const double y = row - (size - 1) / 2.0;
      const double across = x * std::cos(radians(orientation)) + y * std::sin(radians(orientation));
      window(row, column) = static_cast<float>(std::exp(-(x * x + y * y) / (2 * sigma * sigma)));
      wave(row, column) = static_cast<float>(std::cos(2 * std::numbers::pi * across / wavelength));
    }
  }
  const Map filter = window * (wave - (window * wave).sum() / window.sum());
  return filter / filter.matrix().norm();
}

Map rectified_response(const Map& map, const Map& filter) {
  // With the map taken as one long row, each tap is a shift of it. Cells whose filter would wrap
  // round the edge are worked out too, and cut off afterwards.
  const Eigen::Index rows = map.rows() - filter.rows() + 1;
  const Eigen::Index columns = map.cols() - filter.cols() + 1;
  const Eigen::Index length = (rows - 1) * map.cols() + columns;
  Map sums = Map::Zero(rows, map.cols());
  Eigen::Map<Eigen::ArrayXf> sum(sums.data(), length);
  for (Eigen::Index y = 0; y < filter.rows(); ++y) {
    for (Eigen::Index x = 0; x < filter.cols(); ++x) {
      sum += filter(y, x) * Eigen::Map<const Eigen::ArrayXf>(&map(y, x), length);
    }
  }
  return sums.leftCols(columns).abs();
}

Map max_pool(const Map& map, int size, int stride) {
  Map pooled((map.rows() - size) / stride + 1, (map.cols() - size) / stride + 1);
  Eigen::Array<float, 1, Eigen::Dynamic> strip;
  for (Eigen::Index row = 0; row < pooled.rows(); ++row) {
    strip = map.row(row * stride);
    for (int i = 1; i < size; ++i) strip = strip.max(map.row(row * stride + i));
    for (Eigen::Index column = 0; column < pooled.cols(); ++column) {
      float most = strip[column * stride];
      for (int i = 1; i < size; ++i) most = std::max(most, strip[column * stride + i]);
      pooled(row, column) = most;
    }
  }
  return pooled;
}

}  // namespace yoke
