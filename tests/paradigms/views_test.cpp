#include <set>

#include "paradigms/experiment_file.hpp"
#include "paradigms/schedule.hpp"
#include "stimuli/solid.hpp"
#include "tests/check.hpp"
#include "tests/paradigms/key_text.hpp"
#include "tests/rig/estimates.hpp"

namespace yoke {
namespace {

std::vector<Trial> trials_of(const Experiment& experiment, int seed = 1) {
  std::vector<Trial> trials;
  for (Schedule schedule(experiment, experiment.screen, hash_of(seed)); !schedule.finished();) {
    schedule.record(trials.emplace_back(schedule.trial()).condition, true, true);
  }
  return trials;
}

const Solid& solid(const Scene& scene, int index = 0) {
  return std::get<Solid>(scene.elements.at(index));
}

bool same_wire(const Solid& a, const Solid& b) {
  return std::get<Tube>(a.form).vertices == std::get<Tube>(b.form).vertices;
}

TEST_CASE("In views, each object is trained, tested once in each cell, and recalled halfway",
          "[unit]") {
  const Experiment experiment = load_experiment({"views"});
  const std::vector<Trial> trials = trials_of(experiment);
  REQUIRE(trials.size() == 10UL * 44);
  std::set<std::string> objects;
  std::set<std::vector<std::string>> tests;
  for (const Trial& trial : trials) {
    const Trial& training = trials[trial.index - trial.index % 44];
    REQUIRE(trial.asks() == (trial.index % 22 != 0));
    REQUIRE_FALSE(trial.feedback);
    REQUIRE(key_text(trial, "object") == key_text(training, "object"));
    objects.insert(key_text(trial, "object"));
    if (!trial.asks()) continue;
    tests.insert({key_text(trial, "object"), key_text(trial, "arc"), key_text(trial, "angle_deg"),
                  key_text(trial, "item")});
    REQUIRE(same_wire(solid(trial.main_scene()), solid(training.main_scene())) ==
            (trial.expected == "yes"));
  }
  CHECK(objects.size() == 10);
  CHECK(tests.size() == 10UL * 42);
  CHECK_FALSE(objects.contains(key_text(trials_of(experiment, 2).front(), "object")));
}

TEST_CASE("In views, inter and extra lie in the plane of training, and ortho across it", "[unit]") {
  const bool vertical = GENERATE(false, true);
  const auto pose = [&](double along, double across = 0) {
    return Pose{Degrees{vertical ? across : along}, Degrees{vertical ? along : across}};
  };
  const Experiment experiment = load_experiment(
      {"views", {"design.repeats=1", "angle_deg=30", vertical ? "plane=vertical" : "form=blob"}});
  const std::map<std::string, Pose> wanted{
      {"inter", pose(30)}, {"extra", pose(-30)}, {"ortho", pose(0, 30)}};
  for (const Trial& trial : trials_of(experiment)) {
    const Solid& first = solid(trial.main_scene());
    CHECK(first.pose == (trial.asks() ? wanted.at(key_text(trial, "arc")) : pose(0)));
    CHECK(first.rock == pose(trial.asks() ? 0 : 15));
    if (!trial.asks()) CHECK(solid(trial.scenes.back()).pose == pose(75));
  }
}

TEST_CASE("A 2AFC shows the target on the expected side, and a distractor in the same pose",
          "[unit]") {
  const Experiment experiment = load_experiment({"views", {"preset=2afc", "design.repeats=1"}});
  const std::vector<Trial> trials = trials_of(experiment);
  CHECK(std::ranges::count(trials, "left", &Trial::expected) == 21);
  for (const Trial& trial : trials) {
    if (!trial.asks()) continue;
    const Solid& left = solid(trial.main_scene(), 0);
    const Solid& right = solid(trial.main_scene(), 1);
    CHECK(left.centre.x == -right.centre.x);
    CHECK(left.centre.x < Degrees{-3.7});
    CHECK(left.pose == right.pose);
    CHECK(same_wire(left, solid(trials[0].main_scene())) == (trial.expected == "left"));
    CHECK(same_wire(right, solid(trials[0].main_scene())) == (trial.expected == "right"));
  }
}

TEST_CASE("Rows of views may give any of its keys, and each gets the training that it needs",
          "[unit]") {
  const rig::Folder folder;
  const std::string rows =
      GENERATE("arc\ninter\northo\n", "angle_deg,item\n37.5,target\n120,distractor\n",
               "object,plane\n7,vertical\n7,horizontal\n", "object,segments\nmine,5\nauto,9\n",
               "role,arc\ntraining,inter\ntest,extra\ntest,ortho\n");
  const Experiment experiment = load_experiment({"views", {}, folder.write("c.csv", rows), 50});
  const std::vector<Trial> trials = trials_of(experiment);
  CHECK(std::ranges::count_if(trials, &Trial::asks) == 100);
  CHECK(std::ssize(trials) == experiment.design.trials());
  REQUIRE_FALSE(trials.front().asks());
  const Trial* training = nullptr;
  for (const Trial& trial : trials) {
    if (!trial.asks()) training = &trial;
    REQUIRE(key_text(trial, "plane") == key_text(*training, "plane"));
    REQUIRE(same_wire(solid(trial.main_scene()), solid(training->main_scene())) ==
            (key_text(trial, "item") == "target"));
  }
}

TEST_CASE("views refuses an object or a block that it cannot make", "[unit]") {
  const auto [set, message] =
      GENERATE(std::pair{"segments=2", "segments is 2"}, std::pair{"segments=6.5", "whole number"},
               std::pair{"similarity=2", "similarity is 2"},
               std::pair{"remind_every=0", "remind_every is 0"});
  const std::vector<std::string> sets{set};
  CHECK(refusal([&] { trials_of(load_experiment({"views", sets})); }) == Mentions{message});
}

TEST_CASE("The theories run both tasks of views, and refuse what has no vertices", "[commands]") {
  const rig::Folder folder;
  const rig::Words simulate{"simulate", "views", "--model", "rbf", "--repeats", "20"};
  const std::string preset = GENERATE("preset=yes-no", "preset=2afc");
  folder.must(rig::operator+(simulate, {"--set", preset}));
  folder.must({"compare", "views", "--set", preset, "--table", "table.csv"});
  const auto measured = [&](const char* measure, const char* arc) {
    return rig::from_table(folder, "rbf", measure, {{"arc", std::string(arc)}, {"angle_deg", 75.0}})
        .value;
  };
  CHECK(measured("miss_rate", "inter") < measured("miss_rate", "ortho"));
  CHECK(measured("d_prime", "inter") > measured("d_prime", "ortho"));

  const rig::Exit blobs = folder.yoke(rig::operator+(simulate, {"--set", "form=blob"}));
  CHECK(blobs.status == 2);
  CHECK(blobs.err == Mentions{"works on the vertices of wires"});
  CHECK(folder.yoke({"simulate", "crowding", "--model", "alignment"}).err ==
        Mentions{"run it on `views`"});
}

}  // namespace
}  // namespace yoke
