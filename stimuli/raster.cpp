#include "stimuli/raster.hpp"

#include <algorithm>

#include "stimuli/shading.hpp"

namespace yoke {
namespace {

constexpr float kSamples = kSampleColumns.size();

/// Rows are drawn a band at a time, so that the samples stay in the processor's cache.
constexpr int kBandRows = 8;

struct Sample {
  float nearness = kNoSurface;
  float shade = 0;
};

/// A straight edge. Two triangles that share one work it out alike, so no sample falls between.
struct Edge {
  double x = 0;
  double y = 0;
  double slope = 0;

  Edge(PixelPoint top, PixelPoint bottom)
      : x(top.x.value), y(top.y.value), slope((bottom.x - top.x) / (bottom.y - top.y)) {}

  double x_at(double row) const { return x + (row - y) * slope; }
};

/// A value that is linear over a triangle, from its first corner.
struct Ramp {
  double start = 0;
  double per_x = 0;
  double per_y = 0;

  double at(double right, double down) const { return start + per_x * right + per_y * down; }
};

/// Twice the area; negative where the corners wind anticlockwise, since y runs down.
double winding(PixelPoint a, PixelPoint b, PixelPoint c) {
  return (b.x - a.x).value * (c.y - a.y).value - (c.x - a.x).value * (b.y - a.y).value;
}

Ramp ramp(const std::array<Corner, 3>& corners, double Corner::* value) {
  const auto& [a, b, c] = corners;
  const double area = winding(a.place, b.place, c.place);
  const double to_b = (b.*value - a.*value) / area;
  const double to_c = (c.*value - a.*value) / area;
  return {a.*value, to_b * (c.place.y - a.place.y).value - to_c * (b.place.y - a.place.y).value,
          to_c * (b.place.x - a.place.x).value - to_b * (c.place.x - a.place.x).value};
}

struct Facet {
  Edge whole;
  Edge upper;
  Edge lower;
  double bottom;
  Ramp nearness;
  Ramp shade;

  /// The corners run from the top down.
  explicit Facet(const std::array<Corner, 3>& c)
      : whole(c[0].place, c[2].place),
        upper(c[0].place, c[1].place),
        lower(c[1].place, c[2].place),
        bottom(c[2].place.y.value),
        nearness(ramp(c, &Corner::nearness)),
        shade(ramp(c, &Corner::shade)) {}
};

/// The first whole number past `value`, kept from `low` to `high`, which are not negative.
int next_whole(double value, int low, int high) {
  return static_cast<int>(std::clamp<double>(value + 1, low, high));
}

/// The samples of some rows of pixels, in lines of one sample from each pixel.
class Band {
 public:
  explicit Band(Rect rect) : rect_(rect), samples_(rect.area() * kSampleColumns.size()) {}

  void draw(const Facet& facet) {
    constexpr int kLines = kSampleColumns.size();
    const int first = rect_.y * kLines;
    const int last = rect_.bottom() * kLines;
    const int end = next_whole(facet.bottom * kLines - 0.5, first, last);
    for (int line = next_whole(facet.whole.y * kLines - 0.5, first, last); line < end; ++line) {
      const double y = (line + 0.5) / kLines;
      const double offset = (kSampleColumns[line % kLines] + 0.5) / kLines;
      const double one = facet.whole.x_at(y);
      const double other = (y <= facet.lower.y ? facet.upper : facet.lower).x_at(y);
      const int from = next_whole(std::min(one, other) - offset, rect_.x, rect_.right());
      const int to = next_whole(std::max(one, other) - offset, rect_.x, rect_.right());
      for (int x = from; x < to; ++x) {
        Sample& sample = samples_[(line - first) * rect_.width + x - rect_.x];
        const double right = x + offset - facet.whole.x;
        const auto nearness = static_cast<float>(facet.nearness.at(right, y - facet.whole.y));
        if (nearness <= sample.nearness) continue;
        sample = {nearness, static_cast<float>(facet.shade.at(right, y - facet.whole.y))};
      }
    }
  }

  void paint(Patch& patch, Light light) const {
    const Sample* sample = samples_.data();
    for (int y = rect_.y; y < rect_.bottom(); ++y) {
      std::vector<float> hits(rect_.width);
      std::vector<float> shade(rect_.width);
      for (std::size_t line = 0; line < kSampleColumns.size(); ++line, sample += rect_.width) {
        for (int x = 0; x < rect_.width; ++x) {
          hits[x] += sample[x].nearness > kNoSurface ? 1.0F : 0.0F;
          shade[x] += sample[x].shade;
        }
      }
      for (int channel = 0; channel < patch.channels(); ++channel) {
        float* row = patch.at(channel, rect_.x, y);
        const float ink = light.channel(channel);
        for (int x = 0; x < rect_.width; ++x) {
          row[x] = row[x] * (1 - hits[x] / kSamples) + ink * (shade[x] / kSamples);
        }
      }
    }
  }

 private:
  Rect rect_;
  std::vector<Sample> samples_;
};

}  // namespace

void paint_triangles(Canvas& canvas, const std::vector<Corner>& corners,
                     const std::vector<std::array<int, 3>>& triangles, Light light, Rect clip) {
  PixelOutline places(corners.size());
  std::ranges::transform(corners, places.begin(), &Corner::place);
  const Rect rect = overlap(bounds({places}), clip);
  if (rect.empty()) return;

  std::vector<std::vector<Facet>> by_band((rect.height + kBandRows - 1) / kBandRows);
  const auto bands_to = [&](double y) {
    return next_whole((y - rect.y) / kBandRows, 0, static_cast<int>(by_band.size()));
  };
  for (const auto& [a, b, c] : triangles) {
    if (winding(places[a], places[b], places[c]) >= 0) continue;
    std::array sorted{corners[a], corners[b], corners[c]};
    std::ranges::sort(sorted, {}, [](const Corner& corner) { return corner.place.y; });
    const Facet facet(sorted);
    for (int band = bands_to(facet.whole.y - kBandRows); band < bands_to(facet.bottom); ++band) {
      by_band[band].push_back(facet);
    }
  }

  Patch& patch = canvas.patch_over(rect, !light.is_grey());
  int top = rect.y;
  for (const std::vector<Facet>& facets : by_band) {
    Band band(overlap({rect.x, top, rect.width, kBandRows}, rect));
    for (const Facet& facet : facets) band.draw(facet);
    band.paint(patch, light);
    top += kBandRows;
  }
}

}  // namespace yoke
