// The robot's eye. It shares no code with the renderer or the models.
#pragma once

#include "tests/rig/photodiode.hpp"

namespace yoke::rig {

/// The boxes round the dark marks on a light screen, leaving out the photodiode's corner.
std::vector<Rect> dark_marks(const Capture& capture);

/// The Sloan letter in a box, in lower case.
char read_letter(const Capture& capture, Rect box);

/// The middle one of the marks, leaving out any at the centre of the screen.
Rect middle_mark(const Capture& capture);

}  // namespace yoke::rig
