// Numbers of things, for messages.
#pragma once

#include <fmt/format.h>

#include <concepts>

namespace yoke {

/// "1 run", "2 runs".
std::string counted(std::integral auto count, std::string_view noun) {
  return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

}  // namespace yoke
