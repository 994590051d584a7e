#include "stimuli/artwork.hpp"

#include <librsvg/rsvg.h>

#include <algorithm>
#include <cmath>
#include <cstring>

#include "stimuli/error.hpp"
#include "stimuli/paper.hpp"
#include "stimuli/photo.hpp"
#include "stimuli/png.hpp"

namespace yoke {
namespace {

/// Fainter marks do not count towards a drawing's size or symmetry.
constexpr float kLeastInk = 0.25F;

/// With no base address, librsvg loads nothing that the file refers to.
void paint_svg(const std::string& name, const std::string& svg, cairo_t* cairo) {
  constexpr double kSide = 100;
  GError* error = nullptr;
  const std::unique_ptr<RsvgHandle, decltype(&g_object_unref)> handle(
      rsvg_handle_new_from_data(reinterpret_cast<const guint8*>(svg.data()), svg.size(), &error),
      g_object_unref);
  cairo_save(cairo);
  cairo_scale(cairo, 1 / kSide, 1 / kSide);
  const RsvgRectangle page{0, 0, kSide, kSide};
  if (handle) rsvg_handle_render_document(handle.get(), cairo, &page, &error);
  cairo_restore(cairo);
  if (error == nullptr) return;
  const std::unique_ptr<GError, decltype(&g_error_free)> owned(error, g_error_free);
  throw BadInput("the drawing {} is not a sound SVG file: {}", name, owned->message);
}

Surface decode_png(const std::string& name, std::string_view png) {
  const auto header = [&](std::size_t at) {
    std::uint64_t number = 0;
    for (const char byte : png.substr(at, 4)) number = number << 8 | std::uint8_t(byte);
    return number;
  };
  if (png.starts_with("\x89PNG") && png.size() > 24 && header(16) * header(20) > kMostPixels) {
    throw BadInput("the drawing {} has over {} pixels; save it smaller", name, kMostPixels);
  }
  Surface surface(cairo_image_surface_create_from_png_stream(
                      [](void* from, unsigned char* into, unsigned size) {
                        auto& rest = *static_cast<std::string_view*>(from);
                        if (size > rest.size()) return CAIRO_STATUS_READ_ERROR;
                        std::memcpy(into, rest.data(), size);
                        rest.remove_prefix(size);
                        return CAIRO_STATUS_SUCCESS;
                      },
                      &png),
                  cairo_surface_destroy);
  if (cairo_surface_status(surface.get()) != CAIRO_STATUS_SUCCESS) {
    throw BadInput("the drawing {} is not a sound PNG file", name);
  }
  return surface;
}

/// A scan's paper is seldom pure white, so ink is measured from the picture's commonest light.
std::vector<std::uint8_t> ink_over_paper(const std::string& name, const std::vector<float>& ink) {
  std::vector<float> sorted = ink;
  const auto quartile = sorted.begin() + std::ssize(sorted) / 4;
  std::ranges::nth_element(sorted, quartile);
  const float paper = *quartile;
  if (paper > 0.6F) throw BadInput("the drawing {} must be dark lines on a light ground", name);
  std::vector<std::uint8_t> mask(ink.size());
  std::ranges::transform(ink, mask.begin(), [&](float value) {
    return static_cast<std::uint8_t>(
        std::lround(255 * std::max(0.0F, value - paper) / (1 - paper)));
  });
  return mask;
}

}  // namespace

Artwork::Artwork(std::string name, std::string source)
    : name_(std::move(name)), source_(std::move(source)) {}

void Artwork::paint_page(const Page& page, cairo_t* cairo) const {
  if (page.ink.empty()) {
    paint_svg(name_, source_, cairo);
    return;
  }
  const Surface mask(cairo_image_surface_create_for_data(const_cast<std::uint8_t*>(page.ink.data()),
                                                         CAIRO_FORMAT_A8, page.width_px,
                                                         page.height_px, page.width_px),
                     cairo_surface_destroy);
  const double pixel = 1.0 / std::max(page.width_px, page.height_px);
  cairo_save(cairo);
  cairo_scale(cairo, pixel, pixel);
  cairo_set_source_rgb(cairo, 0, 0, 0);
  cairo_mask_surface(cairo, mask.get(), 0, 0);
  cairo_restore(cairo);
}

const Artwork::Page& Artwork::page() const {
  const std::scoped_lock lock(mutex_);
  if (page_.box.width > 0) return page_;
  Page page;
  if (const auto png = png_from_data_url(source_)) {
    constexpr double kLongestPx = 768;
    const Surface image = decode_png(name_, *png);
    const int width = cairo_image_surface_get_width(image.get());
    const int height = cairo_image_surface_get_height(image.get());
    const double scale = std::min(1.0, kLongestPx / std::max(width, height));
    page.width_px = static_cast<int>(std::ceil(width * scale / 4)) * 4;  // Cairo's stride.
    page.height_px = static_cast<int>(std::ceil(height * scale));
    Paper paper(page.width_px, page.height_px);
    cairo_scale(paper.cairo(), scale, scale);
    cairo_set_source_surface(paper.cairo(), image.get(), 0, 0);
    cairo_paint(paper.cairo());
    page.ink = ink_over_paper(name_, paper.ink(true));
  }
  constexpr int kSide = 256;
  Paper paper(kSide, kSide);
  cairo_scale(paper.cairo(), kSide, kSide);
  paint_page(page, paper.cairo());
  Rect box;
  for (int i = 0; const float ink : paper.ink()) {
    if (ink > kLeastInk) box = enclose(box, {i % kSide, i / kSide, 1, 1});
    ++i;
  }
  if (box.empty()) throw BadInput("the drawing {} has no dark lines", name_);
  page.centre_x = (box.x + box.width / 2.0) / kSide;
  page.centre_y = (box.y + box.height / 2.0) / kSide;
  page.box = {1.0 * box.width / kSide, 1.0 * box.height / kSide};
  return page_ = std::move(page);
}

Artwork::Extent Artwork::extent() const {
  const auto [width, height] = page().box;
  return {width / std::max(width, height), height / std::max(width, height)};
}

void Artwork::paint(cairo_t* cairo) const {
  const Page& known = page();
  const double scale = 1 / std::max(known.box.width, known.box.height);
  cairo_save(cairo);
  cairo_scale(cairo, scale, scale);
  cairo_translate(cairo, -known.centre_x, -known.centre_y);
  paint_page(known, cairo);
  cairo_restore(cairo);
}

bool Artwork::symmetric() const {
  // Nine tenths of its ink lie within 2% of its size of the mirror image's.
  constexpr int kSize = 100;
  constexpr int kReach = 2;
  constexpr int kSide = kSize + 4 * kReach;
  Paper paper(kSide, kSide);
  cairo_translate(paper.cairo(), kSide / 2.0, kSide / 2.0);
  cairo_scale(paper.cairo(), kSize, kSize);
  paint(paper.cairo());
  const std::vector<float> ink = paper.ink();
  const float least = std::ranges::max(ink) / 2;
  const auto mirrored = [&](int x, int y) {
    for (int down = -kReach; down <= kReach; ++down) {
      for (int right = -kReach; right <= kReach; ++right) {
        const bool near = down * down + right * right <= kReach * kReach;
        if (near && ink[(y + down) * kSide + kSide - 1 - x + right] > least) return true;
      }
    }
    return false;
  };
  int inked = 0;
  int matched = 0;
  for (int y = kReach; y < kSide - kReach; ++y) {
    for (int x = kReach; x < kSide - kReach; ++x) {
      if (ink[y * kSide + x] <= least) continue;
      ++inked;
      matched += mirrored(x, y) ? 1 : 0;
    }
  }
  return matched * 10 >= inked * 9;
}

}  // namespace yoke
