// Text as a coverage mask.
#pragma once

#include "stimuli/coverage.hpp"
#include "stimuli/scene.hpp"
#include "stimuli/screen.hpp"

namespace yoke {

/// The part of the text that is on the screen. Markup is not interpreted.
Mask text_coverage(const Text& text, const Screen& screen);

}  // namespace yoke
