#include "model/vision/retina.hpp"

#include <algorithm>

namespace yoke {
namespace {

constexpr double kMostCells = 500'000;

/// The cells from `first` on, by where their edges fall among a source's samples.
struct Edges {
  int first = 0;
  std::vector<float> at;
};

Edges edges(double from, double to, int count, const auto& position) {
  const int first = static_cast<int>(std::clamp<double>(std::floor(from), 0, count));
  const int last = static_cast<int>(std::clamp<double>(std::ceil(to), first, count));
  Edges result{first, {}};
  for (int i = first; i <= last; ++i) result.at.push_back(static_cast<float>(position(i)));
  return result;
}

/// Adds to each cell the mean of `source - level` over it, taking that as 0 outside the source.
void add_cell_means(const Eigen::Map<const Map>& source, float level, const Edges& columns,
                    const Edges& rows, Map& into) {
  const auto width = static_cast<float>(source.cols());
  const auto height = static_cast<float>(source.rows());
  Eigen::Array<float, 1, Eigen::Dynamic> strip(source.cols());
  const auto column_at = [&](float x) { return static_cast<int>(std::clamp(x, 0.0F, width)); };
  const int from = column_at(columns.at.front());
  const int count = column_at(columns.at.back() + 1) - from;
  if (count <= 0) return;
  auto used = strip.segment(from, count);
  for (int row = 0; row + 1 < std::ssize(rows.at); ++row) {
    const float top = rows.at[row];
    const float bottom = rows.at[row + 1];
    used.setZero();
    for (float y = std::max(top, 0.0F); y < std::min(bottom, height);) {
      const int line = static_cast<int>(y);
      const float next = std::min(bottom, static_cast<float>(line + 1));
      used += (source.row(line).segment(from, count) - level) * ((next - y) / (bottom - top));
      y = next;
    }
    for (int column = 0; column + 1 < std::ssize(columns.at); ++column) {
      const float left = std::max(columns.at[column], 0.0F);
      const float right = std::min(columns.at[column + 1], width);
      if (right <= left) continue;
      const int first = static_cast<int>(left);
      const int last = std::min(static_cast<int>(right), static_cast<int>(source.cols()) - 1);
      float sum = strip[last] * (right - static_cast<float>(last)) -
                  strip[first] * (left - static_cast<float>(first));
      for (int x = first; x < last; ++x) sum += strip[x];
      into(rows.first + row, columns.first + column) +=
          sum / (columns.at[column + 1] - columns.at[column]);
    }
  }
}

/// A rectangle of pixels in degrees, measured along the lines through its centre.
struct Extent {
  Degrees left, right, top, bottom;
  Point centre;
};

Extent extent_of(Rect rect, const Screen& screen) {
  const auto at = [&](double across, double down) {
    return screen.to_degrees(
        {Pixels{rect.x + rect.width * across}, Pixels{rect.y + rect.height * down}});
  };
  return {at(0, 0.5).x, at(1, 0.5).x, at(0.5, 0).y, at(0.5, 1).y, at(0.5, 0.5)};
}

/// Adds one plane of light, less `level`, that covers `rect` on the screen.
void add_plane(const float* light, float level, Rect rect, const Screen& screen, const Grid& grid,
               Map& into) {
  const Extent extent = extent_of(rect, screen);
  const Edges columns = edges(
      grid.column_of(extent.left), grid.column_of(extent.right), grid.columns,
      [&](int i) { return screen.to_pixels({grid.at(i, 0).x, extent.centre.y}).x.value - rect.x; });
  const Edges rows = edges(
      grid.row_of(extent.top), grid.row_of(extent.bottom), grid.rows,
      [&](int i) { return screen.to_pixels({extent.centre.x, grid.at(0, i).y}).y.value - rect.y; });
  add_cell_means({light, rect.height, rect.width}, level, columns, rows, into);
}

void add_patch(const Patch& patch, Light background, const Screen& screen, Field& field) {
  std::vector<float> luminance(patch.channels() == 3 ? patch.rect.area() : 0);
  for (std::size_t i = 0, area = luminance.size(); i < area; ++i) {
    luminance[i] =
        Light{patch.light[i], patch.light[area + i], patch.light[2 * area + i]}.luminance();
  }
  add_plane(luminance.empty() ? patch.light.data() : luminance.data(), background.luminance(),
            patch.rect, screen, field.grid, field.contrast);
}

Grid grid_over(const Extent& all, Point fixation, Acuity acuity) {
  const Degrees width = all.right - all.left;
  const Degrees height = all.top - all.bottom;
  const Point centre{all.left + width / 2, all.bottom + height / 2};
  const Degrees cell = std::max(acuity.foveal + length(centre - fixation) * acuity.growth,
                                Degrees{std::sqrt(width.value * height.value / kMostCells)});
  // A blank cell all round lets an item's edges be found to a fraction of a cell.
  return {{all.left - cell, all.top + cell},
          cell,
          static_cast<int>(width / cell) + 3,
          static_cast<int>(height / cell) + 3};
}

/// Whether `patch` holds `part` unchanged, as when a figure is drawn round the fixation cross.
bool holds(const Patch& patch, const Patch& part) {
  const Rect rect = part.rect;
  if (overlap(patch.rect, rect) != rect) return false;
  for (int channel = 0; channel < std::max(patch.channels(), part.channels()); ++channel) {
    for (int y = rect.y; y < rect.bottom(); ++y) {
      const float* row = part.at(channel % part.channels(), rect.x, y);
      if (!std::equal(row, row + rect.width, patch.at(channel % patch.channels(), rect.x, y))) {
        return false;
      }
    }
  }
  return true;
}

}  // namespace

std::vector<ColourField> sample_colours(const Picture& picture, const Picture& before,
                                        const Screen& screen, Point fixation, Acuity acuity) {
  std::vector<ColourField> fields;
  for (const Patch& patch : picture.patches) {
    if (std::ranges::contains(before.patches, patch)) continue;
    ColourField& field = fields.emplace_back(
        ColourField{grid_over(extent_of(patch.rect, screen), fixation, acuity), {}});
    for (int channel = 0; channel < patch.channels(); ++channel) {
      const float level = picture.background.channel(channel);
      const float* first = patch.at(channel, patch.rect.x, patch.rect.y);
      Map light = Eigen::Map<const Map>(first, patch.rect.height, patch.rect.width);
      for (const Patch& old : before.patches) {
        if (!holds(patch, old)) continue;
        light.block(old.rect.y - patch.rect.y, old.rect.x - patch.rect.x, old.rect.height,
                    old.rect.width) = level;
      }
      add_plane(light.data(), level, patch.rect, screen, field.grid,
                field.channels.emplace_back(Map::Zero(field.grid.rows, field.grid.columns)));
    }
  }
  return fields;
}

ColourField sample_picture(const Picture& picture, const Screen& screen, const Grid& grid) {
  int channels = 1;
  for (const Patch& patch : picture.patches) channels = std::max(channels, patch.channels());
  ColourField field{grid, std::vector<Map>(channels, Map::Zero(grid.rows, grid.columns))};
  for (const Patch& patch : picture.patches) {
    for (int channel = 0; channel < channels; ++channel) {
      add_plane(patch.at(channel % patch.channels(), patch.rect.x, patch.rect.y),
                picture.background.channel(channel), patch.rect, screen, grid,
                field.channels[channel]);
    }
  }
  return field;
}

Field sample_onset(const Picture& picture, const Picture& before, const Screen& screen,
                   Point fixation, Acuity acuity) {
  std::vector<const Patch*> changed;
  Extent all;
  for (const Patch& patch : picture.patches) {
    if (std::ranges::contains(before.patches, patch)) continue;
    const Extent one = extent_of(patch.rect, screen);
    all = changed.empty() ? one
                          : Extent{std::min(all.left, one.left), std::max(all.right, one.right),
                                   std::max(all.top, one.top), std::min(all.bottom, one.bottom)};
    changed.push_back(&patch);
  }
  if (changed.empty()) return {};

  const Grid grid = grid_over(all, fixation, acuity);
  Field field{grid, Map::Zero(grid.rows, grid.columns)};
  for (const Patch* patch : changed) add_patch(*patch, picture.background, screen, field);
  return field;
}

Map resample(const Field& field, const Grid& grid, double widening) {
  const Grid& source = field.grid;
  const Point far = source.at(source.columns, source.rows);
  Map map = Map::Zero(grid.rows, grid.columns);
  add_cell_means(
      {field.contrast.data(), source.rows, source.columns}, 0,
      edges(grid.column_of(source.corner.x) / widening, grid.column_of(far.x) / widening,
            grid.columns, [&](int i) { return source.column_of(grid.at(i * widening, 0).x); }),
      edges(grid.row_of(source.corner.y), grid.row_of(far.y), grid.rows,
            [&](int i) { return source.row_of(grid.at(0, i).y); }),
      map);
  return map;
}

Map cut_out(const Eigen::Map<const Map>& source, const Cut& cut, int rows, int columns) {
  Map map = Map::Zero(rows, columns);
  add_cell_means(
      source, 0,
      edges(0, columns, columns, [&](int i) { return cut.left + cut.width * i / columns; }),
      edges(0, rows, rows, [&](int i) { return cut.top + cut.height * i / rows; }), map);
  return map;
}

}  // namespace yoke
