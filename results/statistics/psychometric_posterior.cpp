#include "results/statistics/psychometric_posterior.hpp"

#include <Eigen/Core>
#include <algorithm>
#include <cmath>
#include <numbers>

#include "results/statistics/psychometric_likelihood.hpp"

namespace yoke {
namespace {

using Position = std::array<double, kParameters>;
using Cells = std::array<int, kParameters>;

constexpr Cells kFirstLook{10, 8, 4, 4, 3};
constexpr Cells kFullGrid{20, 12, 5, 5, 4};
// With thousands of trials a level, the posterior is a spike on the broad skirt that
// overdispersion gives it.
constexpr Cells kFineGrid{48, 24, 10, 8, 8};
constexpr int kManyTrials = 2000;

/// Equal cells, each stood for by its centre. All axes but the position's are of square roots,
/// which puts more cells near 0.
struct Axis {
  double low = 0;
  double high = 0;
  int cells = 1;

  double edge(double cell) const { return low + (high - low) * cell / cells; }
};
using Axes = std::array<Axis, kParameters>;

double value_at(int parameter, double along) {
  return parameter == kPosition ? along : along * along;
}

/// 1 up to 0, and then down to nothing at 1.
double cosine_tail(double x) {
  return x <= 0 ? 1 : std::max(1e-30, (1 + std::cos(std::numbers::pi * std::min(x, 1.0))) / 2);
}

/// The likelihood and the priors.
class Model {
 public:
  Model(const std::vector<LevelCount>& blocks, const PsychometricForm& form, double chance)
      : form_(form),
        anchor_(form.z_at_threshold(form.guess == GuessRate::chance ? chance : 0, 0)),
        likelihood_(blocks, form, anchor_),
        lowest_(blocks.front().level),
        range_(blocks.back().level - lowest_),
        step_(range_) {
    for (std::size_t i = 1; i < blocks.size(); ++i) {
      step_ = std::min(step_, blocks[i].level - blocks[i - 1].level);
    }
    // A function that never reaches `correct` has no threshold.
    const double most_guess = form.correct ? std::min(0.5, 0.9 * *form.correct) : 0.5;
    const double most_lapse = std::min({form.correct ? 0.9 * (1 - *form.correct) : 0.5,
                                        form.guess == GuessRate::lapse ? most_guess : 0.5});
    const bool free = form.guess == GuessRate::free;
    limits = {{{lowest_ - range_ / 2, lowest_ + 1.5 * range_},
               {std::sqrt(step_), std::sqrt(3 * range_)},
               {0, std::sqrt(most_lapse)},
               {free ? 0 : std::sqrt(chance), std::sqrt(free ? most_guess : chance)},
               {0, form.overdispersed ? std::sqrt(0.75) : 0}}};
  }

  /// How far the threshold lies past the position, in z. The position is the threshold but for
  /// the fitted asymptotes, so that one value of the sigmoid serves them all.
  double past_position(double lapse, double guess) const {
    return form_.z_at_threshold(form_.guess == GuessRate::lapse ? lapse : guess, lapse) - anchor_;
  }

  /// At each combination of places `along` the axes: the log density over the parameters, or over
  /// the axes if `for_cells`.
  std::vector<double> log_posterior(ParameterGrid along, bool for_cells) const {
    ParameterGrid priors = along;
    for (int p = 0; p < kParameters; ++p) {
      for (std::size_t i = 0; i < along[p].size(); ++i) {
        const double stretch = for_cells && p != kPosition && along[p].size() > 1 ? along[p][i] : 1;
        along[p][i] = value_at(p, along[p][i]);
        priors[p][i] = std::log(prior(p, along[p][i]) * stretch);
      }
    }
    std::vector<double> logs = likelihood_.over(along);
    double* next = logs.data();
    for (const double eta : priors[kEta]) {
      for (const double guess : priors[kGuess]) {
        for (const double lapse : priors[kLapse]) {
          for (const double width : priors[kWidth]) {
            for (const double position : priors[kPosition]) {
              *next++ += eta + guess + lapse + width + position;
            }
          }
        }
      }
    }
    return logs;
  }

  Axes limits;

