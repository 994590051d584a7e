// Bent wires.
#pragma once

#include "stimuli/scene.hpp"

namespace yoke {

/// The vertices of seven equal segments in random directions, centred on their mean and scaled
/// to a sphere of diameter `size`.
std::vector<std::array<Degrees, 3>> random_wire(Hash seed, Degrees size);

/// One shape for each segment, `time` after the wire's onset.
std::vector<Shape> project(const Wire& wire, Seconds time);

}  // namespace yoke
