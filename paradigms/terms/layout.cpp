#include "paradigms/terms/layout.hpp"

#include <algorithm>

#include "paradigms/terms/shapes.hpp"
#include "stimuli/error.hpp"
#include "stimuli/random.hpp"
#include "stimuli/strokes.hpp"

namespace yoke {
namespace {

constexpr Degrees kHalfField{9};
constexpr Degrees kStroke{0.12};
constexpr Degrees kCell{2.4};
constexpr Degrees kRadiusOnGrid{0.8};
constexpr Degrees kLeastRadius{0.65};
constexpr Degrees kMostRadius{3.2};
constexpr int kMostDistractors = 6;

struct Thing {
  std::string shape;
  Degrees radius;
  std::vector<Point> path{{}};  ///< Of its centre.

  Outline outline() const { return shape_outline(shape, radius); }
};

Degrees between(Degrees low, Degrees high, Random& random) {
  return low + (high - low) * random.uniform();
}

/// Points evenly spaced along the straight lines through `corners`.
std::vector<Point> at_even_speed(const std::vector<Point>& corners, int steps) {
  std::vector<Degrees> reached{{}};
  for (std::size_t i = 1; i < corners.size(); ++i) {
    reached.push_back(reached.back() + length(corners[i] - corners[i - 1]) + Degrees{1e-9});
  }
  std::vector<Point> path;
  std::size_t leg = 1;
  for (int step = 0; step <= steps; ++step) {
    const Degrees along = reached.back() * step / steps;
    while (leg + 1 < corners.size() && reached[leg] < along) ++leg;
    const double share = (along - reached[leg - 1]) / (reached[leg] - reached[leg - 1]);
    path.push_back(corners[leg - 1] + (corners[leg] - corners[leg - 1]) * share);
  }
  return path;
}

/// The trajector's path round a landmark at the origin.
std::vector<Point> path_of(const Relation& relation, const Thing& trajector, const Thing& landmark,
                           Random& random) {
  constexpr int kSteps = 48;
  const Degrees turn{relation.turned ? 360 * random.uniform() : 0};
  const bool mirror = relation.mirrored && random.below(2) == 1;
  std::vector<Point> corners;
  Degrees last_direction;
  for (const Place& place : relation.places) {
    const Degrees drawn = turn + place.direction + between(-place.spread, place.spread, random);
    const Degrees direction = mirror ? Degrees{180} - drawn : drawn;
    Degrees distance;
    if (place.at == Place::At::inside) {
      // Every shape holds a circle of half its radius.
      distance = between({}, landmark.radius / 2 - trajector.radius - Degrees{0.4}, random);
    } else {
      distance = relation.curved
                     ? landmark.radius + trajector.radius
                     : touching_distance(trajector.outline(), landmark.outline(), direction);
    }
    if (place.at == Place::At::apart) {
      // Even in the logarithm, so that near and far are met as often.
      distance =
          distance + place.least_gap * std::pow(place.most_gap / place.least_gap, random.uniform());
    }
    const Degrees last_distance = corners.empty() ? distance : length(corners.back());
    for (int i = 1; relation.curved && !corners.empty() && i < kSteps; ++i) {
      corners.push_back(polar(last_distance + (distance - last_distance) * i / kSteps,
                              last_direction + (direction - last_direction) * i / kSteps));
    }
    corners.push_back(polar(distance, direction));
    last_direction = direction;
  }
  return relation.moving() ? at_even_speed(corners, kSteps) : corners;
}

/// Moves them together to anywhere that keeps them within the field.
void scatter(std::vector<Thing>& things, Random& random) {
  for (const auto axis : {&Point::x, &Point::y}) {
    Degrees low;
    Degrees high;
    for (const Thing& thing : things) {
      for (const Point point : thing.path) {
        low = std::min(low, point.*axis - thing.radius);
        high = std::max(high, point.*axis + thing.radius);
      }
    }
    const Degrees shift = between(-kHalfField - low, kHalfField - high, random);
    for (Thing& thing : things) {
      for (Point& point : thing.path) point.*axis = point.*axis + shift;
    }
  }
}

std::vector<Thing> in_relation(const Layout& layout, Random& random) {
  const Relation& relation = *layout.relation;
  const bool enters = std::ranges::contains(relation.places, Place::At::inside, &Place::at);
  const bool small = enters || relation.moving();
  Thing trajector{layout.trajector, between(kLeastRadius, Degrees{small ? 0.8 : 1.2}, random)};
  const Thing landmark{layout.landmark,
                       between(enters ? Degrees{2.6} : kLeastRadius, kMostRadius, random)};
  trajector.path = path_of(relation, trajector, landmark, random);
  std::vector<Thing> things{trajector, landmark};
  scatter(things, random);
  return things;
}

std::vector<Thing> on_grid(const Layout& layout) {
  const Point place{kCell * layout.column, kCell * layout.row};
  if (length(place) < kRadiusOnGrid * 2.25) {
    throw BadInput("the shapes would overlap; put the cell at least 0.75 from the centre");
  }
  return {{layout.trajector, kRadiusOnGrid, {place}}, {layout.landmark, kRadiusOnGrid}};
}

/// It keeps clear of the other things and of their paths, and shrinks if there is little room.
Thing distractor(const std::string& shape, Degrees largest, const std::vector<Thing>& others,
                 Random& random) {
  constexpr int kMostTries = 20'000;
  constexpr Degrees kClear{0.5};
  Degrees radius = between(std::min(largest, kRadiusOnGrid), largest, random);
  for (int tries = 0; tries < kMostTries; ++tries) {
    const Degrees reach = kHalfField - radius;
    const Point centre{between(-reach, reach, random), between(-reach, reach, random)};
    const auto meets = [&](const Thing& other) {
      return std::ranges::any_of(other.path, [&](Point point) {
        return length(point - centre) < radius + other.radius + kClear;
      });
    };
    if (std::ranges::none_of(others, meets)) return {shape, radius, {centre}};
    radius = std::max(kLeastRadius, radius * 0.995);
  }
  throw BadInput("there is no room for the distractors; ask for fewer, or for a shorter path");
}

void draw(const Thing& thing, const Layout& layout, Scene& scene) {
  const Outline outline = shape_outline(thing.shape, thing.radius * layout.scale);
  std::vector<Point> path;
  for (const Point point : thing.path) path.push_back(layout.centre + point * layout.scale);
  if (path.size() == 1) {
    scene.elements.emplace_back(
        loop(placed(outline, path[0], {}), kStroke * layout.scale, layout.light));
  } else {
    scene.elements.emplace_back(
        Glide{loop(outline, kStroke * layout.scale, layout.light), path, layout.duration});
  }
}

}  // namespace

void draw_layout(const Layout& layout, Scene& scene) {
  Random random(layout.seed);
  const bool grid = layout.relation == nullptr;
  std::vector<Thing> things = grid ? on_grid(layout) : in_relation(layout, random);
  std::vector<std::string> others = shape_names();
  std::erase(others, layout.trajector);
  std::erase(others, layout.landmark);
  random.shuffle(others);
  for (int i = 0; i < layout.distractors; ++i) {
    things.push_back(distractor(others[i], grid ? kRadiusOnGrid : Degrees{1.8}, things, random));
  }
  for (const Thing& thing : things) draw(thing, layout, scene);
}

bool holds_cell(const Relation& relation, double column, double row) {
  const Place& place = relation.places.front();
  const auto within = [&](double across) {
    const Degrees off = degrees(std::atan2(row, across)) - place.direction;
    return std::abs(std::remainder(off.value, 360)) <= place.spread.value;
  };
  // The scenes' usual gaps stand for any, so the nearest cells and the corners are let in.
  const Degrees gap =
      std::clamp(kCell * std::hypot(column, row) - kRadiusOnGrid * 2, Degrees{1}, Degrees{8});
  return place.at == Place::At::apart && gap >= place.least_gap && gap <= place.most_gap &&
         (relation.turned || within(column) || (relation.mirrored && within(-column)));
}

void draw_lone_shape(const Layout& layout, Scene& scene) {
  Random random(layout.seed);
  std::vector<Thing> things{{layout.trajector, between(kLeastRadius, Degrees{2}, random)}};
  scatter(things, random);
  draw(things[0], layout, scene);
}

StimulusKind shapes_stimulus(std::shared_ptr<const Language> language) {
  const auto draw_shapes = [language = std::move(language)](const Properties& p, Scene& scene) {
    const double distractors = p.number("distractors");
    if (distractors != std::floor(distractors)) {
      throw BadInput("distractors is {}; give a whole number", distractors);
    }
    if (p.text("trajector") == p.text("landmark")) {
      throw BadInput("the trajector and the landmark are the same shape; give two");
    }
    const bool grid = p.text("scene") == "grid";
    draw_layout(
        {p.text("trajector"), p.text("landmark"),
         grid ? nullptr : &find_named(language->relations, "scene", p.text("scene")), p.number("x"),
         p.number("y"), static_cast<int>(distractors), hash_of("layout", p.text("layout")),
         p.centre(), p.number("scale"), Milliseconds{p.number("ms")}, p.light()},
        scene);
  };
  return {"shapes",
          {{"trajector", KeyType::text},
           {"landmark", KeyType::text},
           {"scene", KeyType::text, std::string("grid")},
           {"x", KeyType::number, 0.0, {-10, 10}},
           {"y", KeyType::number, 0.0, {-10, 10}},
           {"distractors", KeyType::number, 0.0, {0, kMostDistractors}},
           {"layout", KeyType::text, std::string("1")},
           {"scale", KeyType::number, 1.0, {1e-3, 5}},
           {"ms", KeyType::number, 1500.0, {1, 60'000}},
           luminance_property()},
          draw_shapes};
}

}  // namespace yoke
