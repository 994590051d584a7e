// |patch - prototype|^2 = |patch|^2 - 2 patch.prototype + |prototype|^2. The middle term is a
// correlation, worked out in the frequency domain on overlapping tiles, at a cost that does not
// grow with the prototype's size. Each lane takes two prototypes, as a real and an imaginary part.
#include "model/hmax/c2.hpp"

#include <algorithm>
#include <limits>
#include <span>

#include "model/hmax/fourier.hpp"
#include "model/hmax/tiles.hpp"
#include "stimuli/random.hpp"

namespace yoke::hmax {
namespace {

/// A spectrum runs by frequency across, then frequency down, then orientation.
constexpr std::size_t kSpectrum = std::size_t{kPoints} * kPoints * kOrientations;

/// Rows are one point too long, or a column would crowd into one set of the cache.
template <typename Lanes>
using Square = std::vector<std::array<Complex<Lanes>, kPoints + 1>>;

/// Transforms the square whose first `size` rows and columns are `value(y, x)`, and the rest blank.
/// `take` gets the place in a spectrum of each frequency's first orientation, and its value.
template <typename Lanes>
void transform_square(Square<Lanes>& square, Eigen::Index size, const auto& value,
                      const auto& take) {
  std::array<Complex<Lanes>, kPoints> line;
  for (int y = 0; y < size; ++y) {
    for (int x = 0; x < kPoints; ++x) line[x] = x < size ? value(y, x) : Complex<Lanes>{};
    transform_line(line.data(), 1, square[y].data());
  }
  std::fill(square.begin() + size, square.end(), typename Square<Lanes>::value_type{});
  for (int x = 0; x < kPoints; ++x) {
    transform_line(&square[0][x], kPoints + 1, line.data());
    for (int y = 0; y < kPoints; ++y) take((x * kPoints + y) * kOrientations, line[y]);
  }
}

struct TileSpectrum {
  Map energies;
  std::vector<Complex<float>> spectrum;  ///< Conjugated.
};

template <typename Lanes>
std::vector<TileSpectrum> spectra_of(const C1& c1, Eigen::Index size, Square<Lanes>& square) {
  std::vector<TileSpectrum> spectra;
  for (Tile& tile : tiles_of(c1, size, kPoints)) {
    std::vector<Complex<float>> spectrum(kSpectrum);
    const auto value = [&](int y, int x) {
      Complex<Lanes> cell{};
      for (int o = 0; o < kOrientations; ++o) cell.re.each[o] = tile.maps[o](y, x);
      return cell;
    };
    transform_square(square, kPoints, value, [&](int place, const Complex<Lanes>& wave) {
      for (int o = 0; o < kOrientations; ++o) {
        spectrum[place + o] = {wave.re.each[o], -wave.im.each[o]};
      }
    });
    spectra.push_back({std::move(tile.energies), std::move(spectrum)});
  }
  return spectra;
}

/// Prototypes of one size that are matched at once.
template <typename Lanes>
class PrototypeBatch {
 public:
  /// Takes as many of the first prototypes as it can.
  PrototypeBatch(std::span<const Prototype> prototypes, Square<Lanes>& square)
      : size_(prototypes[0][0].rows()), spectrum_(kSpectrum) {
    for (const Prototype& prototype : prototypes) {
      if (prototype[0].rows() != size_ || count() == 2 * Lanes::kCount) break;
      energies_.push_back(patch_energies(prototype, size_)(0, 0));
    }
    for (int o = 0; o < kOrientations; ++o) {
      const auto value = [&](int y, int x) {
        constexpr float kScale = -2.0F / (kPoints * kPoints);
        Complex<Lanes> cell{};
        for (int i = 0; i < count(); ++i) {
          (i % 2 == 0 ? cell.re : cell.im).each[i / 2] = kScale * prototypes[i][o](y, x);
        }
        return cell;
      };
      transform_square(square, size_, value,
                       [&](int place, const Complex<Lanes>& wave) { spectrum_[place + o] = wave; });
    }
  }

  Eigen::Index size() const { return size_; }
  int count() const { return static_cast<int>(energies_.size()); }

