#include <nlohmann/json.hpp>

#include "model/hmax/hmax.hpp"
#include "stimuli/render.hpp"
#include "stimuli/wire.hpp"
#include "tests/check.hpp"
#include "tests/model/full_hd.hpp"
#include "tests/model/hmax_reference.hpp"
#include "tests/rig/estimates.hpp"

namespace yoke::hmax {
namespace {

using rig::noise_image;
using rig::stroke_image;

constexpr int kEachSize = 17;  // One more than fills a batch.

TEST_CASE("hmax's layers agree with their plain definition within 0.1%", "[unit]") {
  // Two tiles across, two tiles down, too small for some prototypes, and too small for any band.
  const Map image = GENERATE(noise_image(70, 141, hash_of(4)), stroke_image(139, 69, hash_of(5)),
                             noise_image(37, 21, hash_of(6)), noise_image(3, 9, hash_of(7)),
                             Map(Map::Zero(20, 20)));
  const rig::Disagreement worst = rig::disagreement(image, rig::mixed_prototypes(kEachSize));
  CHECK(worst.c1 < 1e-3);
  CHECK(worst.c2 < 1e-3);
}

TEST_CASE("hmax gives the same bits with and without wide vector instructions", "[unit]") {
  const Map image = noise_image(150, 141, hash_of(4));
  const std::vector<Prototype> prototypes = rig::mixed_prototypes(kEachSize);
  const auto c2 = [&](Instructions instructions) {
    return Dictionary(prototypes, instructions).c2_of(c1_of(image, instructions));
  };
  CHECK((c2(Instructions::baseline) == c2(best_instructions())).all());
}

TEST_CASE("hmax finds its prototypes in their own image wherever it is moved", "[unit]") {
  Map image = Map::Zero(200, 200);
  Map moved = image;
  image.block(20, 20, 80, 80) = moved.block(100, 88, 80, 80) = stroke_image(80, 80, hash_of(1));
  const Dictionary dictionary(
      cut_prototypes({c1_of(image.topLeftCorner(120, 120))}, 8, hash_of(2)));
  CHECK(dictionary.c2_of(c1_of(moved)).maxCoeff() < 1e-7);
  CHECK(dictionary.c2_of(c1_of(Map::Zero(200, 200))).minCoeff() > 1e-3);
}

Solid placed_wire(int object, double turn = 0, double tilt = 0, double x_deg = 0) {
  return {.centre = {Degrees{x_deg}, {}},
          .form = Tube{random_wire({hash_of(object)}, Degrees{6}), Degrees{0.25}},
          .pose = {Degrees{turn}, Degrees{tilt}},
          .light = Light::grey(1)};
}

Interval showing(std::vector<Element> elements, const Screen& screen) {
  const Scene scene{{}, std::move(elements)};
  return {.film =
              [=](Frames frame) {
                return std::make_shared<const Picture>(render(scene, screen, frame));
              },
          .moving = moves(scene),
          .frames = Frames{120}};
}

/// hmax with no noise, which is shown wires.
struct HmaxPupil {
  std::unique_ptr<Model> model =
      hmax_sheet().make(resolve_parameters(hmax_sheet(), {{"noise", "0"}, {"lapse", "0"}}));
  std::unique_ptr<Observer> observer = model->observer({});

  explicit HmaxPupil(const std::vector<std::string>& options = {"no", "yes"}) {
    observer->study({.question = {options}});
  }

  void train(Solid solid) const {
    solid.rock = {Degrees{15}};
    solid.rock_rate = Hertz{0.5};
    Presentation training{kFullHd};
    training.intervals.emplace_back(showing({solid}, kFullHd)).study = true;
    const Response response = observer->respond(training);
    CHECK_FALSE(response.answer);
  }

  Response test(std::vector<Element> elements, const Screen& screen = kFullHd) const {
    Presentation trial{screen};
    trial.intervals.emplace_back(showing(std::move(elements), screen)).timed = true;
    return observer->respond(trial);
  }

