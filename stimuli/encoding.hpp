// Linear light to the 8-bit values that make a screen give that light.
#pragma once

#include <cstdint>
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

class Encoding {
 public:
  /// For a screen whose light is its input to the power `gamma`.
  explicit Encoding(double gamma);

  /// Reuses the memory of `into`.
  void encode(const Picture& picture, EncodedPicture& into) const;

 private:
  /// The pixel for a grey of this light.
  std::uint32_t grey(float light) const;

  std::vector<std::uint32_t> greys_;
};

}  // namespace yoke
