// The screen on which models are tested.
#pragma once

#include "stimuli/screen.hpp"

namespace yoke {

inline constexpr Screen kFullHd{1920, 1080, Centimetres{53}, Centimetres{57}, Hertz{60}};

}  // namespace yoke
