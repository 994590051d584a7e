#include "model/hogan/explanation.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "model/hogan/gate.hpp"
#include "model/vision/glow.hpp"

namespace yoke::hogan {
namespace {

constexpr int kPixels = 380;

/// A square round the saliency map and the path.
Grid grid_over(const Grid& map, const std::vector<Point>& path) {
  const Point centre = map.at(map.columns / 2.0, map.rows / 2.0);
  Degrees reach = map.cell * std::max(map.columns, map.rows) / 2;
  for (const Point point : path) {
    const Point step = point - centre;
    reach = std::max(reach, std::max({step.x, -step.x, step.y, -step.y}) + Degrees{1});
  }
  return {centre + Point{-reach, reach}, reach * 2 / kPixels, kPixels, kPixels};
}

void dab(Map& map, const Grid& grid, Point point, double radius) {
  const double column = grid.column_of(point.x);
  const double row = grid.row_of(point.y);
  const auto from = [&](double at) { return std::max(0, static_cast<int>(at - radius - 1)); };
  for (int y = from(row); y < std::min<double>(kPixels, row + radius + 1); ++y) {
    for (int x = from(column); x < std::min<double>(kPixels, column + radius + 1); ++x) {
      const double within = radius - std::hypot(x + 0.5 - column, y + 0.5 - row);
      map(y, x) = std::max(map(y, x), static_cast<float>(std::min(within, 1.0)));
    }
  }
}

/// Each leg widens towards its end.
Map trail(const std::vector<Point>& path, const Grid& grid) {
  Map map = Map::Zero(kPixels, kPixels);
  for (std::size_t leg = 1; leg < path.size(); ++leg) {
    const Point step = path[leg] - path[leg - 1];
    const int dabs = 1 + static_cast<int>(length(step) / grid.cell);
    for (int i = 0; i <= dabs; ++i) {
      dab(map, grid, path[leg - 1] + step * (1.0 * i / dabs), 1 + 3.0 * i / dabs);
    }
    dab(map, grid, path[leg], 6);
  }
  return map;
}

/// Rings and sectors of even size.
Map dartboard(const Map& gated) {
  Map map = Map::Zero(kPixels, kPixels);
  for (int y = 0; y < kPixels; ++y) {
    for (int x = 0; x < kPixels; ++x) {
      const double across = 2.0 * x / kPixels - 1;
      const double up = 1 - 2.0 * y / kPixels;
      const int ring = static_cast<int>(std::hypot(across, up) * kRings);
      const double turns = std::atan2(up, across) / (2 * std::numbers::pi) + 1;
      if (ring < kRings) {
        map(y, x) = 0.2F + 0.8F * gated(ring, std::lround(turns * kSectors) % kSectors);
      }
    }
  }
  return map;
}

Explanation::Chart competition(const terms::Nouns& nouns, const std::vector<Shift>& shifts) {
  Explanation::Chart chart{"The object assemblies, as each noun is heard in turn", "Time (ms)"};
  float most = 1e-6F;
  for (std::size_t i = 0; i < nouns.names().size(); ++i) {
    std::vector<float> rates;
    for (const Shift& shift : shifts) {
      rates.append_range(shift.binding.rates[i]);
    }
    if (std::ranges::max(rates) == 0) continue;
    most = std::max(most, std::ranges::max(rates));
    chart.traces.emplace_back(nouns.names()[i], std::move(rates));
  }
  for (auto& trace : chart.traces) {
    for (float& rate : trace.second) rate /= most;
  }
  return chart;
}

}  // namespace

Explanation explain_attention(const terms::Occasion& occasion, const std::vector<Shift>& shifts,
                              const std::vector<Map>& maps) {
  const terms::Sight& sight = occasion.sight;
  std::vector<Point> path{sight.fixation};
  for (const Shift& shift : shifts) path.push_back(shift.winner.place);
  for (int i = 0; !maps.empty() && i < (sight.mover ? terms::Sight::kGlimpses : 1); ++i) {
    path.push_back(sight.figure_at(shifts[0].figure.value(), i).centre);
  }
  const Grid grid = grid_over(shifts[0].winner.saliency.grid, path);
  Map ink = sample_picture(*sight.picture, sight.screen, grid).channels[0].abs();
  ink /= std::max(ink.maxCoeff(), 1e-6F);
  Explanation explanation;
  explanation.images.push_back(
      {"The path of attention, each leg widening to its end: from fixation to the trajector, to "
       "the landmark, and back to follow the trajector",
       ink_over_glow(ink * 0.8F, trail(path, grid))});
  for (std::size_t i = 0; i < shifts.size(); ++i) {
    const Map saliency = resample(shifts[i].winner.saliency, grid);
    explanation.images.push_back(
        {fmt::format("Saliency when '{}' is heard{}",
                     occasion.nouns.names()[i == 0 ? occasion.trajector : occasion.landmark],
                     shifts[i].figure ? "" : ", which was not found"),
         ink_over_glow(ink * 0.4F, (saliency / saliency.maxCoeff()).max(0).sqrt())});
  }
  if (!maps.empty()) {
    explanation.images.push_back(
        {"The last map that the decision network gets, centred on the trajector",
         ink_over_glow(Map::Zero(kPixels, kPixels), dartboard(maps.back()))});
  }
  if (auto chart = competition(occasion.nouns, shifts); !chart.traces.empty()) {
    explanation.charts.push_back(std::move(chart));
  }
  return explanation;
}

}  // namespace yoke::hogan
