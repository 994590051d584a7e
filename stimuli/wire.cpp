#include "stimuli/wire.hpp"

#include <algorithm>

#include "stimuli/figures.hpp"
#include "stimuli/random.hpp"

namespace yoke {

std::vector<std::array<Degrees, 3>> random_wire(Hash seed, Degrees size) {
  constexpr int kVertices = 8;
  Random random(seed);
  std::vector<std::array<Degrees, 3>> vertices(kVertices);
  std::array<Degrees, 3> mean{};
  for (int i = 1; i < kVertices; ++i) {
    const std::array step{random.normal(), random.normal(), random.normal()};
    const double norm = std::hypot(step[0], step[1], step[2]);
    for (int axis = 0; axis < 3; ++axis) {
      vertices[i][axis] = vertices[i - 1][axis] + Degrees{step[axis] / norm};
      mean[axis] = mean[axis] + vertices[i][axis] / kVertices;
    }
  }
  double radius = 0;
  for (auto& vertex : vertices) {
    for (int axis = 0; axis < 3; ++axis) vertex[axis] = vertex[axis] - mean[axis];
    radius = std::max(radius, std::hypot(vertex[0].value, vertex[1].value, vertex[2].value));
  }
  for (auto& vertex : vertices) {
    for (Degrees& coordinate : vertex) coordinate = coordinate * (size.value / 2 / radius);
  }
  return vertices;
}

std::vector<Shape> project(const Wire& wire, Seconds time) {
  const double angle = radians(wire.angle + wire.turn_per_second * time.count());
  const auto seen = [&](const std::array<Degrees, 3>& vertex) {
    return wire.centre +
           Point{vertex[0] * std::cos(angle) + vertex[2] * std::sin(angle), vertex[1]};
  };
  std::vector<Shape> segments;
  for (std::size_t i = 1; i < wire.vertices.size(); ++i) {
    const Point from = seen(wire.vertices[i - 1]);
    const Point to = seen(wire.vertices[i]);
    const Degrees heading = degrees(std::atan2((to - from).y.value, (to - from).x.value));
    Outline capsule;
    add_arc(capsule, to, wire.stroke / 2, heading - Degrees{90}, heading + Degrees{90});
    add_arc(capsule, from, wire.stroke / 2, heading + Degrees{90}, heading + Degrees{270});
    segments.push_back({{capsule}, wire.light, wire.stroke});
  }
  return segments;
}

}  // namespace yoke