 private:
  double prior(int parameter, double x) const {
    if (parameter == kPosition) return cosine_tail(std::abs(2 * (x - lowest_) / range_ - 1) - 1);
    if (parameter == kWidth) return cosine_tail(2 - x / step_) * cosine_tail((x / range_ - 1) / 2);
    const double cube = (1 - x) * (1 - x) * (1 - x);
    return cube * cube * cube;  // Beta(1, 10)
  }

  PsychometricForm form_;
  double anchor_;
  PsychometricLikelihood likelihood_;
  double lowest_;
  double range_;
  double step_;
};

struct Posterior {
  Axes axes;
  ParameterGrid centres;
  Eigen::ArrayXXd mass;  ///< A row for each position, and a column for each width, lapse and guess.
  std::array<Eigen::ArrayXd, kParameters> marginals;
};

Posterior integrate(const Model& model, const Axes& axes, const Cells& cells) {
  Posterior result{axes};
  for (int p = 0; p < kParameters; ++p) {
    Axis& axis = result.axes[p];
    axis.cells = axis.low < axis.high ? cells[p] : 1;
    for (int i = 0; i < axis.cells; ++i) result.centres[p].push_back(axis.edge(i + 0.5));
  }
  const std::vector<double> logs = model.log_posterior(result.centres, true);
  const auto all = Eigen::ArrayXd::Map(logs.data(), std::ssize(logs));
  Eigen::ArrayXf weights = (all - all.maxCoeff()).cast<float>();
  weights = weights.max(-60).exp();
  const int etas = result.axes[kEta].cells;
  const Eigen::Index per_eta = weights.size() / etas;
  weights *= 1 / weights.sum();
  Eigen::ArrayXf sum = Eigen::ArrayXf::Zero(per_eta);
  result.marginals[kEta].resize(etas);
  for (int i = 0; i < etas; ++i) {
    sum += weights.segment(i * per_eta, per_eta);
    result.marginals[kEta][i] = weights.segment(i * per_eta, per_eta).sum();
  }
  Eigen::ArrayXd rest = sum.cast<double>();
  result.mass = rest.reshaped(result.axes[kPosition].cells, Eigen::AutoSize);
  for (int p = 0; p < kEta; ++p) {
    const auto table =
        Eigen::ArrayXXd::Map(rest.data(), result.axes[p].cells, rest.size() / result.axes[p].cells);
    result.marginals[p] = table.rowwise().sum();
    rest = Eigen::ArrayXd(table.colwise().sum());
  }
  return result;
}

/// Moves each axis's ends to where the posterior ends. Returns whether that is a large change.
bool refocus(const Posterior& posterior, const Axes& limits, Axes& axes) {
  constexpr double kNegligible = 5e-4;
  bool large = false;
  for (int p = 0; p < kParameters; ++p) {
    const Axis& axis = posterior.axes[p];
    // In cells from one end. A coarse grid can cut too close, so an end can also move out.
    const auto cut = [&](const Eigen::ArrayXd& mass) {
      if (mass[0] * axis.cells * axis.cells > 0.8) return -0.4 * axis.cells;
      int empty = 0;
      while (mass.head(empty + 1).sum() < kNegligible) ++empty;
      return std::max(0.0, empty - 0.5);
    };
    const Eigen::ArrayXd& mass = posterior.marginals[p];
    axes[p] = {std::max(limits[p].low, axis.edge(cut(mass))),
               std::min(limits[p].high, axis.edge(axis.cells - cut(mass.reverse())))};
    const double span = axis.high - axis.low;
    large = large || axes[p].high - axes[p].low < 0.5 * span ||
            std::max(axis.low - axes[p].low, axes[p].high - axis.high) > 0.25 * span;
  }
  return large;
}

/// Climbs from the fullest cells, looking at the neighbours in every direction at once.
Position mode_of(const Model& model, const Posterior& posterior) {
  Position best{};
  for (int p = 0; p < kParameters; ++p) {
    Eigen::Index fullest = 0;
    posterior.marginals[p].maxCoeff(&fullest);
    best[p] = posterior.centres[p][fullest];
  }
  double height = -HUGE_VAL;
  for (double step = 1; step > 0.02;) {
    ParameterGrid around;
    for (int p = 0; p < kParameters; ++p) {
      const Axis& axis = posterior.axes[p];
      const int reach = p == kPosition ? 2 : 1;
      for (int i = -reach; i <= reach; ++i) {
        const double x = std::clamp(best[p] + i * step * (axis.edge(1) - axis.low),
                                    model.limits[p].low, model.limits[p].high);
        if (around[p].empty() || x > around[p].back()) around[p].push_back(x);
      }
    }
    const std::vector<double> logs = model.log_posterior(around, false);
    std::size_t top = std::ranges::max_element(logs) - logs.begin();
    if (logs[top] < height + 1e-4) step /= 3;
    height = logs[top];
    for (int p = 0; p < kParameters; top /= around[p++].size()) {
      best[p] = around[p][top % around[p].size()];
    }
  }
  for (int p = 0; p < kParameters; ++p) best[p] = value_at(p, best[p]);
  return best;
}

/// The central 95% of the sum of the columns of `mass`, each moved along `axis` by its shift.
Estimate interval(const Axis& axis, const Eigen::ArrayXXd& mass, Eigen::ArrayXd shifts) {
  if (axis.cells == 1) return {axis.low, axis.low, axis.low};
  shifts /= axis.edge(1) - axis.low;
  Eigen::ArrayXXd below = Eigen::ArrayXXd::Zero(axis.cells + 1, mass.cols());
  for (int i = 0; i < axis.cells; ++i) below.row(i + 1) = below.row(i) + mass.row(i);
  const auto share_below = [&](double cell) {
    double share = 0;
    for (Eigen::Index j = 0; j < mass.cols(); ++j) {
      const double x = std::clamp(cell - shifts[j], 0.0, axis.cells - 1e-9);
      const auto i = static_cast<int>(x);
      // Within a cell the density slopes as its neighbours do, but stays above 0.
      const double own = mass(i, j);
      const double rise = (i + 1 < axis.cells ? mass(i + 1, j) : 0) - (i > 0 ? mass(i - 1, j) : 0);
      share += below(i, j) + (x - i) * (own + std::clamp(rise / 4, -own, own) * (x - i - 1));
    }
    return share;
  };
  const auto quantile = [&](double share) {
    double low = shifts.minCoeff();
    double high = shifts.maxCoeff() + axis.cells;
    while (high - low > 0.01) {
      const double middle = (low + high) / 2;
      (share_below(middle) < share ? low : high) = middle;
    }
    return axis.edge((low + high) / 2);
  };
  return {0, quantile(0.025), quantile(0.975)};
}

Estimate holding(double value, const Estimate& ends) {
  return {value, std::min(value, ends.low), std::max(value, ends.high)};
}

}  // namespace

Psychometric summarise_posterior(const std::vector<LevelCount>& blocks,
                                 const PsychometricForm& form, double chance) {
  const Model model(blocks, form, chance);
  Axes axes = model.limits;
  const bool spiked =
      std::ranges::all_of(blocks, [](const LevelCount& at) { return at.trials >= kManyTrials; });
  Posterior posterior;
  for (const auto& [cells, most_passes] :
       {std::pair{kFirstLook, 3}, {spiked ? kFineGrid : kFullGrid, 30}}) {
    for (int pass = 0; pass < most_passes; ++pass) {
      posterior = integrate(model, axes, cells);
      if (!refocus(posterior, model.limits, axes)) break;
    }
  }
  const Position mode = mode_of(model, posterior);
  const auto estimate = [&](int p) {
    return holding(mode[p],
                   interval(posterior.axes[p], posterior.marginals[p], Eigen::ArrayXd::Zero(1))
                       .mapped([&](double x) { return value_at(p, x); }));
  };
  const double unit = form.sigmoid->width();
  Eigen::ArrayXd shifts(posterior.mass.cols());
  Eigen::Index next = 0;
  for (const double guess : posterior.centres[kGuess]) {
    for (const double lapse : posterior.centres[kLapse]) {
      const double past = model.past_position(lapse * lapse, guess * guess) / unit;
      for (const double width : posterior.centres[kWidth]) shifts[next++] = past * width * width;
    }
  }
  const double past = model.past_position(mode[kLapse], mode[kGuess]) / unit;
  return {.form = form,
          .threshold = holding(mode[kPosition] + past * mode[kWidth],
                               interval(posterior.axes[kPosition], posterior.mass, shifts)),
          .width = estimate(kWidth),
          .lapse = estimate(kLapse),
          .guess = estimate(form.guess == GuessRate::lapse ? kLapse : kGuess),
          .overdispersion = estimate(kEta)};
}

}  // namespace yoke
