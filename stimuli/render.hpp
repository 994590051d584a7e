// The one renderer. It needs no display and may run on any thread.
#pragma once

#include "stimuli/coverage.hpp"
#include "stimuli/scene.hpp"
#include "stimuli/screen.hpp"

namespace yoke {

/// The scene `frame` frames after its onset, cut to the screen.
Picture render(const Scene& scene, const Screen& screen, Frames frame = {});

/// Whether the picture depends on the frame.
bool moves(const Scene& scene);

std::vector<PixelOutline> to_pixels(const Shape& shape, const Screen& screen);

}  // namespace yoke
