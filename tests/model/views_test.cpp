#include "model/model.hpp"
#include "stimuli/solid.hpp"
#include "stimuli/tube.hpp"
#include "tests/check.hpp"
#include "tests/model/full_hd.hpp"

namespace yoke {
namespace {

Solid wire(int object, double turn = 0, double tilt = 0, double roll = 0, int segments = 7) {
  return {{},
          Tube{matched_wire({hash_of(object)}, Degrees{7}, segments, Degrees{150})},
          {Degrees{turn}, Degrees{tilt}, Degrees{roll}}};
}

Interval showing(const Scene& scene) {
  return {.frames = Frames{120},
          .landmarks = [scene](Frames f) { return seen_vertices(scene, kFullHd.duration(f)); }};
}

/// A theory with no noise, which is shown wires one at a time.
class Pupil {
 public:
  explicit Pupil(const std::string& name,
                 std::vector<std::pair<std::string, std::string>> changes = {}) {
    const ModelSheet& sheet = find_named(model_sheets(), "model", name);
    changes.insert(changes.end(), {{"noise", "0"}, {"lapse", "0"}});
    model_ = sheet.make(resolve_parameters(sheet, changes));
    observer_ = model_->observer({});
    observer_->study({.question = {{"yes", "no"}}});
  }

  void train(int object, const std::vector<double>& turns = {0, 75}, double rock = 15) {
    Presentation training{kFullHd};
    for (const double turn : turns) {
      Solid rocking = wire(object, turn);
      rocking.rock = {Degrees{rock}};
      rocking.rock_rate = Hertz{0.5};
      training.intervals.emplace_back(showing({{}, {rocking}})).study = true;
    }
    REQUIRE_FALSE(observer_->respond(training).answer);
  }

  Response test(const Solid& solid) {
    Presentation trial{kFullHd};
    trial.intervals.emplace_back(showing({{}, {solid}})).timed = true;
    return observer_->respond(trial);
  }

  double mismatch(const Solid& solid) {
    const std::string detail = test(solid).detail;
    return std::stod(detail.substr(detail.find(':') + 1));
  }

 private:
  std::unique_ptr<Model> model_;
  std::unique_ptr<Observer> observer_;
};

TEST_CASE("alignment recovers a wire from its motion, and fits it from any side and at any size",
          "[unit]") {
  Pupil pupil("alignment");
  for (int object = 0; object < 10; ++object) {
    pupil.train(object);
    CHECK(pupil.mismatch(wire(object, 0, 90)) < 1e-6);
    Solid changed = wire(object, 200, -40, 65);
    for (Vertex& v : std::get<Tube>(changed.form).vertices) v = {v[0] * 2, v[1] * 2, v[2] * 2};
    CHECK(pupil.mismatch(changed) < 1e-6);
    // A stretched wire is a linear map of the model, but no rigid one.
    for (Vertex& v : std::get<Tube>(changed.form).vertices) v[0] = v[0] * 2;
    changed.pose = {};
    CHECK(pupil.mismatch(changed) > 0.05);
    CHECK(pupil.mismatch(wire(object + 100)) > 0.1);
  }
}

TEST_CASE("linear-views spans the plane of training, and with a mixed basis every view", "[unit]") {
  Pupil separate("linear-views");
  Pupil mixed("linear-views", {{"mixed", "1"}});
  for (int object = 0; object < 10; ++object) {
    separate.train(object);
    mixed.train(object);
    CHECK(separate.mismatch(wire(object, -140)) < 1e-6);
    CHECK(separate.mismatch(wire(object, 0, 60)) > 0.2);
    CHECK(mixed.mismatch(wire(object, 0, 60)) < 1e-6);
    CHECK(mixed.mismatch(wire(object + 100)) > 0.1);
  }
}

TEST_CASE("rbf with one familiar view is a Gaussian of the distance from it", "[unit]") {
  const auto vertices = [](const Solid& s) { return std::get<Tube>(s.form).vertices; };
  double squares = 0;
  double moved = 0;
  const double angle = radians(Degrees{20});
  for (const auto& [x, y, z] : vertices(wire(1))) {
    squares += x.value * x.value + y.value * y.value;
    moved += std::pow((y * (std::cos(angle) - 1) + z * std::sin(angle)).value, 2);
  }
  Pupil pupil("rbf", {{"width", "0.8"}, {"vertical", "3"}});
  pupil.train(1, {0}, 0);
  CHECK(pupil.mismatch(wire(1, 0, 20)) ==
        Approx(1 - std::exp(-9 * moved / squares / (2 * 0.64))).margin(0.01));
}

TEST_CASE("rbf does best between its familiar views, and worse the farther it goes", "[unit]") {
  Pupil pupil("rbf", {{"width", "0.4"}});
  for (int object = 0; object < 10; ++object) {
    pupil.train(object);
    // Both are 22.5 degrees from the nearest view that it saw.
    CHECK(pupil.mismatch(wire(object, 37.5)) < pupil.mismatch(wire(object, -37.5)));
    CHECK(pupil.mismatch(wire(object, -37.5)) < pupil.mismatch(wire(object, -75)));
  }
}

TEST_CASE("A theory knows only the wire that it last studied, wherever it is shown", "[unit]") {
  Pupil pupil(GENERATE("rbf", "linear-views", "alignment"), {{"criterion", "0.05"}});
  CHECK(refusal([&] { pupil.test(wire(1)); }) == Mentions{"before any training"});
  pupil.train(1);
  CHECK(pupil.test(wire(1)).answer == "yes");
  CHECK(pupil.test(wire(2)).answer == "no");
  // One still view gives no depth, but it is known again.
  pupil.train(2, {0}, 0);
  CHECK(pupil.test(wire(1)).answer == "no");
  Solid moved = wire(2);
  moved.centre = {Degrees{5}, Degrees{-3}};
  CHECK(pupil.test(moved).answer == "yes");
  CHECK(pupil.test(wire(2, 0, 0, 0, 9)).answer == "no");
}

}  // namespace
}  // namespace yoke
