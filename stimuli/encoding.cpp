#include "stimuli/encoding.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <limits>

namespace yoke {
namespace {

constexpr std::uint32_t kOpaque = 0xFF000000;

// The thresholds are the R2 sequence over x and y, in 32-bit fractions. They spread evenly over
// any small area, so the noise is fine-grained and a mean needs few pixels to be right.
constexpr std::uint32_t kPerColumn = 0xC13FA9A9;
constexpr std::uint32_t kPerRow = 0x91E10DA5;

/// One primary's curve, turned round for one picture.
class Quantiser {
 public:
  Quantiser(const ToneCurve& curve, float background, bool dither) : dither_(dither) {
    const auto* above = std::ranges::lower_bound(curve, background);
    const bool lower = above == curve.end() ||
                       (above != curve.begin() && background - above[-1] < *above - background);
    background_level_ = static_cast<std::uint32_t>(above - curve.begin() - (lower ? 1 : 0));
    const bool moved = dither && background > curve.front() && background < curve.back();
    for (int level = 0; level <= kTopLevel; ++level) {
      lights_[level] =
          moved ? asked_for(curve[level], curve[background_level_], background) : curve[level];
    }
    lights_.back() = std::numeric_limits<float>::infinity();
    for (int level = 0; level < kTopLevel; ++level) {
      const float step = lights_[level + 1] - lights_[level];
      per_light_[level] = step > 0 ? 1 / step : 0;
      std::fill(floors_.begin() + bucket(lights_[level]) + 1,
                floors_.begin() + bucket(lights_[level + 1]) + 1, level);
    }
    std::fill(floors_.begin() + bucket(lights_[kTopLevel]) + 1, floors_.end(), kTopLevel);
  }

  std::uint32_t background_level() const { return background_level_; }

  /// Adds each pixel's level, times `place`, to `out`.
  void add(const float* light, Rect rect, std::uint32_t seed, std::uint32_t place,
           std::uint32_t* out) const {
    // Thresholds keep clear of 0 and 1, so that rounding never dithers a light that is a level.
    const float spread = dither_ ? 0.998F / 0x1p32F : 0;
    const int width = rect.width;
    std::vector<std::uint32_t> levels(width);
    std::vector<float> shares(width);
    // The look-ups have a loop to themselves, so that the others are vectorised.
    for (int y = rect.y; y < rect.bottom(); ++y, light += width, out += width) {
      for (int x = 0; x < width; ++x) levels[x] = bucket(light[x]);
      for (int x = 0; x < width; ++x) {
        std::size_t level = floors_[levels[x]];
        // Faint patches hover round the background's level, where a branch could not be foretold.
        level += static_cast<std::size_t>(light[x] > lights_[level + 1]);
        while (light[x] > lights_[level + 1]) {
          [[unlikely]]++ level;
        }
        shares[x] = (light[x] - lights_[level]) * per_light_[level];
        levels[x] = level * place;
      }
      std::uint32_t noise = seed + kPerColumn * rect.x + kPerRow * y;
      for (int x = 0; x < width; ++x, noise += kPerColumn) {
        const float threshold = 0.5F + spread * static_cast<float>(static_cast<int>(noise));
        out[x] |= levels[x] + (shares[x] > threshold ? place : 0);
      }
    }
  }

 private:
  // A float's exponent and top 10 fraction bits index the table, so it is as fine near black,
  // where the curve is steep, as near white.
  static constexpr int kDroppedBits = 13;
  static constexpr int kFirst = std::bit_cast<int>(0x1p-20F) >> kDroppedBits;
  static constexpr int kLast = std::bit_cast<int>(1.0F) >> kDroppedBits;

  static int bucket(float light) {
    return std::clamp(std::bit_cast<int>(light) >> kDroppedBits, kFirst, kLast) - kFirst;
  }

  /// Which light of the picture is shown as `given`, when its `background` is shown as `shown` and
  /// black and white stay put.
  static float asked_for(float given, float shown, float background) {
    if (given == shown) return background;
    if (given < shown) return given * background / shown;
    if (given >= 1) return std::max(given, background);
    return background + (given - shown) * (1 - background) / (1 - shown);
  }

  bool dither_;
  std::uint32_t background_level_ = 0;
  std::array<float, kTopLevel + 2> lights_{};
  std::array<float, kTopLevel + 1> per_light_{};
  std::array<std::uint8_t, kLast - kFirst + 1> floors_{};  ///< A level under each bucket's lights.
};

}  // namespace

ToneCurves gamma_curves(double gamma) {
  ToneCurve curve{};
  for (int level = 0; level <= kTopLevel; ++level) {
    curve[level] = static_cast<float>(std::pow(static_cast<double>(level) / kTopLevel, gamma));
  }
  return {curve, curve, curve};
}

void Encoding::encode(const Picture& picture, EncodedPicture& into,
                      std::optional<Hash> dither) const {
  const auto quantiser = [&](int channel) {
    return Quantiser(curves_[channel], picture.background.channel(channel), dither.has_value());
  };
  const std::array<Quantiser, 3> channels{quantiser(0), quantiser(1), quantiser(2)};
  const bool alike =
      picture.background.is_grey() && curves_[0] == curves_[1] && curves_[1] == curves_[2];
  const auto seed = static_cast<std::uint32_t>(dither.value_or(Hash{}).value);

  into.background = kOpaque | channels[0].background_level() << 16 |
                    channels[1].background_level() << 8 | channels[2].background_level();
  into.rects.clear();
  std::size_t total = 0;
  for (const Patch& patch : picture.patches) total += into.rects.emplace_back(patch.rect).area();
  into.pixels.assign(total, kOpaque);

  std::uint32_t* out = into.pixels.data();
  for (const Patch& patch : picture.patches) {
    const bool grey = patch.channels() == 1;
    if (grey && alike) {
      channels[0].add(patch.light.data(), patch.rect, seed, 0x010101, out);
    } else {
      for (int channel = 0; channel < 3; ++channel) {
        channels[channel].add(patch.at(grey ? 0 : channel, patch.rect.x, patch.rect.y), patch.rect,
                              seed, 0x010000 >> 8 * channel, out);
      }
    }
    out += patch.rect.area();
  }
}

std::vector<std::uint32_t> EncodedPicture::flatten(Rect area) const {
  std::vector<std::uint32_t> flat(area.area(), background);
  const std::uint32_t* source = pixels.data();
  for (const Rect rect : rects) {
    const Rect part = overlap(rect, area);
    for (std::ptrdiff_t y = part.y; !part.empty() && y < part.bottom(); ++y) {
      std::copy_n(source + (y - rect.y) * rect.width + (part.x - rect.x), part.width,
                  flat.begin() + (y - area.y) * area.width + (part.x - area.x));
    }
    source += rect.area();
  }
  return flat;
}

}  // namespace yoke
