#include "stimuli/sloan.hpp"

#include <map>

#include "stimuli/figures.hpp"

namespace yoke {
namespace {

/// Draws outlines on the letter grid: (0, 0) is bottom left and (5, 5) top right.
class Pen {
 public:
  Pen& to(std::initializer_list<std::array<double, 2>> points) {
    for (const auto& [x, y] : points) outlines_.back().push_back({Degrees{x}, Degrees{y}});
    return *this;
  }
  Pen& arc(double x, double y, double radius, double from, double until) {
    add_arc(outlines_.back(), {Degrees{x}, Degrees{y}}, Degrees{radius}, Degrees{from},
            Degrees{until});
    return *this;
  }
  Pen& hole() {
    outlines_.emplace_back();
    return *this;
  }
  std::vector<Outline> done() const { return outlines_; }

 private:
  std::vector<Outline> outlines_{1};
};

std::map<char, std::vector<Outline>> draw_alphabet() {
  // Where the diagonals of N and Z must end to be one unit wide, measured across.
  constexpr double kCut = 1.529;
  // clang-format off
  return {
      {'D', Pen().to({{0, 5}, {0, 0}}).arc(3, 2, 2, -90, 0).arc(3, 3, 2, 0, 90)
                 .hole().to({{1, 1}, {1, 4}}).arc(3, 3, 1, 90, 0).arc(3, 2, 1, 0, -90).done()},
      {'H', Pen().to({{0, 0}, {1, 0}, {1, 2}, {4, 2}, {4, 0}, {5, 0},
                      {5, 5}, {4, 5}, {4, 3}, {1, 3}, {1, 5}, {0, 5}}).done()},
      {'K', Pen().to({{0, 0}, {1, 0}, {1, 1.72}, {1.9, 2.44}, {3.74, 0}, {5, 0},
                      {2.68, 3.07}, {5, 5}, {3.42, 5}, {1, 3}, {1, 5}, {0, 5}}).done()},
      {'N', Pen().to({{0, 0}, {1, 0}, {1, 5 - kCut}, {4, 0}, {5, 0},
                      {5, 5}, {4, 5}, {4, kCut}, {1, 5}, {0, 5}}).done()},
      {'O', Pen().arc(2.5, 2.5, 2.5, 0, 360).hole().arc(2.5, 2.5, 1.5, 360, 0).done()},
      {'R', Pen().to({{0, 5}, {0, 0}, {1, 0}, {1, 2}, {2.73, 2}, {3.85, 0}, {5, 0}})
                 .arc(3.5, 3.5, 1.5, -76, 90)
                 .hole().to({{1, 3}, {1, 4}}).arc(3.5, 3.5, 0.5, 90, -90).done()},
      {'S', Pen().arc(1.5, 1.5, 1.5, 180, 270).arc(3.5, 1.5, 1.5, -90, 90)
                 .arc(1.5, 3.5, 0.5, 270, 90).arc(3.5, 3.5, 0.5, 90, 0)
                 .arc(3.5, 3.5, 1.5, 0, 90).arc(1.5, 3.5, 1.5, 90, 270)
                 .arc(3.5, 1.5, 0.5, 90, -90).arc(1.5, 1.5, 0.5, 270, 180).done()},
      {'V', Pen().to({{0, 5}, {2, 0}, {3, 0}, {5, 5},
                      {3.923, 5}, {2.5, 1.443}, {1.077, 5}}).done()},
      {'Z', Pen().to({{0, 0}, {5, 0}, {5, 1}, {kCut, 1}, {5, 4},
                      {5, 5}, {0, 5}, {0, 4}, {5 - kCut, 4}, {0, 1}}).done()},
  };
  // clang-format on
}

}  // namespace

Shape sloan_letter(char letter, Point centre, Degrees size, Light light) {
  static const auto alphabet = draw_alphabet();
  constexpr Point kMiddle{Degrees{2.5}, Degrees{2.5}};
  Shape shape{alphabet.at(letter), light, size / 5};
  for (Outline& outline : shape.outlines) {
    for (Point& point : outline) point = centre + (point - kMiddle) * (size.value / 5);
  }
  return shape;
}

}  // namespace yoke
