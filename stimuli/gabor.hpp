// Painting a Gabor.
#pragma once

#include "stimuli/canvas.hpp"
#include "stimuli/scene.hpp"
#include "stimuli/screen.hpp"

namespace yoke {

/// The pixels whose centres lie in the Gabor's square, on the screen or not.
Rect gabor_bounds(const Gabor& gabor, const Screen& screen);

/// Samples the Gabor at pixel centres, with the screen's scale at the Gabor's own centre.
void paint_gabor(Canvas& canvas, const Gabor& gabor, const Screen& screen, Seconds time);

}  // namespace yoke
