// The arrangements are those shown by Doerig et al. (2019), "Beyond Bouma's window". The irregular
// shapes and the scrambled cuboids are Yoke's own, and no two shapes touch, as some do there.
#include "paradigms/crowding/vernier_patterns.hpp"

#include <algorithm>

#include "stimuli/error.hpp"
#include "stimuli/strokes.hpp"

namespace yoke {
namespace {

using Numbers = std::vector<double>;

/// Corners evenly spaced in angle, at each of `radii` in turn.
Outline round_about(int corners, const Numbers& radii, double first_deg) {
  Outline outline;
  for (int i = 0; i < corners; ++i) {
    outline.push_back(
        polar(Degrees{radii[i % radii.size()]}, Degrees{first_deg + 360.0 * i / corners}));
  }
  return outline;
}

Outline outline_of(char shape) {
  const Numbers jagged{1.15, 0.85, 1.25, 0.95, 1.3, 1.1, 0.7, 0.95, 1.3, 0.9, 1.0, 1.25, 0.95};
  switch (shape) {
    case 'S':
      return round_about(4, {std::numbers::sqrt2}, 45);
    case 'O':
      return round_about(64, {1}, 0);
    case '8':
      return round_about(8, {1.05}, 22.5);
    case '*':
      return round_about(14, {1.25, 0.85}, 90);
    case '+':
      return round_about(8, {1.5, 0.85}, 45);
    case 'I':
      return round_about(7, {0.75, 1.15, 0.95, 0.7, 1.3, 0.85, 1.1}, 10);
    case 'A':
      return round_about(13, jagged, 0);
    case 'V':
      return round_about(13, jagged, 180);
    default:  // A hexagon, turned by 15 degrees for each step of a digit from 0 to 3.
      return round_about(6, {1}, 15.0 * (shape - '0'));
  }
}

/// Rows of shapes, one character each, with '.' for none.
struct Grid {
  std::string name;
  double spacing_deg = 0;
  std::vector<std::string> rows;
};

std::vector<Grid> grids() {
  std::vector<Grid> all{
      {"none"},
      {"square", 0, {"S"}},
      {"squares-7", 2.3, {"SSSSSSS"}},
      {"circle", 0, {"O"}},
      {"circles-7", 2.4, {"OOOOOOO"}},
      {"octagon", 0, {"8"}},
      {"octagons-7", 2.2, {"8888888"}},
      {"star4", 0, {"+"}},
      {"star4s-7", 2.5, {"+++++++"}},
      {"star7", 0, {"*"}},
      {"star7s-7", 2.55, {"*******"}},
      {"shard", 0, {"I"}},
      {"shards-7", 2.2, {"IIIIIII"}},
      {"irregular", 0, {"A"}},
      {"irregulars-7", 2.55, {"AAAAAAA"}},
      {"irregulars-21", 2.55, {"AAAAAAA", "AAAAAAA", "AAAAAAA"}},
      {"irregular-columns-35", 2.55, std::vector<std::string>(5, "VAVAVAV")},
      {"hexagon", 0, {"0"}},
      {"hexagons-7", 2.2, {"0000000"}},
      {"hexagons-15", 2.2, {"3330333"}},
      {"hexagons-30", 2.2, {"2220222"}},
      {"hexagons-45", 2.2, {"1110111"}},
      {"upright-hexagon", 0, {"2"}},
      {"upright-hexagons-7", 2.2, {"2222222"}},
      {"upright-hexagons-15", 2.2, {"1112111"}},
      {"upright-hexagons-30", 2.2, {"0002000"}},
      {"upright-hexagons-45", 2.2, {"3332333"}},
      {"circle-odd-21", 2.3, {"SOSOSOS", "OSOSOSO", "SOSO*OS"}},
  };
  // The same six arrangements of two shapes, x round the vernier and o beside it.
  const std::vector<Grid> mixtures{
      {"alternating-7", 0, {"oxoxoxo"}},
      {"columns-21", 0, {"oxoxoxo", "oxoxoxo", "oxoxoxo"}},
      {"checks-21", 0, {"xoxoxox", "oxoxoxo", "xoxoxox"}},
      {"shuffled-21", 0, {"xoxooxx", "oxoxoxo", "xxooxox"}},
      {"parted-19", 0, {"oxo.oxo", "oxoxoxo", "oxo.oxo"}},
      {"cross-9", 0, {"...x...", "oxoxoxo", "...x..."}},
  };
  for (const auto& [prefix, spacing, x, o] : {std::tuple{"", 2.45, 'S', '*'},
                                              {"circle-", 2.3, 'S', 'O'},
                                              {"irregular-", 2.55, 'A', 'V'}}) {
    for (Grid grid : mixtures) {
      for (std::string& row : grid.rows) {
        std::ranges::replace(row, 'x', x);
        std::ranges::replace(row, 'o', o);
      }
      all.push_back({prefix + grid.name, spacing, grid.rows});
    }
  }
  return all;
}

/// Lines from (x1, y1) to (x2, y2), on the right of the vernier and mirrored on its left.
struct Mirrored {
  std::string name;
  std::vector<std::array<double, 4>> lines;
};

Mirrored operator+(Mirrored figure, const Mirrored& more) {
  figure.lines.append_range(more.lines);
  return figure;
}

std::vector<Mirrored> mirrored_figures() {
  constexpr double kNear = 0.39;
  constexpr double kFar = 3.2;
  constexpr double kTop = 0.7;
  const Mirrored near{"", {{kNear, -kTop, kNear, kTop}}};
  const Mirrored sides = near + Mirrored{"", {{kFar, -kTop, kFar, kTop}}};
  const Mirrored box =
      sides + Mirrored{"", {{kNear, kTop, kFar, kTop}, {kNear, -kTop, kFar, -kTop}}};
  const Mirrored cross{"", {{1.1, -kTop, 2.5, kTop}, {1.1, kTop, 2.5, -kTop}}};
  const Mirrored depth{"",
                       {{kNear, kTop, 1.8, 2},
                        {1.8, 2, 4.6, 2},
                        {4.6, 2, kFar, kTop},
                        {4.6, 2, 4.6, 0.6},
                        {4.6, 0.6, kFar, -kTop}}};
  const Mirrored scrambled{"",
                           {{kNear, 0.2, 1.8, 1.5},
                            {kNear, -0.15, 3.2, -0.15},
                            {0.6, -0.35, 3.4, -0.35},
                            {2.2, 1.1, 5, 1.1},
                            {2.7, 0, 2.7, 1.4},
                            {4.6, 0.4, 4.6, 1.8},
                            {2.3, 1, 3.7, -0.5},
                            {3.1, 0.2, 4.6, 1.5}}};
  std::vector<Mirrored> all{
      Mirrored{"rectangles"} + box,
      Mirrored{"crosses"} + sides + cross,
      Mirrored{"crossed-rectangles"} + box + cross,
      Mirrored{"cuboids"} + box + depth,
      Mirrored{"scrambled-cuboids"} + near + scrambled,
  };
  for (const auto& [prefix, top] :
       {std::pair{"lines", kTop}, {"short-lines", kTop / 2}, {"long-lines", kTop * 2}}) {
    for (const int count : {2, 16, 32}) {
      Mirrored& row = all.emplace_back(Mirrored{fmt::format("{}-{}", prefix, count)});
      for (int i = 1; i <= count / 2; ++i) row.lines.push_back({kNear * i, -top, kNear * i, top});
    }
  }
  return all;
}

Point at(double x, double y) { return {Degrees{x}, Degrees{y}}; }

}  // namespace

std::vector<Shape> vernier_pattern(const std::string& name, Point centre, Degrees stroke,
                                   Light light) {
  static const std::vector<Grid> kGrids = grids();
  static const std::vector<Mirrored> kFigures = mirrored_figures();
  std::vector<Shape> shapes;
  if (const auto grid = std::ranges::find(kGrids, name, &Grid::name); grid != kGrids.end()) {
    for (int y = static_cast<int>(grid->rows.size()) / 2; const std::string& row : grid->rows) {
      for (int x = -static_cast<int>(row.size()) / 2; const char shape : row) {
        const Point place = centre + at(x++, y) * grid->spacing_deg;
        if (shape != '.') {
          shapes.push_back(loop(placed(outline_of(shape), place, {}), stroke, light));
        }
      }
      --y;
    }
    return shapes;
  }
  const auto figure = std::ranges::find(kFigures, name, &Mirrored::name);
  if (figure == kFigures.end()) {
    std::vector<std::string> names;
    for (const Grid& grid : kGrids) names.push_back(grid.name);
    for (const Mirrored& other : kFigures) names.push_back(other.name);
    throw BadInput("{}", unknown_name("pattern", name, names));
  }
  for (const double side : {-1.0, 1.0}) {
    for (const auto& [x1, y1, x2, y2] : figure->lines) {
      shapes.push_back(line(centre + at(side * x1, y1), centre + at(side * x2, y2), stroke, light));
    }
  }
  return shapes;
}

}  // namespace yoke
