// What is on the screen for one frame, as linear light. People and models get the same one.
#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <vector>

#include "stimuli/hash.hpp"

namespace yoke {

/// Linear light in each primary, from 0 to 1 (the screen's brightest).
struct Light {
  float red = 0;
  float green = 0;
  float blue = 0;

  static constexpr Light grey(float level) { return {level, level, level}; }
  constexpr bool is_grey() const { return red == green && green == blue; }
  constexpr float channel(int index) const { return index == 0 ? red : index == 1 ? green : blue; }

  /// With the weights of the sRGB primaries.
  constexpr float luminance() const {
    return is_grey() ? red : 0.2126F * red + 0.7152F * green + 0.0722F * blue;
  }

  friend constexpr bool operator==(Light, Light) = default;
};

/// Whole pixels, from the top left of the screen.
struct Rect {
  int x = 0;
  int y = 0;
  int width = 0;
  int height = 0;

  constexpr int right() const { return x + width; }
  constexpr int bottom() const { return y + height; }
  constexpr bool empty() const { return width <= 0 || height <= 0; }
  constexpr std::size_t area() const { return static_cast<std::size_t>(width) * height; }

  friend constexpr bool operator==(Rect, Rect) = default;
};

Rect overlap(Rect a, Rect b);

/// The smallest rectangle that holds both; an empty one adds nothing.
Rect enclose(Rect a, Rect b);

/// One plane of light if grey, else three (red, green, blue), each in rows from the top.
struct Patch {
  Rect rect;
  std::vector<float> light;

  int channels() const { return static_cast<int>(light.size() / rect.area()); }

  /// The pixel at screen position (x, y), and those to its right.
  const float* at(int channel, int x, int y) const { return &light[index(channel, x, y)]; }
  float* at(int channel, int x, int y) { return &light[index(channel, x, y)]; }

  friend bool operator==(const Patch&, const Patch&) = default;

 private:
  std::size_t index(int channel, int x, int y) const {
    return channel * rect.area() + static_cast<std::size_t>(y - rect.y) * rect.width + (x - rect.x);
  }
};

/// A uniform background, and patches that lie on the screen and never overlap.
struct Picture {
  Light background;
  std::vector<Patch> patches;

  /// The smallest rectangle that holds every patch.
  Rect bounds() const;

  friend bool operator==(const Picture&, const Picture&) = default;
};

Hash picture_hash(const Picture& picture);

/// The stored form, described in docs/results.md.
std::string picture_to_bytes(const Picture& picture);
Picture picture_from_bytes(std::string_view bytes);

}  // namespace yoke
