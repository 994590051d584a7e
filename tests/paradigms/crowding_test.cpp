#include <rapidcheck.h>

#include <algorithm>

#include "paradigms/experiment_file.hpp"
#include "paradigms/showable.hpp"
#include "tests/check.hpp"

namespace yoke {
namespace {

struct Box {
  double x, y, size;
};

/// The target, the two flankers and, if it is there, the cross.
std::vector<Box> boxes(const Trial& trial) {
  std::vector<Box> all;
  for (const Element& element : trial.scenes.at(1).elements) {
    const Outline& outline = std::get<Shape>(element).outlines.front();
    const auto [left, right] = std::ranges::minmax(outline, {}, &Point::x);
    const auto [low, high] = std::ranges::minmax(outline, {}, &Point::y);
    all.push_back(
        {(left.x + right.x).value / 2, (low.y + high.y).value / 2, (right.x - left.x).value});
  }
  return all;
}

std::vector<Box> boxes(Condition condition) {
  const Experiment experiment = load_experiment({"crowding"});
  complete_condition(experiment, condition, {});
  return boxes(make_trial(experiment, condition));
}

TEST_CASE("Flankers lie along or across the line from fixation", "[unit]") {
  const auto radial = boxes({{"x_deg", 6.0}, {"y_deg", 8.0}, {"spacing_deg", 2.5}});
  CHECK(radial[0].size == Approx(2.5 / 1.4));
  CHECK(radial[1].x == Approx(4.5));
  CHECK(radial[2].y == Approx(10));
  const auto tangential = boxes(
      {{"x_deg", 6.0}, {"y_deg", 8.0}, {"spacing_deg", 2.5}, {"axis", std::string("tangential")}});
  CHECK(tangential[1].x == Approx(8));
  CHECK(tangential[2].y == Approx(9.5));
}

TEST_CASE("Log-symmetric flankers are equally far in log eccentricity", "[unit]") {
  const auto letters =
      boxes({{"x_deg", 10.0}, {"spacing_deg", 3.0}, {"symmetry", std::string("log")}});
  CHECK(letters[1].x == Approx(7));
  CHECK(std::log(letters[2].x + 0.15) - std::log(10.15) ==
        Approx(std::log(10.15) - std::log(7.15)));
}

TEST_CASE("The cross gives way to a letter at fixation", "[unit]") {
  CHECK(boxes({{"x_deg", 5.0}}).size() == 4);
  CHECK(boxes({{"x_deg", 0.0}}).size() == 3);
}

TEST_CASE("Whatever a staircase asks for, letters stay apart, on the screen and over a pixel",
          "[unit]") {
  const Experiment experiment = load_experiment({"crowding"});
  CHECK(rc::check("at any place and level", [&] {
    const auto pick = [](int low, int high) {
      return *rc::gen::resize(100, rc::gen::inRange(low, high));
    };
    Condition cell{{"x_deg", 1.0 * pick(-12, 13)},
                   {"y_deg", 1.0 * pick(-12, 13)},
                   {"axis", std::string(pick(0, 2) == 0 ? "radial" : "tangential")},
                   {"symmetry", std::string(pick(0, 2) == 0 ? "even" : "log")}};
    if (pick(0, 2) == 0) cell["size_deg"] = 0.5;
    const Trial trial =
        trial_of_cell(experiment, experiment.design, cell, std::pow(10, pick(-30, 20) / 10.0),
                      hash_of(pick(0, 99)), experiment.screen);
    const std::vector<Box> letters = boxes(trial);
    for (const Box& flanker : {letters[1], letters[2]}) {
      RC_ASSERT(std::max(std::abs(flanker.x - letters[0].x), std::abs(flanker.y - letters[0].y)) >
                flanker.size);
    }
    RC_ASSERT(viewing_range(trial, experiment.screen).allows(experiment.screen));
    const double shown = std::hypot(letters[1].x - letters[0].x, letters[1].y - letters[0].y);
    RC_ASSERT(std::abs(shown - std::get<double>(trial.condition.at("spacing_deg"))) < 1e-9);
    RC_ASSERT(!to_text(trial.condition.at("flankers")).contains(*trial.expected));
  }));
}

}  // namespace
}  // namespace yoke
