#include "results/statistics/psychometric_likelihood.hpp"

#include <Eigen/Core>
#include <algorithm>
#include <bit>
#include <cmath>
#include <cstdint>
#include <numbers>

#include "stimuli/lanes.hpp"

namespace yoke {
namespace {

/// As many functions as fit in the processor's registers.
constexpr int kLanes = 16;
using Lanes = Eigen::Array<double, kLanes, 1>;

constexpr int kMostMultiplied = 100;
constexpr int kBeforeTail = 3;  ///< Stirling's series needs an argument of about this much.
constexpr std::size_t kFactorsPerLog = 64;

// A sigmoid's table is even in z / (kKnee + |z|), which reaches the far tails of the Cauchy.
constexpr int kHalfTable = 1024;
constexpr double kKnee = 4;

const std::vector<double>& table_of(const Sigmoid& sigmoid) {
  static const auto tables = [] {
    std::vector<std::vector<double>> all;
    for (const Sigmoid& each : sigmoids()) {
      std::vector<double>& table = all.emplace_back(1, 0.0);
      for (int i = 1 - kHalfTable; i < kHalfTable; ++i) {
        table.push_back(each.at(kKnee * i / (kHalfTable - std::abs(i))));
      }
      table.insert(table.end(), 2, 1.0);
    }
    return all;
  }();
  return tables.at(&sigmoid - sigmoids().data());
}

Lanes looked_up(const std::vector<double>& table, const Lanes& z) {
  Lanes result = (z / (kKnee + z.abs()) + 1) * kHalfTable;
  for (double& place : result) {
    const auto below = static_cast<int>(place);
    place = table[below] + (place - below) * (table[below + 1] - table[below]);
  }
  return result;
}

/// Within 1e-6, in a fifth of the time: the exponent's bits, and a series for the rest.
double rough_log(double number) {
  constexpr auto kRootHalf = std::bit_cast<std::uint64_t>(std::numbers::sqrt2 / 2);
  constexpr auto kOne = std::bit_cast<std::uint64_t>(1.0);
  const auto bits = std::bit_cast<std::uint64_t>(number);
  const std::uint64_t biased = (bits + kOne - kRootHalf) >> 52;
  const double exponent =
      std::bit_cast<double>(std::bit_cast<std::uint64_t>(0x1p52) | biased) - (0x1p52 + 1023);
  const auto rest = std::bit_cast<double>(bits + kOne - (biased << 52));
  const double s = (rest - 1) / (rest + 1);
  return exponent * std::numbers::ln2 + s * (2 + s * s * (2.0 / 3 + s * s * 0.4105));
}

/// Logs are dear, so factors are multiplied for as long as a double lasts. Plain loops, unlike
/// Eigen's, widen with the instructions that their caller is compiled for.
Lanes log_of(const PsychometricLikelihood::RisingProduct& rising, const std::vector<Lanes>& rows,
             double theta) {
  Lanes sum = Lanes::Zero();
  for (std::size_t first = 0; first < rising.factors.size(); first += kFactorsPerLog) {
    std::array<double, kLanes> product{};
    product.fill(1);
    const std::size_t end = std::min(first + kFactorsPerLog, rising.factors.size());
    for (std::size_t i = first; i < end; ++i) {
      const Lanes& row = rows[rising.factors[i].row];
      const double added = rising.factors[i].count * theta;
      for (int lane = 0; lane < kLanes; ++lane) product[lane] *= row[lane] + added;
    }
    for (int lane = 0; lane < kLanes; ++lane) {
      sum[lane] += rough_log(std::max(product[lane], 1e-300));
    }
  }
  for (const auto& [row, count] : rising.tails) {
    const Lanes from = rows[row] + kBeforeTail * theta;
    const Lanes to = rows[row] + count * theta;
    sum += (to * (1 / theta) - 0.5) * to.log() - (from * (1 / theta) - 0.5) * from.log() +
           theta / 12 * (from - to) / (from * to);
  }
  return sum;
}

}  // namespace

void PsychometricLikelihood::RisingProduct::add(int row, int count) {
  const bool large = count > kMostMultiplied;
  for (int i = 0; i < (large ? kBeforeTail : count); ++i) factors.push_back({row, 1.0 * i});
  if (large) tails.push_back({row, 1.0 * count});
}

PsychometricLikelihood::PsychometricLikelihood(const std::vector<LevelCount>& blocks,
                                               const PsychometricForm& form, double anchor)
    : table_(&table_of(*form.sigmoid)),
      sigmoid_width_(form.sigmoid->width()),
      anchor_(anchor),
      equal_asymptotes_(form.guess == GuessRate::lapse) {
  for (const LevelCount& block : blocks) {
    const auto row = static_cast<int>(2 * eases_.size());
    answers_.add(row, block.correct);
    answers_.add(row + 1, block.trials - block.correct);
    trials_.add(0, block.trials);
    eases_.push_back(block.level);
  }
}

std::vector<double> PsychometricLikelihood::over(const ParameterGrid& grid) const {
  std::vector<double> result;
  with_lanes(best_instructions(),
             [&]<typename Register>() { vectorised<Register>([&] { result = evaluate(grid); }); });
  return result;
}

std::vector<double> PsychometricLikelihood::evaluate(const ParameterGrid& grid) const {
  constexpr double kLeast = 1e-10;  // Stands for 0, in a probability and in θ.
  const auto& [positions, widths, lapses, guesses, etas] = grid;
  const std::size_t plane = positions.size() * widths.size();
  const std::size_t per_eta = plane * lapses.size() * guesses.size();
  std::vector<double> result(per_eta * etas.size());
  std::vector<Lanes> rises(eases_.size());
  std::vector<Lanes> rows(2 * eases_.size(), Lanes::Ones());
  std::vector<std::pair<double, double>> thetas_and_divisors;
  for (const double eta : etas) {
    const double theta = std::max(kLeast, eta * eta / (1 - eta * eta));
    thetas_and_divisors.emplace_back(theta, log_of(trials_, rows, theta)[0]);
  }
  for (std::size_t first = 0; first < plane; first += kLanes) {
    const std::size_t used = std::min<std::size_t>(kLanes, plane - first);
    Lanes position = Lanes::Zero();
    Lanes steepness = Lanes::Zero();
    for (int lane = 0; lane < static_cast<int>(used); ++lane) {
      position[lane] = positions[(first + lane) % positions.size()];
      steepness[lane] = sigmoid_width_ / widths[(first + lane) / positions.size()];
    }
    for (std::size_t i = 0; i < eases_.size(); ++i) {
      rises[i] = looked_up(*table_, (eases_[i] - position) * steepness + anchor_);
    }
    for (std::size_t pair = 0; pair < lapses.size() * guesses.size(); ++pair) {
      const double lapse = lapses[pair % lapses.size()];
      const double guess = equal_asymptotes_ ? lapse : guesses[pair / lapses.size()];
      for (std::size_t i = 0; i < eases_.size(); ++i) {
        rows[2 * i] = guess + kLeast + (1 - guess - lapse - 2 * kLeast) * rises[i];
        rows[2 * i + 1] = 1 - rows[2 * i];
      }
      std::size_t place = pair * plane + first;
      for (const auto& [theta, divisor] : thetas_and_divisors) {
        const Lanes logs = log_of(answers_, rows, theta) - divisor;
        std::copy_n(logs.data(), used, &result[place]);
        place += per_eta;
      }
    }
  }
  return result;
}

}  // namespace yoke
