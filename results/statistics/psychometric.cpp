#include "results/statistics/psychometric.hpp"

#include <fmt/core.h>

#include <Eigen/Core>
#include <algorithm>
#include <array>
#include <numbers>
#include <numeric>

namespace yoke {
namespace {

constexpr int kFewestTrials = 10;

// Without trials on both sides of it, or near it in log10 units, a threshold comes from the prior.
constexpr int kFewestOnEachSide = 5;
constexpr double kNearThreshold = 0.08;

/// Equal cells, each stood for by its centre.
struct Axis {
  double low = 0;
  double high = 0;
  int cells = 0;

  double edge(double cell) const { return low + (high - low) * cell / cells; }
  double centre(int cell) const { return edge(cell + 0.5); }
};

/// log10 threshold, log10 slope, lapse.
using Axes = std::array<Axis, 3>;
using Marginals = std::array<Eigen::ArrayXd, 3>;

/// The factor on the Weibull's exponent that puts `aim` at the threshold.
double exponent_at_threshold(double chance, double aim, double lapse) {
  return -std::log((1 - lapse - aim) / (1 - lapse - chance));
}

/// Flat in log threshold; log-normal in slope, round 2.5; Beta(1, 20) in lapse.
double log_prior(double log_slope, double lapse) {
  return -0.5 * std::pow((log_slope - std::log10(2.5)) / 0.2, 2) + 19 * std::log(1 - lapse);
}

/// Levels, and how often one kind of answer was given at each.
struct Answers {
  Eigen::ArrayXf log_level;
  Eigen::ArrayXf count;
};

Answers answers(const std::vector<LevelCount>& counts, bool correct) {
  Answers all{Eigen::ArrayXf(counts.size()), Eigen::ArrayXf(counts.size())};
  Eigen::Index used = 0;
  for (const LevelCount& at : counts) {
    all.log_level[used] = static_cast<float>(std::log10(at.level));
    all.count[used] = static_cast<float>(correct ? at.correct : at.trials - at.correct);
    if (all.count[used] > 0) ++used;
  }
  return {all.log_level.head(used), all.count.head(used)};
}

Marginals marginals(const Axes& axes, const Answers& right, const Answers& wrong, double chance,
                    double aim) {
  const auto& [thresholds, slopes, lapses] = axes;
  Eigen::ArrayXd log_posterior(thresholds.cells * slopes.cells * lapses.cells);
  Eigen::ArrayXf right_power;
  Eigen::ArrayXf wrong_power;
  Eigen::Index next = 0;
  for (int t = 0; t < thresholds.cells; ++t) {
    for (int s = 0; s < slopes.cells; ++s) {
      const auto threshold = static_cast<float>(thresholds.centre(t));
      const auto slope = static_cast<float>(std::pow(10, slopes.centre(s)) * std::numbers::ln10);
      right_power = ((right.log_level - threshold) * slope).max(-30).min(5).exp();
      wrong_power = ((wrong.log_level - threshold) * slope).max(-30).min(5).exp();
      for (int l = 0; l < lapses.cells; ++l) {
        const auto lapse = static_cast<float>(lapses.centre(l));
        const auto k = static_cast<float>(-exponent_at_threshold(chance, aim, lapse));
        const auto span = static_cast<float>(1 - lapse - chance);
        log_posterior[next++] =
            (right.count * (1 - lapse - span * (k * right_power).max(-40).exp()).log()).sum() +
            (wrong.count * (lapse + span * (k * wrong_power).max(-40).exp()).log()).sum() +
            log_prior(slopes.centre(s), lapse);
      }
    }
  }
  Eigen::ArrayXd posterior = (log_posterior - log_posterior.maxCoeff()).max(-200).exp();
  posterior /= posterior.sum();
  Marginals result;
  for (int axis = 0; axis < 3; ++axis) result[axis].setZero(axes[axis].cells);
  for (Eigen::Index i = 0; i < posterior.size(); ++i) {
    result[0][i / lapses.cells / slopes.cells] += posterior[i];
    result[1][i / lapses.cells % slopes.cells] += posterior[i];
    result[2][i % lapses.cells] += posterior[i];
  }
  return result;
}

/// In cells from the axis's low end.
double quantile(const Eigen::ArrayXd& mass, double share) {
  int cell = 0;
  for (; cell + 1 < mass.size() && share > mass[cell]; ++cell) share -= mass[cell];
  return cell + share / mass[cell];
}

/// Narrows each axis to where the posterior is. Returns whether any shrank by much.
bool zoom(Axes& axes, const Marginals& mass) {
  Axes closer = axes;
  bool worthwhile = false;
  for (int i = 0; i < 3; ++i) {
    const Axis axis = axes[i];
    const double from = std::max(0.0, quantile(mass[i], 1e-4) - 1);
    const double to = std::min<double>(axis.cells, quantile(mass[i], 1 - 1e-4) + 1);
    closer[i] = {axis.edge(from), axis.edge(to), axis.cells};
    worthwhile = worthwhile || to - from < axis.cells * 0.55;
  }
  if (worthwhile) axes = closer;
  return worthwhile;
}

}  // namespace

double Psychometric::at(double level) const {
  return 1 - lapse -
         (1 - lapse - chance) * std::exp(-exponent_at_threshold(chance, aim, lapse) *
                                         std::pow(level / threshold.value, slope));
}

std::vector<LevelCount> bin_levels(const std::vector<LevelCount>& counts, double width) {
  std::vector<LevelCount> bins;
  double end = 0;
  for (const LevelCount& at : counts) {
    if (at.level > end) {
      bins.push_back({at.level, 0, 0});
      end = at.level * std::pow(10, width);
    }
    LevelCount& bin = bins.back();
    bin.correct += at.correct;
    bin.trials += at.trials;
    bin.level *= std::pow(at.level / bin.level, static_cast<double>(at.trials) / bin.trials);
  }
  return bins;
}

std::variant<Psychometric, std::string> fit_psychometric(const std::vector<LevelCount>& counts,
                                                         double chance, double aim) {
  const int trials = std::transform_reduce(counts.begin(), counts.end(), 0, std::plus{},
                                           [](const LevelCount& at) { return at.trials; });
  if (trials < kFewestTrials) return fmt::format("fewer than {} trials", kFewestTrials);
  if (counts.size() < 2) return "only one level was tested";
  const double lowest = std::log10(counts.front().level);
  const double highest = std::log10(counts.back().level);
  const std::vector<LevelCount> bins = bin_levels(counts, std::min(0.01, (highest - lowest) / 40));
  const Answers right = answers(bins, true);
  const Answers wrong = answers(bins, false);
  if (wrong.count.size() == 0) return "every answer was right";
  if (right.count.size() == 0) return "every answer was wrong";

  const double margin = std::max(0.3, (highest - lowest) / 2);
  Axes axes{{{lowest - margin, highest + margin, 32},
             {std::log10(0.7), std::log10(14), 10},
             {0, std::min(0.15, (1 - aim) / 2), 6}}};
  Marginals mass = marginals(axes, right, wrong, chance, aim);
  for (int pass = 0; pass < 8 && zoom(axes, mass); ++pass) {
    mass = marginals(axes, right, wrong, chance, aim);
  }
  const auto at = [&](int axis, double share) {
    return axes[axis].edge(quantile(mass[axis], share));
  };
  const auto trials_past = [&](double side) {
    int past = 0;
    for (const LevelCount& bin : bins) {
      if ((std::log10(bin.level) - at(0, 0.5)) * side > -kNearThreshold) past += bin.trials;
    }
    return past;
  };
  if (trials_past(-1) < kFewestOnEachSide) return "the threshold is below the levels tested";
  if (trials_past(1) < kFewestOnEachSide) return "the threshold is above the levels tested";
  return Psychometric{Estimate{at(0, 0.5), at(0, 0.025), at(0, 0.975)}.mapped(
                          [](double x) { return std::pow(10, x); }),
                      std::pow(10, at(1, 0.5)), at(2, 0.5), chance, aim};
}

}  // namespace yoke
