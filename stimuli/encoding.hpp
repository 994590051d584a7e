// Linear light to the 8-bit values that make a screen give that light.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <vector>

#include "stimuli/picture.hpp"

namespace yoke {

/// Pixels are 0xFFRRGGBB. Rectangles are painted over the background, in order.
struct EncodedPicture {
  std::uint32_t background = 0;
  std::vector<Rect> rects;
  std::vector<std::uint32_t> pixels;  ///< Each rectangle's rows in turn.

  /// Every pixel of `area`, in rows from the top.
  std::vector<std::uint32_t> flatten(Rect area) const;
};

inline constexpr int kTopLevel = 255;

/// The light that each of a primary's 256 levels gives. It never falls from one to the next.
using ToneCurve = std::array<float, kTopLevel + 1>;
using ToneCurves = std::array<ToneCurve, 3>;

/// For a screen whose light is its input to the power `gamma`.
ToneCurves gamma_curves(double gamma);

class Encoding {
 public:
  explicit Encoding(const ToneCurves& curves) : curves_(curves) {}
  explicit Encoding(double gamma) : curves_(gamma_curves(gamma)) {}

  /// Each pixel takes the level nearest in light. With a `dither` seed it takes one of the two
  /// round it, so that an area's mean is right; the background still takes one level, and the
  /// lights near it move with it, so that contrasts hold. Reuses the memory of `into`.
  void encode(const Picture& picture, EncodedPicture& into, std::optional<Hash> dither = {}) const;

 private:
  ToneCurves curves_;
};

}  // namespace yoke
