#include "stimuli/error.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <numeric>

namespace yoke {
namespace {

std::size_t edit_distance(std::string_view a, std::string_view b) {
  std::vector<std::size_t> row(b.size() + 1);
  std::ranges::iota(row, 0);
  for (const char letter : a) {
    std::size_t diagonal = row[0]++;
    for (std::size_t j = 1; j < row.size(); ++j) {
      const std::size_t swapped = diagonal + (letter == b[j - 1] ? 0 : 1);
      diagonal = row[j];
      row[j] = std::min({swapped, row[j] + 1, row[j - 1] + 1});
    }
  }
  return row.back();
}

}  // namespace

std::string unknown_name(std::string_view what, std::string_view name,
                         const std::vector<std::string>& valid) {
  name = name.substr(0, 80);
  if (valid.empty()) return fmt::format("unknown {} '{}'; there are none", what, name);
  const std::string& nearest = *std::ranges::min_element(
      valid, {}, [&](const std::string& other) { return edit_distance(name, other); });
  const bool close = name.size() > 2 && edit_distance(name, nearest) <= nearest.size() / 2;
  constexpr std::ptrdiff_t kMostListed = 40;
  const std::ptrdiff_t listed = std::min(kMostListed, std::ssize(valid));
  return fmt::format(
      "unknown {} '{}'; {} from: {}{}", what, name,
      close ? fmt::format("did you mean '{}'? Choose", nearest) : "choose",
      fmt::join(valid.begin(), valid.begin() + listed, ", "),
      listed < std::ssize(valid) ? fmt::format(" and {} more", std::ssize(valid) - listed) : "");
}

const std::string& require_known(const std::vector<std::string>& valid, std::string_view what,
                                 std::string_view name, std::string_view where) {
  const auto found = std::ranges::find(valid, name);
  if (found != valid.end()) return *found;
  throw BadInput("{}{}{}", where, where.empty() ? "" : ": ", unknown_name(what, name, valid));
}

}  // namespace yoke
