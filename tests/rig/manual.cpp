#include "tests/rig/manual.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <boost/algorithm/string/case_conv.hpp>

#include "stimuli/file.hpp"

namespace yoke::rig {

std::vector<std::string> manual_pages() {
  std::vector<std::string> pages{"README.md"};
  for (const auto& file : std::filesystem::directory_iterator(SOURCE_FOLDER "/docs")) {
    if (file.path().extension() == ".md") pages.push_back("docs" / file.path().filename());
  }
  std::ranges::sort(pages);
  return pages;
}

std::vector<std::string> code_blocks(const std::string& page, const std::string& language) {
  const std::string text = read_text(std::filesystem::path(SOURCE_FOLDER) / page, 1);
  const std::string fence = std::string("```").append(language).append("\n");
  std::vector<std::string> blocks;
  for (std::size_t at = text.find(fence); at != std::string::npos; at = text.find(fence, at)) {
    at += fence.size();
    blocks.push_back(text.substr(at, text.find("```", at) - at));
  }
  return blocks;
}

std::vector<std::string> broken_links(const std::string& page) {
  const auto path = std::filesystem::path(SOURCE_FOLDER) / page;
  const auto has_heading = [](const std::filesystem::path& file, const std::string& anchor) {
    std::string slugs = boost::to_lower_copy(read_text(file, 1));
    std::erase_if(slugs, [](char c) { return std::string_view("`',.:?()[]+/").contains(c); });
    std::ranges::replace(slugs, ' ', '-');
    return slugs.contains(fmt::format("#-{}\n", anchor));
  };
  const std::string text = read_text(path, 1);
  std::vector<std::string> broken;
  for (std::size_t at = 0; (at = text.find("](", at)) != std::string::npos;) {
    at += 2;
    const std::string link = text.substr(at, text.find(')', at) - at);
    const std::size_t mark = link.find('#');
    const auto file = mark == 0 ? path : path.parent_path() / link.substr(0, mark);
    if (link.starts_with("https:") || link.contains(' ')) continue;
    if (!exists(file) || (mark != std::string::npos && !has_heading(file, link.substr(mark + 1)))) {
      broken.push_back(link);
    }
  }
  return broken;
}

}  // namespace yoke::rig
