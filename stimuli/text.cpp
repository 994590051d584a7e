#include "stimuli/text.hpp"

#include <pango/pangocairo.h>

#include <memory>

namespace yoke {
namespace {

template <typename T>
using Object = std::unique_ptr<T, decltype(&g_object_unref)>;

Object<PangoLayout> lay_out(const Text& text, double pixels_per_degree) {
  const Object<PangoContext> context(
      pango_font_map_create_context(pango_cairo_font_map_get_default()), g_object_unref);
  Object<PangoLayout> layout(pango_layout_new(context.get()), g_object_unref);
  const std::unique_ptr<PangoFontDescription, decltype(&pango_font_description_free)> font(
      pango_font_description_from_string("Sans"), pango_font_description_free);
  pango_font_description_set_absolute_size(font.get(),
                                           text.size.value * pixels_per_degree * PANGO_SCALE);
  pango_layout_set_font_description(layout.get(), font.get());
  pango_layout_set_width(layout.get(),
                         static_cast<int>(text.wrap.value * pixels_per_degree * PANGO_SCALE));
  pango_layout_set_wrap(layout.get(), PANGO_WRAP_WORD_CHAR);
  pango_layout_set_alignment(layout.get(), PANGO_ALIGN_CENTER);
  pango_layout_set_line_spacing(layout.get(), 1.2F);
  pango_layout_set_text(layout.get(), text.text.c_str(), -1);
  return layout;
}

}  // namespace

Mask text_coverage(const Text& text, const Screen& screen) {
  const auto layout = lay_out(text, screen.pixels_per_degree());
  PangoRectangle ink{};
  PangoRectangle box{};
  pango_layout_get_pixel_extents(layout.get(), &ink, &box);
  const PixelPoint centre = screen.to_pixels(text.centre);
  const int left = static_cast<int>(centre.x.value) - box.x - box.width / 2;
  const int top = static_cast<int>(centre.y.value) - box.y - box.height / 2;
  const Rect rect = overlap({left + ink.x, top + ink.y, ink.width, ink.height},
                            {0, 0, screen.width_px, screen.height_px});
  if (rect.empty()) return {};

  const std::unique_ptr<cairo_surface_t, decltype(&cairo_surface_destroy)> surface(
      cairo_image_surface_create(CAIRO_FORMAT_A8, rect.width, rect.height), cairo_surface_destroy);
  const std::unique_ptr<cairo_t, decltype(&cairo_destroy)> cairo(cairo_create(surface.get()),
                                                                 cairo_destroy);
  cairo_move_to(cairo.get(), left - rect.x, top - rect.y);
  pango_cairo_show_layout(cairo.get(), layout.get());
  cairo_surface_flush(surface.get());

  Mask mask{rect, {}};
  mask.coverage.reserve(rect.area());
  const unsigned char* row = cairo_image_surface_get_data(surface.get());
  for (int y = 0; y < rect.height; ++y, row += cairo_image_surface_get_stride(surface.get())) {
    for (int x = 0; x < rect.width; ++x) mask.coverage.push_back(static_cast<float>(row[x]) / 255);
  }
  return mask;
}

}  // namespace yoke
