// Crowding: a Sloan letter between two others, anywhere in the visual field.
#pragma once

#include "paradigms/paradigm.hpp"

namespace yoke {

Paradigm crowding_paradigm();

}  // namespace yoke
