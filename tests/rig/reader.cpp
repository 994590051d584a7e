#include "tests/rig/reader.hpp"

#include <algorithm>
#include <array>
#include <string_view>

namespace yoke::rig {
namespace {

/// The letter, then the ninths of ink in each cell of its 5 x 5 grid.
constexpr std::array<std::string_view, 9> kLetters{
    "d"
    "99983"
    "90028"
    "90009"
    "90028"
    "99983",
    "h"
    "90009"
    "90009"
    "99999"
    "90009"
    "90009",
    "k"
    "90275"
    "94830"
    "98810"
    "91480"
    "90066",
    "n"
    "95009"
    "98609"
    "92829"
    "90689"
    "90059",
    "o"
    "17971"
    "73037"
    "90009"
    "73037"
    "17971",
    "r"
    "99995"
    "90019"
    "99995"
    "90181"
    "90047",
    "s"
    "59995"
    "91014"
    "59995"
    "41019"
    "59995",
    "v"
    "72027"
    "46064"
    "08180"
    "06760"
    "02920",
    "z"
    "99999"
    "00285"
    "02820"
    "58200"
    "99999",
};

}  // namespace

std::vector<Rect> dark_marks(const Capture& capture) {
  std::vector<bool> seen(capture.pixels.size());
  const auto claim = [&](int x, int y) {
    if (x < 0 || y < 0 || x >= capture.width || y >= capture.height || (x < 50 && y < 50) ||
        capture.grey(x, y) > 186 || seen[y * capture.width + x]) {
      return false;
    }
    seen[y * capture.width + x] = true;
    return true;
  };
  std::vector<Rect> marks;
  for (int i = 0; i < std::ssize(seen); ++i) {
    if (!claim(i % capture.width, i / capture.width)) continue;
    Rect& box = marks.emplace_back();
    for (std::vector<std::array<int, 2>> open{{i % capture.width, i / capture.width}};
         !open.empty();) {
      const auto [x, y] = open.back();
      open.pop_back();
      box = enclose(box, {x, y, 1, 1});
      for (int near = 0; near < 9; ++near) {
        const std::array next{x + near % 3 - 1, y + near / 3 - 1};
        if (claim(next[0], next[1])) open.push_back(next);
      }
    }
  }
  return marks;
}

char read_letter(const Capture& capture, Rect box) {
  std::array<double, 25> ink{};
  for (int y = 0; y < 15; ++y) {
    for (int x = 0; x < 15; ++x) {
      const double grey =
          capture.grey(box.x + (2 * x + 1) * box.width / 30, box.y + (2 * y + 1) * box.height / 30);
      ink[y / 3 * 5 + x / 3] += 1 - std::pow(grey / 255, 2.2);
    }
  }
  return std::ranges::min(kLetters, {}, [&](std::string_view letter) {
    double error = 0;
    for (std::size_t i = 0; i < ink.size(); ++i) {
      error += std::pow(ink[i] - (letter[i + 1] - '0'), 2);
    }
    return error;
  })[0];
}

Rect middle_mark(const Capture& capture) {
  std::vector<Rect> marks = dark_marks(capture);
  std::erase_if(marks, [&](Rect mark) {
    return !overlap(mark, {capture.width / 2, capture.height / 2, 1, 1}).empty();
  });
  if (marks.empty()) return {0, 0, 1, 1};
  return std::ranges::min(marks, {}, [&](Rect mark) {
    double distance = 0;
    for (const Rect other : marks) distance += std::hypot(other.x - mark.x, other.y - mark.y);
    return distance;
  });
}

}  // namespace yoke::rig
