#include "stimuli/wire.hpp"

#include <algorithm>

#include "stimuli/figures.hpp"

namespace yoke {
namespace {

/// Maps the sphere of directions onto the cap round `ahead`, keeping equal areas equal.
Vector3 bent_within(Degrees sharpest_bend, Vector3 ahead, Vector3 direction) {
  const double cosine = dot(direction, ahead);
  const double bent = 1 - (1 - cosine) * (1 - std::cos(radians(sharpest_bend))) / 2;
  return ahead * bent + unit(direction - ahead * cosine) * std::sqrt(1 - bent * bent);
}

}  // namespace

std::vector<Vertex> random_wire(const Likeness& likeness, Degrees size, int segments,
                                Degrees sharpest_bend) {
  std::vector<Vertex> vertices(segments + 1);
  ShapeDice dice(likeness);
  Vertex mean{};
  Vector3 ahead;
  for (int i = 1; i <= segments; ++i) {
    const Vector3 drawn = dice.direction();
    ahead =
        i > 1 && sharpest_bend < Degrees{180} ? bent_within(sharpest_bend, ahead, drawn) : drawn;
    const std::array step{ahead.x, ahead.y, ahead.z};
    for (int axis = 0; axis < 3; ++axis) {
      vertices[i][axis] = vertices[i - 1][axis] + Degrees{step[axis]};
      mean[axis] = mean[axis] + vertices[i][axis] / (segments + 1);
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
  const auto seen = [&](const Vertex& vertex) {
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
