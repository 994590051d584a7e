#include <boost/algorithm/string/replace.hpp>

#include "paradigms/experiment_file.hpp"
#include "paradigms/schedule.hpp"
#include "paradigms/showable.hpp"
#include "stimuli/render.hpp"
#include "tests/check.hpp"
#include "tests/rig/process.hpp"

namespace yoke {
namespace {

Experiment crowding(std::vector<std::string> sets = {}) {
  return load_experiment({"crowding", std::move(sets)});
}

std::string problem_with(std::vector<std::string> sets) {
  return refusal([&] {
    const Experiment experiment = crowding(std::move(sets));
    require_showable(experiment, experiment.screen);
  });
}

TEST_CASE("Every built-in experiment can be shown, stored and replayed", "[unit]") {
  for (const BuiltInExperiment& built_in : built_in_experiments()) {
    const Experiment experiment = load_experiment({std::string(built_in.name)});
    CHECK(experiment.name == built_in.name);
    CHECK_NOTHROW(require_showable(experiment, experiment.screen));
    const Experiment stored = stored_experiment(experiment.resolved);
    CHECK(stored.fingerprint == experiment.fingerprint);

    const Trial trial = Schedule(experiment, experiment.screen, hash_of(1)).trial();
    const Trial again = make_trial(stored, condition_from_json(to_json(trial.condition)));
    for (std::size_t i = 0; i < trial.scenes.size(); ++i) {
      CHECK(render(again.scenes.at(i), stored.screen) ==
            render(trial.scenes[i], experiment.screen));
    }
  }
}

TEST_CASE("A mistake in an experiment file is named with its line and the nearest name", "[unit]") {
  const auto [right, wrong, advice] =
      GENERATE(std::tuple{"repeats = 35", "repeets = 35", "did you mean 'repeats'"},
               std::tuple{"repeats = 35", "repeats = 3.5", "repeats is 3.5; give a whole number"},
               std::tuple{"\"$y_deg\"", "\"$ydeg\"", "did you mean 'y_deg'"},
               std::tuple{"kind = \"flanked-letter\"", "kind = \"flanked\"", "flanked-letter"},
               std::tuple{"ms = 150", "ms = -150", "ms is -150"},
               std::tuple{"ms = 150", "ms = = 150", "parsing"});
  const std::string original = experiment_text("crowding");
  const auto line = 1 + std::ranges::count(original.substr(0, original.find(right)), '\n');
  const rig::Folder folder;
  const std::string file =
      folder.write("my.toml", boost::replace_first_copy(original, right, wrong));
  const std::string message = refusal([&] { load_experiment({file}); });
  CHECK(message == Mentions{fmt::format("my.toml:{}: ", line)});
  CHECK(message == Mentions{advice});
}

TEST_CASE("Settings that cannot work are refused before any trial", "[unit]") {
  CHECK(problem_with({"event.letters.ms=5"}) == Mentions{"rounds to no frames"});
  CHECK(problem_with({"event.leters.ms=5"}) == Mentions{"did you mean 'letters'"});
  CHECK(problem_with({"size=1"}) == Mentions{"size_deg"});
  CHECK(problem_with({"axis=diagonal"}) == Mentions{"--set axis=diagonal: unknown axis"});
  CHECK(problem_with({"flankers=AB"}) == Mentions{"'A' is not one of the letters"});
  CHECK(problem_with({"size_deg=-1"}) == Mentions{"size_deg is -1"});
  CHECK(problem_with({"question.keys=['a', 'retrun']"}) == Mentions{"did you mean 'return'"});
  CHECK(problem_with({"design.repeats=9000000"}) == Mentions{"over 10000000 trials"});
}

TEST_CASE("A stimulus that cannot be shown is refused with a distance that works", "[unit]") {
  auto [sets, cause] =
      GENERATE(std::pair{std::vector<std::string>{"x_deg=35", "spacing_deg=2"}, "does not fit"},
               std::pair{std::vector<std::string>{"size_deg=0.15", "spacing_deg=1"},
                         "strokes under a pixel"});
  const std::string message = problem_with(sets);
  REQUIRE(message == Mentions{cause});
  for (const char* end : {"a distance from ", " to "}) {
    const double distance = std::stod(message.substr(message.rfind(end) + std::strlen(end)));
    sets.push_back(fmt::format("screen.distance_cm={}", distance));
    CHECK(problem_with(sets) == "(it was accepted)");
  }
}

TEST_CASE("The fingerprint follows what is shown, not how often or how it is analysed", "[unit]") {
  const Hash usual = crowding().fingerprint;
  CHECK(crowding(
            {"design.repeats=70", "title=Mine", "screen.distance_cm=41", "event.letters.ms=150.0"})
            .fingerprint == usual);
  CHECK(crowding({"event.letters.ms=100"}).fingerprint != usual);
  CHECK(crowding({"size_deg=1"}).fingerprint != usual);
}

TEST_CASE("Fixing a key takes it out of the design", "[unit]") {
  const Experiment experiment = crowding({"y_deg=0", "spacing_deg=1.5"});
  CHECK(experiment.design.cells.size() == 5);
  CHECK_FALSE(experiment.design.adaptive);
}

TEST_CASE("A conditions file replaces the design and its practice", "[unit]") {
  const rig::Folder folder;
  const auto load = [&](std::string_view csv) {
    return load_experiment({"crowding", {}, folder.write("c.csv", csv), 3});
  };
  const Experiment experiment = load("x_deg,Axis,flankers,Notes\n7,Tangential,hk,hard\n8,none,\n");
  CHECK(experiment.practice.trials() == 0);
  CHECK(experiment.design.trials() == 6);
  CHECK_FALSE(experiment.design.adaptive);
  const Trial trial = trial_of_cell(experiment, experiment.design, experiment.design.cells[0], {},
                                    {}, experiment.screen);
  CHECK(matches(trial.condition, {{"x_deg", 7.0},
                                  {"spacing_deg", 2.0},
                                  {"size_deg", 2 / 1.4},
                                  {"axis", std::string("tangential")},
                                  {"flankers", std::string("HK")}}));
  CHECK(refusal([&] { load("x_deg,spacing\n7,1\n"); }) == Mentions{"did you mean 'spacing_deg'"});
  CHECK(refusal([&] { load("x_deg,y_deg\n7,1\n8,\n"); }) == Mentions{"c.csv:3: y_deg is empty"});
}

}  // namespace
}  // namespace yoke
