#include "runtime/presenter/blitter.hpp"

#define GL_GLEXT_PROTOTYPES
#include <GL/gl.h>
#include <GL/glext.h>

#include <stdexcept>
#include <utility>

namespace yoke {

Blitter::Blitter(int width_px, int height_px) : screen_{0, 0, width_px, height_px} {
  glDisable(GL_DITHER);
  glGenTextures(1, &texture_);
  glBindTexture(GL_TEXTURE_2D, texture_);
  // This layout is the window's own, so that drivers can copy it without converting.
  glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA, width_px, height_px, 0, GL_BGRA, GL_UNSIGNED_BYTE,
               nullptr);
  glGenFramebuffers(1, &framebuffer_);
  glBindFramebuffer(GL_READ_FRAMEBUFFER, framebuffer_);
  glFramebufferTexture2D(GL_READ_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, texture_, 0);
  if (glCheckFramebufferStatus(GL_READ_FRAMEBUFFER) != GL_FRAMEBUFFER_COMPLETE) {
    throw std::runtime_error("the graphics driver cannot copy pictures; Yoke needs OpenGL 3.0");
  }
}

Blitter::~Blitter() {
  glDeleteFramebuffers(1, &framebuffer_);
  glDeleteTextures(1, &texture_);
}

void Blitter::draw(const EncodedPicture& picture) {
  // Where a picture has the last one's layout, its patches cover all that must change.
  const Hash layout =
      hash_of(picture.background).with_bytes(std::as_bytes(std::span{picture.rects}));
  if (std::exchange(layout_, layout) != layout) clear(picture.background);
  const std::uint32_t* pixels = picture.pixels.data();
  for (const Rect rect : picture.rects) {
    if (const Rect part = overlap(rect, screen_); !part.empty()) {
      glPixelStorei(GL_UNPACK_ROW_LENGTH, rect.width);
      glTexSubImage2D(GL_TEXTURE_2D, 0, part.x, part.y, part.width, part.height, GL_BGRA,
                      GL_UNSIGNED_BYTE,
                      pixels + std::ptrdiff_t{part.y - rect.y} * rect.width + (part.x - rect.x));
    }
    pixels += rect.area();
  }
  // The texture's rows run from the top, and the window's from the bottom.
  glBlitFramebuffer(0, 0, screen_.width, screen_.height, 0, screen_.height, screen_.width, 0,
                    GL_COLOR_BUFFER_BIT, GL_NEAREST);
  glFinish();
}

void Blitter::clear(std::uint32_t colour) const {
  const auto channel = [&](int shift) { return static_cast<float>(colour >> shift & 0xFF) / 255; };
  glBindFramebuffer(GL_DRAW_FRAMEBUFFER, framebuffer_);
  glClearColor(channel(16), channel(8), channel(0), 1);
  glClear(GL_COLOR_BUFFER_BIT);
  glBindFramebuffer(GL_DRAW_FRAMEBUFFER, 0);
}

}  // namespace yoke
