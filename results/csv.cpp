#include "results/csv.hpp"

#include <algorithm>

namespace yoke {
namespace {

bool is_formula(std::string_view text) {
  text.remove_prefix(std::min(text.size(), text.find_first_not_of(" \n")));
  if (text.empty() || !std::string_view("=+-@\t\r").contains(text[0])) {
    return false;
  }
  const bool negative_number = text.size() > 1 && text[0] == '-' &&
                               text.find_first_not_of("0123456789.", 1) == std::string_view::npos;
  return !negative_number;
}

}  // namespace

std::string csv_cell(std::string_view text) {
  const auto splits = [](char c) {
    return c == ',' || c == ';' || c == '"' || (c >= '\t' && c <= '\r');
  };
  if (std::ranges::none_of(text, splits)) return std::string(text);
  std::string cell(1, '"');
  for (const char c : text) cell.append(c == '"' ? 2 : 1, c);
  return cell += '"';
}

std::string csv_text(std::string_view text) {
  return is_formula(text) ? csv_cell(std::string(1, '\'').append(text)) : csv_cell(text);
}

}  // namespace yoke
