// Põder (2020), "Crowding and attention in a framework of neural network model".
#pragma once

#include "model/model.hpp"

namespace yoke {

ModelSheet poder_sheet();

}  // namespace yoke
