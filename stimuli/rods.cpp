#include "stimuli/rods.hpp"

#include <algorithm>
#include <experimental/simd>

#include "stimuli/shading.hpp"

namespace yoke {
namespace {

constexpr int kRays = kSampleColumns.size();
using Rays = std::experimental::fixed_size_simd<float, kRays>;

/// What each of a pixel's rays has met so far.
struct Hits {
  Rays nearness = kNoSurface;
  Rays shade = 0;
};

/// Whole pixels of a row, from `begin` to before `end`.
struct Span {
  int begin = 0;
  int end = 0;
};

Rays root(const Rays& square) { return sqrt(max(square, Rays(0))); }

class RodSurface {
 public:
  explicit RodSurface(const Rod& rod)
      : rod_(rod),
        right_(static_cast<float>((rod.to.x - rod.from.x).value)),
        down_(static_cast<float>((rod.to.y - rod.from.y).value)),
        nearer_(static_cast<float>((rod.to_nearness - rod.from_nearness).value)),
        seen_length_(std::max(std::hypot(right_, down_), 1e-3F)),
        lean_(nearer_ / std::hypot(seen_length_, nearer_)) {}

  /// It holds every pixel of row `y` that the rod touches.
  Span span(int y, Rect within) const {
    const double above = y - rod_.radius.value - rod_.from.y.value;
    const double below = above + 1 + 2 * rod_.radius.value;
    if (below < std::min(down_, 0.0F) || above > std::max(down_, 0.0F)) return {};
    const double one = down_ == 0 ? 0 : right_ * std::clamp(above / down_, 0.0, 1.0);
    const double other = down_ == 0 ? right_ : right_ * std::clamp(below / down_, 0.0, 1.0);
    double left = std::min(one, other) - rod_.radius.value;
    double right = std::max(one, other) + rod_.radius.value;
    if (down_ != 0) {
      // Nor does it reach past the lines of its sides.
      const double middle = right_ * (above + below) / 2 / down_;
      const double half =
          (rod_.radius.value * seen_length_ + std::abs(right_) / 2) / std::abs(down_);
      left = std::max(left, middle - half);
      right = std::min(right, middle + half);
    }
    const auto column = [&](double x) {
      return static_cast<int>(std::clamp<double>(rod_.from.x.value + x, within.x, within.right()));
    };
    return {column(left), column(right + 1)};
  }

  /// The rod is a ball swept along its axis, and each ray meets the ball that bulges most on it.
  [[gnu::flatten]] void cast(int x, int y, Hits& hits) const {
    const Rays right = static_cast<float>(x - rod_.from.x.value) + Rays([](int i) {
                         return (static_cast<float>(kSampleColumns[i]) + 0.5F) / kRays;
                       });
    const Rays down = static_cast<float>(y - rod_.from.y.value) +
                      Rays([](int i) { return (static_cast<float>(i) + 0.5F) / kRays; });
    const auto radius = static_cast<float>(rod_.radius.value);
    const float per_length = 1 / seen_length_;
    const Rays along = (right * right_ + down * down_) * per_length;
    const Rays aside = (right * down_ - down * right_) * per_length;
    const Rays reach = (along + root(radius * radius - aside * aside) * lean_) * per_length;
    const Rays share = clamp(reach, Rays(0), Rays(1));
    const Rays normal_x = (right - share * right_) * (1 / radius);
    const Rays normal_y = (share * down_ - down) * (1 / radius);
    const Rays normal_z = root(1 - normal_x * normal_x - normal_y * normal_y);
    const Rays nearness =
        static_cast<float>(rod_.from_nearness.value) + share * nearer_ + radius * normal_z;
    const auto hit = normal_z > 0 && nearness > hits.nearness;
    where(hit, hits.nearness) = nearness;
    where(hit, hits.shade) = shade(normal_x, normal_y, normal_z);
  }

 private:
  Rod rod_;
  float right_;
  float down_;
  float nearer_;
  float seen_length_;
  float lean_;  ///< The sine of its slope towards the eye.
};

void paint_pixel(Patch& patch, int x, int y, const Hits& hits, Light light) {
  const auto missed = static_cast<float>(popcount(hits.nearness == kNoSurface));
  const float shade = reduce(hits.shade);
  for (int channel = 0; channel < patch.channels(); ++channel) {
    float& pixel = *patch.at(channel, x, y);
    pixel = pixel * (missed / kRays) + light.channel(channel) * (shade / kRays);
  }
}

}  // namespace

void paint_rods(Canvas& canvas, const std::vector<Rod>& rods, Light light, Rect clip) {
  PixelOutline corners;
  for (const Rod& rod : rods) {
    for (const PixelPoint end : {rod.from, rod.to}) {
      corners.push_back({end.x - rod.radius, end.y - rod.radius});
      corners.push_back({end.x + rod.radius, end.y + rod.radius});
    }
  }
  const Rect rect = overlap(bounds({corners}), clip);
  if (rect.empty()) return;

  Patch& patch = canvas.patch_over(rect, !light.is_grey());
  const std::vector<RodSurface> surfaces(rods.begin(), rods.end());
  std::vector<Hits> row(rect.width);
  std::vector<Span> spans;
  for (int y = rect.y; y < rect.bottom(); ++y, spans.clear()) {
    for (const RodSurface& surface : surfaces) {
      const Span span = spans.emplace_back(surface.span(y, rect));
      for (int x = span.begin; x < span.end; ++x) surface.cast(x, y, row[x - rect.x]);
    }
    for (const Span span : spans) {
      for (int x = span.begin; x < span.end; ++x) {
        paint_pixel(patch, x, y, row[x - rect.x], light);
        row[x - rect.x] = {};
      }
    }
  }
}

}  // namespace yoke