  double match(const Solid& solid, const Screen& screen = kFullHd) const {
    return nlohmann::json::parse(test({solid}, screen).detail).at("match");
  }
};

TEST_CASE("hmax knows the wire that it last studied, less well the farther it is turned",
          "[unit]") {
  const HmaxPupil pupil;
  std::array<double, 3> matches{};
  for (int object = 1; object <= 4; ++object) {
    pupil.train(placed_wire(object));
    CHECK(pupil.test({placed_wire(object, 10)}).answer == "yes");
    CHECK(pupil.test({placed_wire(object - 1)}).answer == "no");
    for (int step = 0; step < 3; ++step) {
      matches[step] += pupil.match(placed_wire(object, 0, 15 + 20 * step));
    }
  }
  CHECK(matches[0] > matches[1]);
  CHECK(matches[1] > matches[2]);
  CHECK(pupil.test({}).answer == "no");
}

TEST_CASE("hmax's view-tuned units respond alike at any place and contrast, on any rig", "[unit]") {
  const HmaxPupil pupil;
  pupil.train(placed_wire(1));
  const auto usual = Approx(pupil.match(placed_wire(1, 30))).margin(0.03);
  Solid faint = placed_wire(1, 30);
  faint.light = Light::grey(0.1F);
  CHECK(pupil.match(faint) == usual);
  CHECK(pupil.match(placed_wire(1, 30, 0, 5)) == usual);
  CHECK(pupil.match(placed_wire(1, 30),
                    {3840, 2160, Centimetres{53}, Centimetres{57}, Hertz{60}}) == usual);
}

TEST_CASE("hmax picks the wire that it studied from two side by side", "[unit]") {
  const HmaxPupil pupil({"right", "left"});
  pupil.train(placed_wire(1));
  CHECK(pupil.test({placed_wire(1, 20, 0, -4), placed_wire(2, 0, 0, 4)}).answer == "left");
  CHECK(pupil.test({placed_wire(1, 20, 0, 4), placed_wire(2, 0, 0, -4)}).answer == "right");
  CHECK(pupil.test({placed_wire(2, 0, 0, 4)}).answer == "right");
  CHECK(pupil.test({}).answer);
}

TEST_CASE("hmax refuses a question that it has had no way to learn", "[unit]") {
  CHECK(refusal([] { HmaxPupil({"cat", "dog"}); }) == Mentions{"give [question] a picture"});
  CHECK(refusal([] { HmaxPupil().test({placed_wire(1)}); }) == Mentions{"before any training"});
  Solid unseen = placed_wire(1);
  unseen.light = {};
  CHECK(refusal([&] { HmaxPupil().train(unseen); }) == Mentions{"sees nothing"});
}

TEST_CASE("hmax reads a lone letter, and not one whose flankers share its image", "[commands]") {
  const rig::Folder folder;
  const std::string table = folder.write(
      "conditions.csv", "x_deg,size_deg,spacing_deg,axis\n10,1,1.1,none\n10,1,1.1,radial\n");
  folder.must(
      {"simulate", "crowding", "--model", "hmax", "--conditions", table, "--repeats", "40"});
  const std::string accuracy = "SELECT avg(correct) FROM responses WHERE condition ->> 'axis' = ";
  CHECK(folder.number(accuracy + "'none'") > 0.9);
  CHECK(folder.number(accuracy + "'radial'") < 0.6);
}

TEST_CASE("hmax names drawings that are moved or resized, and few that are turned", "[commands]") {
  const rig::Folder folder;
  folder.must({"simulate", "naming", "--model", "hmax"});
  const std::string accuracy = "SELECT avg(correct) FROM responses WHERE ";
  CHECK(folder.number(accuracy + "condition ->> 'view' IN ('trained', 'translated', 'scaled')") >
        0.9);
  CHECK(folder.number(accuracy + "condition ->> 'angle_deg' = 90") < 0.5);
}

}  // namespace
}  // namespace yoke::hmax
