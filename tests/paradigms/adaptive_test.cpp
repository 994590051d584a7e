#include "paradigms/adaptive.hpp"

#include <algorithm>
#include <numeric>

#include "paradigms/experiment_file.hpp"
#include "paradigms/schedule.hpp"
#include "stimuli/random.hpp"
#include "tests/check.hpp"

namespace yoke {
namespace {

using Numbers = std::vector<double>;
using Words = std::vector<std::string>;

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

constexpr QuestSettings kLetters{0.3, 0.5, 0.7, 2.3, 0.01, 1.0 / 9};

Experiment one_staircase(const std::string& method, Words sets = {}) {
  sets.insert(sets.begin(), {"practice.repeats=0", "design.conditions=[{x_deg=5}]",
                             fmt::format("design.method={}", method)});
  return load_experiment({"crowding", sets});
}

double level_of(const Experiment& experiment, const Trial& trial) {
  return std::get<double>(trial.condition.at(experiment.design.adaptive->key));
}

/// The levels that a run shows to an observer who says whether each is answered rightly.
Numbers levels_shown(const Experiment& experiment, const auto& right_at) {
  Numbers levels;
  for (Schedule schedule(experiment, experiment.screen, hash_of(1)); !schedule.finished();) {
    const Trial trial = schedule.trial();
    levels.push_back(level_of(experiment, trial));
    schedule.record(trial.condition, true, right_at(levels.back()));
  }
  return levels;
}

/// `answers` has + for right and - for wrong. `level` holds settings of design.level.
Numbers up_down(std::string_view answers, Words level, const Words& others = {}) {
  for (std::string& set : level) set.insert(0, "design.level.");
  level.push_back(fmt::format("design.repeats={}", answers.size()));
  level.append_range(others);
  return levels_shown(one_staircase("up-down", level), [&, next = std::make_shared<int>()](double) {
    return answers[(*next)++] == '+';
  });
}

TEST_CASE("QUEST's estimate is the posterior mean", "[unit]") {
  Quest quest(kLetters);
  quest.update(0.3, true);
  quest.update(-0.1, false);
  double mass = 0;
  double moment = 0;
  for (int step = -600; step <= 600; ++step) {
    const double threshold = 0.3 + step * 0.005;
    const double density = std::exp(-2 * std::pow(threshold - 0.3, 2)) *
                           p_correct(kLetters, 0.3, threshold) *
                           (1 - p_correct(kLetters, -0.1, threshold));
    mass += density;
    moment += density * threshold;
  }
  CHECK(quest.next() == Approx(moment / mass).margin(1e-6));
}

TEST_CASE("QUEST+ chooses the level of least expected entropy, after levels off its grid",
          "[unit]") {
  const Numbers levels{-3, -2, -1, 0, 1, 2, 3};
  QuestPlus staircase({&sigmoid_named("logistic"), levels, levels, {1, 3}, {{0.25, 0.02}}});
  Numbers posterior(14, 1.0);
  const auto after = [&](double level, bool correct) {
    Numbers masses = posterior;
    for (std::size_t i = 0; i < masses.size(); ++i) {
      const double p = 0.25 + 0.73 / (1 + std::exp((i < 7 ? 1 : 3) * (levels[i % 7] - level)));
      masses[i] *= correct ? p : 1 - p;
    }
    return masses;
  };
  const auto expected_entropy = [&](double level) {
    double sum = 0;
    for (const Numbers& masses : {after(level, true), after(level, false)}) {
      const double total = std::reduce(masses.begin(), masses.end());
      for (const double mass : masses) sum -= mass * std::log(mass / total);
    }
    return sum;
  };
  for (const char answer : std::string_view("++-+--+++-++-+++")) {
    REQUIRE(staircase.next() == std::ranges::min(levels, {}, expected_entropy));
    posterior = after(staircase.next() + 0.3, answer == '+');
    staircase.update(staircase.next() + 0.3, answer == '+');
  }
}

TEST_CASE("Up-down staircases follow sequences worked out on paper", "[unit]") {
  SECTION("2-down 1-up takes its new step at the reversal itself") {
    CHECK(up_down("++++-+-++++-+", {"scale=linear", "guess=3", "steps=[0.8, 0.4, 0.2, 0.1]"}) ==
          Numbers{3, 3, 2.2, 2.2, 1.4, 1.8, 1.8, 2.2, 2.2, 2, 2, 1.8, 1.9});
  }
  SECTION("3-down 2-up counts only answers in a row") {
    CHECK(up_down("++-+++-+---+", {"scale=linear", "down=3", "up=2", "steps=0.5"}) ==
          Numbers{2, 2, 2, 2, 2, 2, 1.5, 1.5, 1.5, 1.5, 2, 2});
  }
  SECTION("log steps multiply") {
    CHECK(up_down("++--+", {"down=1", "steps=[0.30103, 0.176091]"}) ==
          Numbers{2, 1, 0.5, 0.75, 1.125});
  }
  SECTION("it leaves a limit at the first step back") {
    CHECK(up_down("---++", {"scale=linear", "down=1", "steps=0.4", "max=2.5"}) ==
          Numbers{2, 2.4, 2.5, 2.5, 2.1});
  }
  SECTION("a key may be harder as it grows, and pass through zero") {
    CHECK(up_down("+++-+", {"key=y_deg", "scale=linear", "easier=lower", "min=-4", "guess=-2",
                            "down=1", "steps=1"}) == Numbers{-2, -1, 0, 1, 0});
  }
  SECTION("a small step still reaches the next level that exists") {
    CHECK(up_down("++--+", {"grain=0.5", "down=1", "steps=0.01"}) == Numbers{2, 1.5, 1, 1.5, 2});
    CHECK(up_down("+--+", {"down=1", "steps=0.01"},
                  {"keys.spacing_deg={default=2, choices=[2.5, 0.7, 2]}"}) ==
          Numbers{2, 0.7, 2, 2.5});
  }
}

TEST_CASE("Every method stays finite through 1,000 answers all right or all wrong, and comes back",
          "[unit]") {
  const std::string method = GENERATE("quest", "quest-plus", "up-down");
  const std::string scale = GENERATE("design.level.scale=log", "design.level.scale=linear");
  const bool correct = GENERATE(true, false);
  CAPTURE(method, scale, correct);
  const Adaptive adaptive =
      *one_staircase(method, {scale, "design.level.lapses=0"}).design.adaptive;
  Staircase staircase = adaptive.fresh;
  const auto level = [&] { return adaptive.levels.nearest(staircase.next()); };
  for (int trial = 0; trial < 1000; ++trial) {
    staircase.update(level(), correct);
    if (!std::isfinite(staircase.next())) FAIL("at trial " << trial);
  }
  const double stuck = level();
  CHECK((correct ? stuck < 0.5 : stuck > 4));
  for (int trial = 0; trial < 1500; ++trial) staircase.update(level(), !correct);
  CHECK((correct ? level() > stuck : level() < stuck));
}

TEST_CASE("QUEST+ finds an observer's threshold and slope", "[unit]") {
  const Numbers levels{-4, -3, -2, -1, 0, 1, 2, 3, 4};
  QuestPlus staircase({&sigmoid_named("logistic"), levels, levels, {0.3, 1, 3}, {{0.25, 0.02}}});
  Random random(hash_of(2));
  for (int trial = 0; trial < 300; ++trial) {
    const double level = staircase.next();
    staircase.update(level, random.uniform() < 0.25 + 0.73 / (1 + std::exp(2 - level)));
  }
  CHECK(staircase.mode().threshold == 2);
  CHECK(staircase.mode().steepness == 1);
}

TEST_CASE("QUEST and 2-down 1-up settle at an observer's 70% point", "[unit]") {
  const std::string method = GENERATE("quest", "up-down");
  const std::string scale = GENERATE("design.level.scale=log", "design.level.scale=linear");
  CAPTURE(method, scale);
  Random random(hash_of(2));
  const Numbers levels =
      levels_shown(one_staircase(method, {scale, "design.repeats=300"}), [&](double level) {
        return random.uniform() < p_correct(kLetters, std::log10(level), std::log10(1.2));
      });
  CHECK(std::reduce(levels.end() - 200, levels.end()) / 200 == Approx(1.2).epsilon(0.12));
}

TEST_CASE("Every method is told the level that was shown, and nothing of an invalid trial",
          "[unit]") {
  const Experiment experiment =
      one_staircase(GENERATE("quest", "quest-plus", "up-down"), {"size_deg=1"});
  Schedule schedule(experiment, experiment.screen, hash_of(1));
  Staircase replayed = experiment.design.adaptive->fresh;
  int clamped = 0;
  for (int i = 0; i < 30; ++i) {
    const Trial trial = schedule.trial();
    const double shown = level_of(experiment, trial);
    clamped += replayed.next() < 1.05 ? 1 : 0;
    REQUIRE(shown == Approx(std::clamp(replayed.next(), 1.05, 3.5)).epsilon(0.002));
    const bool valid = i % 4 != 0;
    schedule.record(trial.condition, valid, i < 18);
    if (valid) replayed.update(shown, i < 18);
  }
  CHECK(clamped > 3);
}

TEST_CASE("A staircase's bad setting is refused with the way out", "[unit]") {
  const auto why = [](const std::string& method, const std::string& set) {
    return refusal([&] { one_staircase(method, {fmt::format("design.level.{}", set)}); });
  };
  CHECK(why("updown", "up=1") == Mentions{"did you mean 'up-down'"});
  CHECK(why("up-down", "steps=[0.1, -0.1]") == Mentions{"numbers from 0.001 to 2"});
  CHECK(why("up-down", "steps=[]") == Mentions{"give 1 to 20 numbers"});
  CHECK(why("quest-plus", "min=0") == Mentions{"scale = \"linear\""});
  CHECK(why("quest", "max=0.05") == Mentions{"above min"});
  CHECK(why("quest", "key=axis") == Mentions{"numeric key"});
}

}  // namespace
}  // namespace yoke
