#include "stimuli/solid.hpp"

#include <algorithm>

#include "stimuli/blob.hpp"
#include "stimuli/fit.hpp"
#include "stimuli/render.hpp"
#include "stimuli/tube.hpp"
#include "tests/check.hpp"

namespace yoke {
namespace {

/// Far enough away for a degree to be 20 px everywhere.
constexpr Screen kSquareScreen{400, 400, Centimetres{40}, Centimetres{360 / std::numbers::pi},
                               Hertz{60}};
constexpr Degrees kSize{6};

using Form = decltype(Solid::form);

Vertex at(double x, double y, double z) { return {Degrees{x}, Degrees{y}, Degrees{z}}; }

Form form_of(bool blob, const Likeness& likeness) {
  if (blob) return random_blob(likeness, kSize, 14);
  return Tube{matched_wire(likeness, kSize, 7, Degrees{150}), Degrees{0.3}};
}

Picture shaded(const Form& form, Pose pose = {}) {
  return render({{}, {Solid{.form = form, .pose = pose, .light = Light::grey(1)}}}, kSquareScreen);
}

/// Black on white.
Patch silhouette(const Form& form, Pose pose) {
  return render({Light::grey(1), {Solid{.form = form, .pose = pose}}}, kSquareScreen).patches.at(0);
}

/// In square degrees.
double area(const Form& form, Pose pose = {}) {
  double sum = 0;
  for (const float light : silhouette(form, pose).light) sum += (1 - light) / 400;
  return sum;
}

TEST_CASE("A rod hides the area that its geometry gives, with smooth edges and no cracks",
          "[unit]") {
  const Tube rod{{at(-2, 0, 0), at(2, 0, 0)}, Degrees{1}};
  const double turn = GENERATE(0, 60, 90);
  const Pose pose{Degrees{turn}, {}, Degrees{3}};
  CHECK(area(rod, pose) ==
        Approx(4 * std::cos(radians(pose.turn)) + std::numbers::pi / 4).epsilon(0.005));

  const Patch patch = silhouette(rod, pose);
  for (int eighths = 0; eighths <= 8; ++eighths) {
    CHECK(std::ranges::contains(patch.light, static_cast<float>(eighths) / 8));
  }
  for (int i = 0; i < 144; ++i) REQUIRE(*patch.at(0, 194 + i % 12, 194 + i / 12) == 0);
}

TEST_CASE("Where a wire crosses itself, the nearer part is the one seen", "[unit]") {
  const double depth = GENERATE(-1, 1);
  const Tube across{{at(-2, 0, depth), at(2, 0, depth)}, Degrees{0.5}};
  const Tube upright{{at(0, 2, -depth), at(0, -2, -depth)}, Degrees{0.5}};
  Tube joined = across;
  joined.vertices.append_range(upright.vertices);
  const auto crossing = [](const Tube& tube) {
    return *shaded(tube).patches.at(0).at(0, 202, 202);
  };
  REQUIRE(std::abs(crossing(across) - crossing(upright)) > 0.05);
  CHECK(crossing(joined) == Approx(crossing(depth > 0 ? across : upright)));
}

TEST_CASE("A pose turns, tilts and rolls, and the vertices given lie on the wire drawn", "[unit]") {
  const Tube bent{{at(-3, 0, 0), at(0, 0, 0), at(0, 0, 2)}, Degrees{0.4}};
  const auto [pose, x, y] =
      GENERATE(std::tuple{Pose{Degrees{30}}, 1.0, 0.0}, std::tuple{Pose{{}, Degrees{30}}, 0.0, 1.0},
               std::tuple{Pose{Degrees{30}, {}, Degrees{45}}, 0.7071, 0.7071});
  const std::vector<Point> seen =
      seen_vertices({{}, {Solid{.form = bent, .pose = pose}}}, {}).at(0);
  CHECK(seen.back().x.value == Approx(x).margin(1e-4));
  CHECK(seen.back().y.value == Approx(y).margin(1e-4));
  for (const Point vertex : seen) {
    const auto [column, row] = kSquareScreen.to_pixels(vertex);
    CHECK(*silhouette(bent, pose)
               .at(0, static_cast<int>(column.value), static_cast<int>(row.value)) == 0);
  }
}

TEST_CASE("The order of vertices and wires tells nothing that the picture does not", "[unit]") {
  Tube tube = std::get<Tube>(form_of(false, {hash_of(1)}));
  const Solid left{{Degrees{-4}, {}}, tube};
  std::ranges::reverse(tube.vertices);
  const Solid reversed{left.centre, tube};
  const Solid right{{Degrees{4}, {}}, form_of(false, {hash_of(2)})};
  CHECK((seen_vertices({{}, {left, right}}, {}) == seen_vertices({{}, {right, reversed}}, {})));
  CHECK(seen_vertices({{}, {Solid{.form = form_of(true, {})}}}, {}).empty());
}

TEST_CASE("A rocking solid is at its extreme after a quarter of a period", "[unit]") {
  const Form form = form_of(GENERATE(false, true), {hash_of(5)});
  const Scene scene{{},
                    {Solid{{}, form, {Degrees{75}}, {Degrees{15}}, Hertz{0.5}, Light::grey(1)}}};
  REQUIRE(moves(scene));
  CHECK((render(scene, kSquareScreen, Frames{30}) == shaded(form, {Degrees{90}})));
  CHECK((render(scene, kSquareScreen, Frames{90}) == shaded(form, {Degrees{60}})));
  CHECK((render(scene, kSquareScreen, Frames{1}) != render(scene, kSquareScreen)));
  // 20 degrees of screen, at 115 cm, hold a sphere of 6 to 6.3 degrees up to three times as far.
  CHECK(viewing_range(scene, kSquareScreen).farthest / kSquareScreen.distance ==
        Approx(3.25).margin(0.1));
}

TEST_CASE("A wire has equal segments, and bends no more than it is allowed to", "[unit]") {
  const auto [segments, bend] = GENERATE(std::pair{4, 150.0}, std::pair{12, 60.0});
  const std::vector<Vertex> wire = matched_wire({hash_of(7)}, kSize, segments, Degrees{bend});
  REQUIRE(std::ssize(wire) == segments + 1);
  for (int i = 2; i <= segments; ++i) {
    const Vector3 a = to_vector(wire[i - 1]) - to_vector(wire[i - 2]);
    const Vector3 b = to_vector(wire[i]) - to_vector(wire[i - 1]);
    CHECK(dot(a, a) == Approx(dot(b, b)));
    CHECK(dot(unit(a), unit(b)) >= std::cos(radians(Degrees{bend})));
  }
}

TEST_CASE("A distractor comes nearer to its target as the similarity grows", "[unit]") {
  const auto distance = [](double similarity) {
    double sum = 0;
    for (int i = 0; i < 30; ++i) {
      const auto target = std::get<Tube>(form_of(false, {hash_of(i)})).vertices;
      const auto other = std::get<Tube>(form_of(false, {hash_of(i), {}, similarity})).vertices;
      for (std::size_t v = 0; v < target.size(); ++v) {
        const Vector3 gap = to_vector(target[v]) - to_vector(other[v]);
        sum += dot(gap, gap);
      }
    }
    return sum;
  };
  CHECK(distance(0.9) > 0);
  CHECK(distance(0.9) < distance(0.5) / 2);
  CHECK(distance(0.5) < distance(0) * 0.7);
}

TEST_CASE("Size does not tell a target from a distractor", "[unit]") {
  const bool blob = GENERATE(false, true);
  constexpr int kObjects = 80;
  int larger = 0;
  int nearer = 0;
  for (int i = 0; i < kObjects; ++i) {
    const Form target = form_of(blob, {hash_of(i)});
    const Pose turned{{}, Degrees{90}};
    const double learnt = area(target);
    const double same = area(target, turned);
    const double other = area(form_of(blob, {hash_of(i), {}, 0}), turned);
    larger += same > other ? 1 : 0;
    nearer += std::abs(same - learnt) < std::abs(other - learnt) ? 1 : 0;
  }
  // Three standard errors of a fair coin.
  CHECK(larger == Approx(kObjects / 2.0).margin(13.5));
  CHECK(nearer == Approx(kObjects / 2.0).margin(13.5));
}

}  // namespace
}  // namespace yoke
