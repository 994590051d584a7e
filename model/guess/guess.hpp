// The baseline that answers every question at chance.
#pragma once

#include "model/model.hpp"

namespace yoke {

ModelSheet guess_sheet();

}  // namespace yoke
