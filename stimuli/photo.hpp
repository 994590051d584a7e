// Picture files as stimuli.
#pragma once

#include <string>

#include "stimuli/canvas.hpp"
#include "stimuli/scene.hpp"
#include "stimuli/screen.hpp"

namespace yoke {

constexpr std::int64_t kMostPixels = 40'000'000;

/// A PNG, JPEG, BMP, GIF, TIFF or SVG file, taken as sRGB. It is decoded each time that it is
/// painted, so a large set takes no more memory than its files.
struct PictureFile {
  std::string name;
  std::string base64;
  int width_px = 0;  ///< When upright.
  int height_px = 0;
};

/// Refuses a file that is damaged or huge. `name` is for errors.
PictureFile read_picture_file(const std::string& name, std::string_view bytes);

/// Its width and height.
Point photo_sides(const Photo& photo);

void paint_photo(Canvas& canvas, const Photo& photo, const Screen& screen);

}  // namespace yoke
