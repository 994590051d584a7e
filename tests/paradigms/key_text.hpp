// A key of a trial's condition, as a table would show it.
#pragma once

#include "paradigms/trial.hpp"

namespace yoke {

inline std::string key_text(const Trial& trial, const char* key) {
  return to_text(trial.condition.at(key));
}

}  // namespace yoke
