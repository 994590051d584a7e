// All that OpenGL does: copy finished pixels to the back buffer.
#pragma once

#include "stimuli/encoding.hpp"

namespace yoke {

/// Owns the program's one texture. Lives on the thread that holds the GL context.
class Blitter {
 public:
  Blitter(int width_px, int height_px);
  ~Blitter();
  Blitter(const Blitter&) = delete;
  Blitter& operator=(const Blitter&) = delete;

  /// Returns once the back buffer holds the picture.
  void draw(const EncodedPicture& picture);

 private:
  void clear(std::uint32_t colour) const;

  Hash layout_;
  Rect screen_;
  unsigned texture_ = 0;
  unsigned framebuffer_ = 0;
};

}  // namespace yoke
