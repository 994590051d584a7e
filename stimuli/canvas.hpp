// A picture being painted.
#pragma once

#include "stimuli/coverage.hpp"
#include "stimuli/picture.hpp"

namespace yoke {

/// Keeps a picture's patches from overlapping, by merging those that would.
class Canvas {
 public:
  explicit Canvas(Light background) : picture_{background, {}} {}

  /// A patch that holds `rect` and what has been painted there; in colour if `colour` is set.
  /// The next call may invalidate it.
  Patch& patch_over(Rect rect, bool colour);

  void paint(const Mask& mask, Light light);

  /// Paints another picture's patches, moved right and down.
  void paste(const Picture& picture, int right, int down);

  Picture finish() && { return std::move(picture_); }

 private:
  Picture picture_;
};

}  // namespace yoke
