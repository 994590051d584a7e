#include "stimuli/png.hpp"

#include <cairo.h>
#include <glib.h>

#include <memory>
#include <stdexcept>

#include "stimuli/encoding.hpp"

namespace yoke {

std::string to_png(const Picture& picture, Rect area) {
  EncodedPicture encoded;
  Encoding(2.2).encode(picture, encoded);
  return to_png(encoded.flatten(area), area.width);
}

std::string to_png(std::vector<std::uint32_t> pixels, int width) {
  const std::unique_ptr<cairo_surface_t, decltype(&cairo_surface_destroy)> surface(
      cairo_image_surface_create_for_data(reinterpret_cast<unsigned char*>(pixels.data()),
                                          CAIRO_FORMAT_RGB24, width,
                                          static_cast<int>(pixels.size() / width), width * 4),
      cairo_surface_destroy);
  std::string png;
  const cairo_status_t status = cairo_surface_write_to_png_stream(
      surface.get(),
      [](void* into, const unsigned char* bytes, unsigned size) {
        static_cast<std::string*>(into)->append(reinterpret_cast<const char*>(bytes), size);
        return CAIRO_STATUS_SUCCESS;
      },
      &png);
  if (status != CAIRO_STATUS_SUCCESS) throw std::runtime_error(cairo_status_to_string(status));
  return png;
}

std::string data_url(std::string_view png) {
  const std::unique_ptr<char, decltype(&g_free)> text(
      g_base64_encode(reinterpret_cast<const guchar*>(png.data()), png.size()), g_free);
  return std::string("data:image/png;base64,") + text.get();
}

}  // namespace yoke
