#include "runtime/cli/rig_file.hpp"

#include <fmt/format.h>

#include <sstream>

#include "runtime/presenter/rig.hpp"
#include "stimuli/file.hpp"

namespace yoke {
namespace {

bool is_header(const std::string& line) {
  const std::size_t start = line.find_first_not_of(" \t");
  return start != std::string::npos && line[start] == '[';
}

/// The first part of the key that a line sets, or of the table that it opens.
std::string name_in(const std::string& line) {
  const std::size_t start = std::min(line.find_first_not_of(" \t\"'["), line.size());
  return line.substr(start, line.find_first_of(" \t\"'].=", start) - start);
}

}  // namespace

std::string with_setting(const std::string& text, std::string_view key, const std::string& value) {
  std::string top;
  std::string tables;
  std::istringstream lines(text);
  for (std::string line; std::getline(lines, line);) {
    if (!tables.empty() || is_header(line)) {
      tables += line + '\n';
    } else if (name_in(line) != key) {
      top += line + '\n';
    }
  }
  const std::size_t last = top.find_last_not_of('\n');
  if (!value.empty()) {
    top.insert(last == std::string::npos ? 0 : last + 2, fmt::format("{} = {}\n", key, value));
  }
  return top + tables;
}

std::string with_table(const std::string& text, std::string_view name, const std::string& body) {
  std::string kept;
  bool inside = false;
  std::istringstream lines(with_setting(text, name, ""));
  for (std::string line; std::getline(lines, line);) {
    if (is_header(line)) inside = name_in(line) == name;
    if (!inside || name_in(line).starts_with('#')) kept += line + '\n';
  }
  kept.erase(kept.find_last_not_of('\n') + 1);
  return fmt::format("{}\n\n[{}]\n{}", kept, name, body);
}

void save_rig(const std::filesystem::path& file, const std::string& text) {
  parse_rig(text, file);
  replace_whole(file, [&](const std::filesystem::path& draft) { write_file(draft, text); });
}

}  // namespace yoke
