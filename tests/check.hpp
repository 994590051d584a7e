// Catch2, version 2 or 3, and what every test file wants with it.
#pragma once

#if __has_include(<catch2/catch_test_macros.hpp>)
#include <catch2/catch_approx.hpp>
#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators.hpp>
using Catch::Approx;
#else
#include <catch2/catch.hpp>
#endif

#include <string>

#include "stimuli/error.hpp"

namespace yoke {

/// Equal to any text that contains it.
struct Mentions {
  std::string part;

  friend bool operator==(const std::string& text, const Mentions& wanted) {
    return text.contains(wanted.part);
  }
  friend std::ostream& operator<<(std::ostream& stream, const Mentions& wanted) {
    return stream << "text with \"" << wanted.part << '"';
  }
};

/// The message with which `action` refuses its input.
std::string refusal(const auto& action) {
  try {
    action();
  } catch (const BadInput& error) {
    return error.what();
  }
  return "(it was accepted)";
}

}  // namespace yoke
