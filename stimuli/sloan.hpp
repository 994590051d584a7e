// The nine Sloan letters used in crowding studies, built on their 5 x 5 grid with strokes one
// unit wide.
#pragma once

#include <string_view>

#include "stimuli/scene.hpp"

namespace yoke {

inline constexpr std::string_view kSloanLetters = "DHKNORSVZ";

/// `letter` is one of kSloanLetters; `size` is both its width and its height.
Shape sloan_letter(char letter, Point centre, Degrees size, Light light);

}  // namespace yoke
