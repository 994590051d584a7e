#include "paradigms/schedule.hpp"

#include <algorithm>

#include "paradigms/experiment_file.hpp"
#include "stimuli/random.hpp"
#include "tests/check.hpp"

namespace yoke {
namespace {

/// The QUEST function as Watson and Pelli write it, with its threshold at the `aim` point.
double p_correct(const QuestSettings& q, double level, double threshold) {
  const auto weibull = [&](double x) {
    return q.lapse * q.chance +
           (1 - q.lapse) * (1 - (1 - q.chance) * std::exp(-std::pow(10, q.slope * x)));
  };
  double shift = -1;
  for (int bit = 0; bit < 40; ++bit) {
    if (weibull(shift + std::ldexp(1, -bit)) < q.aim) shift += std::ldexp(1, -bit);
  }
  return weibull(level - threshold + shift);
}

double spacing(const Trial& trial) { return std::get<double>(trial.condition.at("spacing_deg")); }

Experiment one_place(std::vector<std::string> sets = {}) {
  sets.insert(sets.begin(), {"practice.repeats=0", "x_deg=5", "y_deg=0"});
  return load_experiment({"crowding", sets});
}

TEST_CASE("QUEST's estimate is the posterior mean", "[unit]") {
  const QuestSettings settings{0.3, 0.5, 0.7, 2.3, 0.01, 1.0 / 9};
  Quest quest(settings);
  quest.update(0.3, true);
  quest.update(-0.1, false);
  double mass = 0;
  double moment = 0;
  for (int step = -600; step <= 600; ++step) {
    const double threshold = 0.3 + step * 0.005;
    const double density = std::exp(-2 * std::pow(threshold - 0.3, 2)) *
                           p_correct(settings, 0.3, threshold) *
                           (1 - p_correct(settings, -0.1, threshold));
    mass += density;
    moment += density * threshold;
  }
  CHECK(quest.mean() == Approx(moment / mass).margin(1e-6));
}

TEST_CASE("QUEST stays finite through 1,000 answers that are all right or all wrong", "[unit]") {
  const bool correct = GENERATE(true, false);
  Quest quest({});
  for (int trial = 0; trial < 1000; ++trial) quest.update(quest.mean(), correct);
  CHECK((correct ? -quest.mean() : quest.mean()) == Approx(2.5).margin(0.5));
}

TEST_CASE("A staircase finds an observer's threshold", "[unit]") {
  const Experiment experiment = one_place({"design.repeats=300"});
  Schedule schedule(experiment, experiment.screen, hash_of(1));
  Random random(hash_of(2));
  double last = 0;
  while (!schedule.finished()) {
    const Trial trial = schedule.trial();
    last = spacing(trial);
    const double p =
        p_correct(experiment.design.adaptive->quest, std::log10(last), std::log10(1.2));
    schedule.record(trial.condition, true, static_cast<double>(random.below(1000)) < 1000 * p);
  }
  CHECK(last == Approx(1.2).epsilon(0.1));
}

TEST_CASE("A staircase is told the level that was shown, and nothing of an invalid trial",
          "[unit]") {
  const Experiment experiment = one_place({"size_deg=1"});
  Schedule schedule(experiment, experiment.screen, hash_of(1));
  Quest by_hand(experiment.design.adaptive->quest);
  int clamped = 0;
  for (int i = 0; i < 30; ++i) {
    const Trial trial = schedule.trial();
    const double wanted = std::pow(10, by_hand.mean());
    clamped += wanted < 1.05 ? 1 : 0;
    REQUIRE(spacing(trial) == Approx(std::clamp(wanted, 1.05, 3.5)).epsilon(0.002));
    const bool valid = i % 4 != 0;
    schedule.record(trial.condition, valid, i < 10);
    if (valid) by_hand.update(std::log10(spacing(trial)), i < 10);
  }
  CHECK(clamped > 3);
}

TEST_CASE("An unflanked baseline gets no staircase", "[unit]") {
  const Experiment experiment = one_place({"axis=none"});
  for (Schedule schedule(experiment, experiment.screen, hash_of(1)); !schedule.finished();) {
    REQUIRE(spacing(schedule.trial()) == 2);
    schedule.record(schedule.trial().condition, true, true);
  }
}

TEST_CASE("Every cell gets its valid trials, with breaks, however many are spoiled", "[unit]") {
  const Experiment experiment = load_experiment(
      {"crowding", {"design.method=constant", "design.repeats=2", "design.break_every=40"}});
  Schedule schedule(experiment, experiment.screen, hash_of(1));
  std::map<std::string, int> counts;
  std::vector<std::string> notices;
  for (int index = 0; !schedule.finished(); ++index) {
    if (const auto notice = schedule.notice()) notices.push_back(notice->text);
    Trial trial = schedule.trial();
    REQUIRE(trial.index == index);
    REQUIRE(trial.feedback == (trial.phase == Phase::practice));
    const bool valid = index % 5 != 2;
    schedule.record(trial.condition, valid, true);
    trial.condition.erase("target");
    trial.condition.erase("flankers");
    if (valid && trial.phase == Phase::test) ++counts[describe(trial.condition)];
  }
  CHECK(counts.size() == 48);
  for (const auto& cell : counts) REQUIRE(cell.second == 2);
  REQUIRE(notices.size() == 3);
  CHECK(notices[2] == Mentions{"80 of 96"});
}

TEST_CASE("A run ends even if no trial is ever valid", "[unit]") {
  const auto [repeat, attempts] =
      GENERATE(std::pair{"true", 3 * Schedule::kMostAttempts}, std::pair{"false", 3});
  const Experiment experiment =
      one_place({"design.repeats=3", fmt::format("design.repeat_invalid={}", repeat)});
  Schedule schedule(experiment, experiment.screen, hash_of(1));
  int shown = 0;
  for (; !schedule.finished(); ++shown) schedule.record(schedule.trial().condition, false, false);
  CHECK(shown == attempts);
}

}  // namespace
}  // namespace yoke
