#include "stimuli/encoding.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

namespace yoke {
namespace {

// The table is indexed by a float's exponent and top 10 fraction bits, so it is as fine near
// black, where the curve is steep, as near white: no light is more than 0.06 levels off.
constexpr int kDroppedBits = 13;
constexpr std::uint32_t kEntries = (std::bit_cast<std::uint32_t>(1.0F) >> kDroppedBits) + 1;
constexpr std::uint32_t kOpaque = 0xFF000000;

}  // namespace

Encoding::Encoding(double gamma) : greys_(kEntries, 0xFFFFFFFF) {
  auto from = greys_.begin();
  for (int value = 0; value < 255; ++value) {
    const auto limit = static_cast<float>(std::pow((value + 0.5) / 255, gamma));
    const std::uint32_t rounded = std::bit_cast<std::uint32_t>(limit) + (1U << (kDroppedBits - 1));
    const auto to = greys_.begin() + (rounded >> kDroppedBits);
    std::fill(from, to, kOpaque | value * 0x010101);
    from = to;
  }
}

std::uint32_t Encoding::grey(float light) const {
  // Light is never negative, but rounding can take it just past 1.
  return greys_[std::min(std::bit_cast<std::uint32_t>(light) >> kDroppedBits, kEntries - 1)];
}

void Encoding::encode(const Picture& picture, EncodedPicture& into) const {
  const auto pack = [&](float red, float green, float blue) {
    return (grey(red) & 0xFFFF0000) | (grey(green) & 0xFF00) | (grey(blue) & 0xFF);
  };
  into.background = pack(picture.background.red, picture.background.green, picture.background.blue);
  into.rects.clear();
  std::size_t total = 0;
  for (const Patch& patch : picture.patches) total += into.rects.emplace_back(patch.rect).area();
  into.pixels.resize(total);

  std::uint32_t* out = into.pixels.data();
  for (const Patch& patch : picture.patches) {
    const std::size_t area = patch.rect.area();
    const float* in = patch.light.data();
    if (patch.channels() == 1) {
      for (std::size_t i = 0; i < area; ++i) out[i] = grey(in[i]);
    } else {
      for (std::size_t i = 0; i < area; ++i) out[i] = pack(in[i], in[area + i], in[2 * area + i]);
    }
    out += area;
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
