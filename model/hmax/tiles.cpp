#include "model/hmax/tiles.hpp"

#include <algorithm>
#include <limits>

namespace yoke::hmax {
namespace {

/// A rectangle in a band or in a tile.
struct Area {
  std::size_t owner;
  Eigen::Index top, left, rows, columns;

  auto of(auto& map, Eigen::Index less = 0) const {
    return map.block(top, left, rows - less, columns - less);
  }
};

/// The largest first, which packs best.
std::vector<Area> areas_of(const C1& c1, Eigen::Index size, Eigen::Index side) {
  const Eigen::Index step = side - size + 1;
  std::vector<Area> pieces;
  for (std::size_t band = 0; band < c1.size(); ++band) {
    const Map& map = c1[band][0];
    for (Eigen::Index top = 0; top + size <= map.rows(); top += step) {
      for (Eigen::Index left = 0; left + size <= map.cols(); left += step) {
        pieces.push_back(
            {band, top, left, std::min(side, map.rows() - top), std::min(side, map.cols() - left)});
      }
    }
  }
  std::ranges::stable_sort(pieces, std::greater{},
                           [](const Area& a) { return a.rows * a.columns; });
  return pieces;
}

}  // namespace

Map patch_energies(const FeatureMaps& band, Eigen::Index size) {
  if (std::min(band[0].rows(), band[0].cols()) < size) return {};
  Map squares = Map::Zero(band[0].rows(), band[0].cols());
  for (const Map& map : band) squares += map.square();
  Map down = Map::Zero(squares.rows() - size + 1, squares.cols());
  for (int i = 0; i < size; ++i) down += squares.middleRows(i, down.rows());
  Map energies = Map::Zero(down.rows(), down.cols() - size + 1);
  for (int i = 0; i < size; ++i) energies += down.middleCols(i, energies.cols());
  return energies;
}

std::vector<Tile> tiles_of(const C1& c1, Eigen::Index size, Eigen::Index side) {
  std::vector<Map> energies;
  for (const FeatureMaps& band : c1) energies.push_back(patch_energies(band, size));
  const Map nowhere =
      Map::Constant(side - size + 1, side - size + 1, std::numeric_limits<float>::infinity());
  std::vector<Tile> tiles;
  std::vector<Area> gaps;
  for (const Area& piece : areas_of(c1, size, side)) {
    auto found = std::ranges::find_if(gaps, [&](const Area& gap) {
      return gap.rows >= piece.rows && gap.columns >= piece.columns;
    });
    if (found == gaps.end()) {
      found = gaps.insert(gaps.end(), {tiles.size(), 0, 0, side, side});
      tiles.push_back({FeatureMaps(kOrientations, Map::Zero(side, side)), nowhere});
    }
    // The piece takes the gap's corner, and leaves one gap beside it and one below.
    const Area gap = *found;
    *found = {gap.owner, gap.top, gap.left + piece.columns, piece.rows,
              gap.columns - piece.columns};
    gaps.push_back({gap.owner, gap.top + piece.rows, gap.left, gap.rows - piece.rows, gap.columns});

    const Area place{gap.owner, gap.top, gap.left, piece.rows, piece.columns};
    Tile& tile = tiles[place.owner];
    for (int o = 0; o < kOrientations; ++o) place.of(tile.maps[o]) = piece.of(c1[piece.owner][o]);
    place.of(tile.energies, size - 1) = piece.of(energies[piece.owner], size - 1);
  }
  return tiles;
}

}  // namespace yoke::hmax