  /// Writes each prototype's least mean squared difference from a patch.
  void match(const std::vector<TileSpectrum>& tiles, Square<Lanes>& square, float* into) const {
    const Lanes nowhere = Lanes{} + std::numeric_limits<float>::infinity();
    Complex<Lanes> least{nowhere, nowhere};
    for (const TileSpectrum& tile : tiles) vectorised<Lanes>([&] { lower(least, tile, square); });
    for (int i = 0; i < count(); ++i) {
      const float squares = (i % 2 == 0 ? least.re : least.im).each[i / 2] + energies_[i];
      into[i] = std::max(squares, 0.0F) / static_cast<float>(kOrientations * size_ * size_);
    }
  }

 private:
  /// Lowers `least` to the smallest |patch|^2 - 2 patch.prototype in the tile.
  void lower(Complex<Lanes>& least, const TileSpectrum& tile, Square<Lanes>& square) const {
    const Eigen::Index rows = tile.energies.rows();
    const Complex<float>* image = tile.spectrum.data();
    const Complex<Lanes>* prototypes = spectrum_.data();
    std::array<Complex<Lanes>, kPoints> products;
    std::array<Complex<Lanes>, kPoints> line;
    for (int x = 0; x < kPoints; ++x) {
      for (Complex<Lanes>& product : products) {
        const auto term = [&](int o) { return prototypes[o].times(image[o].re, image[o].im); };
        product = (term(0) + term(1)) + (term(2) + term(3));
        prototypes += kOrientations;
        image += kOrientations;
      }
      transform(products.data(), 1, line.data());
      for (int y = 0; y < rows; ++y) square[y][x] = {line[y].re, line[y].im};
    }
    Lanes re = least.re;
    Lanes im = least.im;
    for (int y = 0; y < rows; ++y) {
      transform(square[y].data(), 1, line.data());
      for (int x = 0; x < tile.energies.cols(); ++x) {
        re = re.min(line[x].re + tile.energies(y, x));
        im = im.min(line[x].im + tile.energies(y, x));
      }
    }
    least = {re, im};
  }

  Eigen::Index size_;
  std::vector<float> energies_;
  std::vector<Complex<Lanes>> spectrum_;
};

template <typename Lanes>
std::function<Eigen::ArrayXf(const C1&)> matcher(std::span<const Prototype> prototypes) {
  Square<Lanes> scratch(kPoints);
  std::vector<PrototypeBatch<Lanes>> batches;
  for (auto rest = prototypes; !rest.empty(); rest = rest.subspan(batches.back().count())) {
    batches.emplace_back(rest, scratch);
  }
  return [batches = std::move(batches), count = std::ssize(prototypes)](const C1& c1) {
    Eigen::ArrayXf c2(count);
    float* next = c2.data();
    Square<Lanes> square(kPoints);
    std::vector<TileSpectrum> tiles;
    Eigen::Index size = 0;
    for (const PrototypeBatch<Lanes>& batch : batches) {
      if (std::exchange(size, batch.size()) != batch.size()) tiles = spectra_of(c1, size, square);
      batch.match(tiles, square, next);
      next += batch.count();
    }
    return c2;
  };
}

}  // namespace

std::vector<Prototype> cut_prototypes(const std::vector<C1>& images, int count, Hash seed) {
  Random random(seed);
  std::vector<Prototype> prototypes;
  for (const int size : {4, 8, 12, 16}) {
    for (int i = 0; i < count; ++i) {
      const FeatureMaps& band = images[i * images.size() / count].front();
      const Map energies = patch_energies(band, size);
      if (energies.size() == 0) continue;
      const float least = energies.mean() / 2;
      Eigen::Index place = 0;
      do {
        place = static_cast<Eigen::Index>(random.below(energies.size()));
      } while (energies(place) < least);
      Prototype& prototype = prototypes.emplace_back();
      for (const Map& map : band) {
        prototype.emplace_back(
            map.block(place / energies.cols(), place % energies.cols(), size, size));
      }
    }
  }
  return prototypes;
}

Dictionary::Dictionary(const std::vector<Prototype>& prototypes, Instructions instructions)
    : match_(with_lanes(instructions, [&]<typename Lanes> { return matcher<Lanes>(prototypes); })) {
}

}  // namespace yoke::hmax
