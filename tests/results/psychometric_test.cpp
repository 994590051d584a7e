#include "results/statistics/psychometric.hpp"

#include "results/statistics/psychometric_likelihood.hpp"
#include "tests/check.hpp"
#include "tests/results/simulated_observer.hpp"
#include "tests/rig/estimates.hpp"

namespace yoke::rig {
namespace {

constexpr double kChance = 1.0 / 9;
const PsychometricForm kSeventy{.correct = 0.7};

/// A Weibull with a β of 3 and 2% of lapses, at 70% for a level of 2.
double weibull(double level) {
  return 0.98 - (0.98 - kChance) * std::pow(0.28 / (0.98 - kChance), std::pow(level / 2, 3));
}

std::vector<LevelCount> expected_counts(const auto& function, const std::vector<double>& levels,
                                        int trials) {
  std::vector<LevelCount> counts;
  counts.reserve(levels.size());
  for (const double level : levels) {
    counts.push_back({level, static_cast<int>(std::lround(trials * function(level))), trials});
  }
  return counts;
}

Psychometric fitted(const std::vector<LevelCount>& counts, const PsychometricForm& form,
                    double chance) {
  return std::get<Psychometric>(fit_psychometric(counts, form, chance));
}

TEST_CASE("The likelihood is the beta-binomial's, for few trials and for many", "[unit]") {
  const std::vector<LevelCount> blocks{{-1, 3, 7}, {0, 30, 45}, {1, 900, 1000}};
  const auto by_gamma_functions = [&](double eta) {
    double sum = 0;
    for (const auto& [x, k, n] : blocks) {
      const double p = 0.5 + 0.47 / (1 + std::exp(-(x - 0.2) * 2 * std::log(19) / 3));
      const double size = 1 / (eta * eta) - 1;
      sum += std::lgamma(k + p * size) - std::lgamma(p * size) - std::lgamma(n + size) +
             std::lgamma(n - k + (1 - p) * size) - std::lgamma((1 - p) * size) + std::lgamma(size);
    }
    return sum;
  };
  const std::vector<double> logs = PsychometricLikelihood(blocks, {&sigmoid_named("logistic")}, 0)
                                       .over({{{0.2}, {3}, {0.03}, {0.5}, {0.001, 0.1, 0.6}}});
  CHECK(logs[1] - logs[0] ==
        Approx(by_gamma_functions(0.1) - by_gamma_functions(0.001)).margin(1e-3));
  CHECK(logs[2] - logs[0] ==
        Approx(by_gamma_functions(0.6) - by_gamma_functions(0.001)).margin(1e-3));
}

TEST_CASE("Many trials pin the whole function down", "[unit]") {
  const Psychometric fit =
      fitted(expected_counts(weibull, {0.8, 1.2, 1.7, 2.3, 3.2, 4.5}, 50'000), kSeventy, kChance);
  CHECK(fit.threshold.value == Approx(2).epsilon(0.002));
  CHECK(fit.threshold.high / fit.threshold.low < 1.02);
  CHECK(fit.slope().value == Approx(3).epsilon(0.01));
  CHECK(fit.lapse.value == Approx(0.02).margin(0.001));
  CHECK(fit.at(1.5) == Approx(weibull(1.5)).margin(0.002));
  CHECK(fit.fit_p.value() > 0.5);
}

TEST_CASE("Each sigmoid is recovered, rising or falling, from each kind of guess rate", "[unit]") {
  Random random(hash_of("forms"));
  for (const Sigmoid& sigmoid : sigmoids()) {
    for (const GuessRate guess : {GuessRate::chance, GuessRate::free, GuessRate::lapse}) {
      const Study study{"", {&sigmoid, 0.8, guess, random.below(2) == 0}, 0.25, {}, 60'000, 15};
      const Psychometric truth = study.draw_observer(random);
      const Psychometric fit = fitted(study.run(truth, random), study.form, study.chance);
      CAPTURE(sigmoid.name, guess);
      CHECK(fit.threshold.value == Approx(truth.threshold.value).margin(0.015).epsilon(0.03));
      CHECK(fit.threshold.low < fit.threshold.high);
      CHECK(fit.width.value == Approx(truth.width.value).epsilon(0.15));
      CHECK(fit.guess.value == Approx(truth.guess.value).margin(0.02));
    }
  }
}

TEST_CASE("A staircase's 95% interval holds the truth about 95% of the time", "[unit]") {
  const Study study{"", kSeventy, kChance, Study::Method::up_down, 60};
  Random random(hash_of("coverage"));
  int covered = 0;
  for (int set = 0; set < 400; ++set) {
    const Psychometric truth = study.draw_observer(random);
    const Psychometric fit = fitted(study.run(truth, random), kSeventy, kChance);
    covered += covers(fit.threshold, truth.threshold.value) ? 1 : 0;
  }
  CHECK(covered == Approx(380).margin(12));
}

TEST_CASE("An unsteady observer shows as overdispersion and a poor fit", "[unit]") {
  const Study study{"", {}, 0.5, {}, 8000, 20, 0.25};
  Random random(hash_of("unsteady"));
  const Psychometric fit = fitted(study.run(study.draw_observer(random), random), {}, 0.5);
  CHECK(covers(fit.overdispersion, 0.25));
  CHECK(fit.overdispersion.low > 0.1);
  CHECK(fit.fit_p.value() < 0.001);
}

TEST_CASE("Data that cannot give a threshold give a reason instead", "[unit]") {
  const auto why = [](const std::vector<LevelCount>& counts, bool reversed = false) {
    return std::get<std::string>(
        fit_psychometric(counts, {.correct = 0.7, .reversed = reversed}, kChance));
  };
  CHECK(why({}) == Mentions{"fewer than 10"});
  CHECK(why({{1, 1, 3}, {2, 3, 3}}) == Mentions{"fewer than 10"});
  CHECK(why({{1, 30, 50}}) == Mentions{"one level"});
  CHECK(why({{1, 50, 50}, {2, 50, 50}}) == Mentions{"every answer was right"});
  CHECK(why({{1, 49, 50}, {2, 50, 50}}) == Mentions{"below the levels"});
  CHECK(why({{0.5, 1, 2}, {2.8, 30, 30}, {4, 38, 38}}) == Mentions{"below the levels"});
  CHECK(why({{1, 6, 50}, {2, 5, 50}}) == Mentions{"above the levels"});
  CHECK(why({{1, 6, 50}, {2, 5, 50}}, true) == Mentions{"below the levels"});
  CHECK(why({{1, 48, 50}, {2, 30, 50}, {3, 9, 50}}) == Mentions{"higher levels were harder"});
}

TEST_CASE("A measure's settings choose the function, and the table holds all of it", "[commands]") {
  const Folder folder;
  folder.must({"new", "crowding", "mine.toml"});
  folder.write("mine.toml", folder.read("mine.toml") + R"(
[[measure]]
name = "middle"
kind = "threshold"
of = "x_deg"
answer = "D"
sigmoid = "logistic"
easier = "lower"
)");
  std::string csv = "observer,x_deg,y_deg,spacing_deg,target,response\n";
  for (int x = -6; x <= 4; ++x) {
    for (int trial = 0; trial < 200; ++trial) {
      const double share = 0.1 + 0.9 / (1 + std::exp(x + 1.5));
      csv += fmt::format("P,{},8,2,D,{}\n", x, trial + 0.5 < 200 * share ? "D" : "H");
    }
  }
  folder.must({"import", folder.write("trials.csv", csv), "--experiment", "mine.toml"});
  folder.must({"compare", "mine.toml", "--table", "table.csv", "--report", "report.html"});
  CHECK(from_table(folder, "humans", "middle", {}).value == Approx(-1.5).margin(0.05));
  CHECK(from_table(folder, "P", "middle_slope", {}).value == Approx(1).margin(0.05));
  CHECK(from_table(folder, "P", "middle_guess_rate", {}).value == Approx(0.1).margin(0.01));
  CHECK(folder.read("table.csv") == Mentions{"middle_fit_p"});
}

}  // namespace
}  // namespace yoke::rig
