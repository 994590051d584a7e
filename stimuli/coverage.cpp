#include "stimuli/coverage.hpp"

#include <algorithm>

namespace yoke {
namespace {

/// The mean of max(x, 0) as x goes from `low` to `high`.
double mean_positive(double low, double high) {
  if (high <= 0) return 0;
  return low >= 0 ? (low + high) / 2 : high * high / (2 * (high - low));
}

/// Adds a piece of an edge that stays within one row. `height` is signed by its direction. Each
/// cell gets the change in covered area from the pixel on its left.
void add_piece(std::span<float> row, double left, double right, double height) {
  const int width = static_cast<int>(row.size());
  const auto column = [&](double x) { return static_cast<int>(std::clamp<double>(x, 0, width)); };
  const int last = std::min(column(right) + 1, width - 1);
  double before = 0;
  for (int x = column(left); x <= last; ++x) {
    const double covered =
        mean_positive(x + 1 - right, x + 1 - left) - mean_positive(x - right, x - left);
    row[x] += static_cast<float>((covered - before) * height);
    before = covered;
  }
}

void add_edge(Mask& mask, PixelPoint from, PixelPoint to) {
  if (from.y == to.y) return;
  const double sign = from.y < to.y ? 1 : -1;
  if (sign < 0) std::swap(from, to);
  const double slope = (to.x - from.x) / (to.y - from.y);
  const Rect rect = mask.rect;
  const auto x_at = [&](double y) { return from.x.value + (y - from.y.value) * slope - rect.x; };
  const double end = std::min<double>(to.y.value, rect.bottom());
  for (double top = std::max<double>(from.y.value, rect.y); top < end;) {
    const int row = static_cast<int>(top - rect.y);
    const double bottom = std::min<double>(end, rect.y + row + 1);
    const double a = x_at(top);
    const double b = x_at(bottom);
    add_piece(
        std::span{mask.coverage}.subspan(static_cast<std::size_t>(row) * rect.width, rect.width),
        std::min(a, b), std::max(a, b), sign * (bottom - top));
    top = bottom;
  }
}

/// Turns changes of area into area. Most cells hold no change, so runs are filled, not summed.
void integrate(std::span<float> row) {
  constexpr float kRoundingError = 1e-5F;
  float sum = 0;
  float coverage = 0;
  for (float& cell : row) {
    if (cell != 0) {
      sum += cell;
      coverage = std::abs(sum);
      if (coverage < kRoundingError) coverage = 0;
      if (coverage > 1 - kRoundingError) coverage = 1;
    }
    cell = coverage;
  }
}

}  // namespace

Rect bounds(const std::vector<PixelOutline>& outlines) {
  constexpr double kFar = 1e8;
  double left = kFar;
  double top = kFar;
  double right = -kFar;
  double bottom = -kFar;
  for (const PixelOutline& outline : outlines) {
    for (const auto& [x, y] : outline) {
      left = std::min(left, x.value);
      right = std::max(right, x.value);
      top = std::min(top, y.value);
      bottom = std::max(bottom, y.value);
    }
  }
  const auto down = [&](double v) { return static_cast<int>(std::floor(std::max(v, -kFar))); };
  const auto up = [&](double v) { return static_cast<int>(std::ceil(std::min(v, kFar))); };
  return {down(left), down(top), up(right) - down(left), up(bottom) - down(top)};
}

Mask exact_coverage(const std::vector<PixelOutline>& outlines, Rect clip) {
  const Rect rect = overlap(bounds(outlines), clip);
  if (rect.empty()) return {};
  Mask mask{rect, std::vector<float>(rect.area())};
  for (const PixelOutline& outline : outlines) {
    for (std::size_t i = 0; i < outline.size(); ++i) {
      add_edge(mask, outline[i == 0 ? outline.size() - 1 : i - 1], outline[i]);
    }
  }
  for (std::size_t start = 0; start < mask.coverage.size(); start += rect.width) {
    integrate(std::span{mask.coverage}.subspan(start, rect.width));
  }
  return mask;
}

}  // namespace yoke
