#include "stimuli/photo.hpp"

#include <gdk-pixbuf/gdk-pixbuf.h>

#include <algorithm>

#include "stimuli/base64.hpp"
#include "stimuli/error.hpp"
#include "stimuli/resampling.hpp"
#include "stimuli/srgb.hpp"

namespace yoke {
namespace {

template <typename T>
using Object = std::unique_ptr<T, decltype(&g_object_unref)>;

/// What is settled once a file's header has been read.
struct Sizing {
  int vector_side = 0;  ///< The longer side at which to draw an SVG file.
  bool too_large = false;

  static void choose(GdkPixbufLoader* loader, int width, int height, Sizing* self) {
    GdkPixbufFormat* format = gdk_pixbuf_loader_get_format(loader);
    if (format != nullptr && gdk_pixbuf_format_is_scalable(format) != 0) {
      const double scale = static_cast<double>(self->vector_side) / std::max({width, height, 1});
      gdk_pixbuf_loader_set_size(loader, std::max(1, static_cast<int>(std::lround(width * scale))),
                                 std::max(1, static_cast<int>(std::lround(height * scale))));
    } else if (std::int64_t{width} * height > kMostPixels) {
      self->too_large = true;
      gdk_pixbuf_loader_set_size(loader, 0, 0);
    }
  }
};

/// Turned upright, as a camera's note in it asks.
Object<GdkPixbuf> decode(const std::string& name, std::string_view bytes, int vector_side) {
  const Object<GdkPixbufLoader> loader(gdk_pixbuf_loader_new(), g_object_unref);
  Sizing sizing{vector_side};
  g_signal_connect(loader.get(), "size-prepared", G_CALLBACK(Sizing::choose), &sizing);
  GError* error = nullptr;
  gdk_pixbuf_loader_write(loader.get(), reinterpret_cast<const guchar*>(bytes.data()), bytes.size(),
                          &error);
  gdk_pixbuf_loader_close(loader.get(), error == nullptr ? &error : nullptr);
  const std::unique_ptr<GError, decltype(&g_error_free)> owned(error, g_error_free);
  GdkPixbuf* pixels = gdk_pixbuf_loader_get_pixbuf(loader.get());
  if (sizing.too_large) throw BadInput("{} has over {} pixels; save it smaller", name, kMostPixels);
  if (owned || pixels == nullptr) {
    throw BadInput("{} is not a sound picture file: {}", name, owned ? owned->message : "empty");
  }
  return {gdk_pixbuf_apply_embedded_orientation(pixels), g_object_unref};
}

/// The decoders fill in the rest of a file that was cut short, and say nothing.
bool cut_short(std::string_view bytes) {
  using namespace std::string_view_literals;
  if (bytes.starts_with("\x89PNG")) return bytes.rfind("IEND") == std::string_view::npos;
  if (!bytes.starts_with("\xFF\xD8")) return false;
  const std::size_t last_scan = bytes.rfind("\xFF\xDA\x00"sv);
  return bytes.find("\xFF\xD9", last_scan) == std::string_view::npos;
}

/// Rows of 8-bit red, green, blue and perhaps alpha.
struct Raster {
  explicit Raster(const GdkPixbuf* pixels)
      : bytes(gdk_pixbuf_read_pixels(pixels)),
        width(gdk_pixbuf_get_width(pixels)),
        height(gdk_pixbuf_get_height(pixels)),
        stride(gdk_pixbuf_get_rowstride(pixels)),
        channels(gdk_pixbuf_get_n_channels(pixels)) {}

  const std::uint8_t* at(int x, int y) const { return bytes + y * stride + x * channels; }

  bool in_colour() const {
    for (int y = 0; y < height; ++y) {
      for (int x = 0; x < width; ++x) {
        if (at(x, y)[0] != at(x, y)[1] || at(x, y)[1] != at(x, y)[2]) return true;
      }
    }
    return false;
  }

  const std::uint8_t* bytes;
  int width;
  int height;
  std::ptrdiff_t stride;
  std::ptrdiff_t channels;
};

/// Each cell has its `lights` channels, times its opacity, and then its opacity.
Texels grid_of(const Raster& raster, const Photo& photo, int lights) {
  const auto read_row = [&raster, &photo, lights](int row, std::span<float> cells) {
    const auto& light_of = srgb_lights();
    const int y = photo.upside_down ? raster.height - 1 - row : row;
    const bool backwards = photo.mirrored != photo.upside_down;
    float* out = cells.data();
    for (int x = 0; x < raster.width; ++x) {
      const std::uint8_t* pixel = raster.at(backwards ? raster.width - 1 - x : x, y);
      const auto opacity =
          static_cast<float>(photo.opacity * (raster.channels == 4 ? pixel[3] / 255.0 : 1));
      for (int c = 0; c < lights; ++c) *out++ = opacity * light_of[pixel[c]];
      *out++ = opacity;
    }
  };
  return {raster.width, raster.height, lights + 1, true, read_row};
}

}  // namespace

PictureFile read_picture_file(const std::string& name, std::string_view bytes) {
  constexpr int kVectorSide = 512;
  const Object<GdkPixbuf> pixels = decode(name, bytes, kVectorSide);
  if (cut_short(bytes)) throw BadInput("{} is not a sound picture file: it is cut short", name);
  const Raster raster(pixels.get());
  return {name, to_base64(bytes), raster.width, raster.height};
}

Point photo_sides(const Photo& photo) {
  const PictureFile& file = *photo.file;
  const Degrees pixel = photo.size / std::max(file.width_px, file.height_px);
  return {pixel * file.width_px, pixel * file.height_px};
}

void paint_photo(Canvas& canvas, const Photo& photo, const Screen& screen) {
  constexpr int kLargestVectorSide = 4096;
  const Rect box = pixel_box(photo.centre, photo_sides(photo), screen);
  const Rect rect = overlap(box, {0, 0, screen.width_px, screen.height_px});
  if (rect.empty()) return;
  const Object<GdkPixbuf> pixels =
      decode(photo.file->name, from_base64(photo.file->base64),
             std::min(kLargestVectorSide, std::max(box.width, box.height)));
  const Raster raster(pixels.get());
  const int lights = raster.in_colour() ? 3 : 1;
  const std::vector<float> cells = resample(grid_of(raster, photo, lights), box, rect);

  Patch& patch = canvas.patch_over(rect, lights == 3);
  for (int channel = 0; channel < patch.channels(); ++channel) {
    const int source = std::min(channel, lights - 1);
    const float* cell = cells.data();
    for (int y = rect.y; y < rect.bottom(); ++y) {
      float* row = patch.at(channel, rect.x, y);
      for (int x = 0; x < rect.width; ++x, cell += lights + 1) {
        row[x] = std::clamp(row[x] * (1 - cell[lights]) + cell[source], 0.0F, 1.0F);
      }
    }
  }
}

}  // namespace yoke
