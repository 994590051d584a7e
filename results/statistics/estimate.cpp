#include "results/statistics/estimate.hpp"

#include <boost/math/distributions/students_t.hpp>
#include <cmath>

namespace yoke {
namespace {

double mean_value(const std::vector<Estimate>& estimates) {
  double sum = 0;
  for (const Estimate& estimate : estimates) sum += estimate.value;
  return sum / static_cast<double>(estimates.size());
}

}  // namespace

Estimate proportion(int hits, int trials) {
  constexpr double kZ = 1.959964;
  const double n = trials;
  const double p = hits / n;
  const double centre = (hits + kZ * kZ / 2) / (n + kZ * kZ);
  const double half = kZ * std::sqrt(n * p * (1 - p) + kZ * kZ / 4) / (n + kZ * kZ);
  return {p, hits == 0 ? 0 : centre - half, hits == trials ? 1 : centre + half};
}

Estimate mean_over_subjects(const std::vector<Estimate>& subjects) {
  if (subjects.size() == 1) return subjects.front();
  const auto n = static_cast<double>(subjects.size());
  const double mean = mean_value(subjects);
  double squares = 0;
  for (const Estimate& subject : subjects) squares += std::pow(subject.value - mean, 2);
  const double half =
      quantile(boost::math::students_t(n - 1), 0.975) * std::sqrt(squares / (n - 1) / n);
  // A few subjects can agree by luck. The mean is never surer than their own trials make it.
  const Estimate floor = mean_within_subject(subjects);
  return {mean, std::min(mean - half, floor.low), std::max(mean + half, floor.high)};
}

Estimate mean_within_subject(const std::vector<Estimate>& parts) {
  double below = 0;
  double above = 0;
  for (const Estimate& part : parts) {
    below += std::pow(part.value - part.low, 2);
    above += std::pow(part.high - part.value, 2);
  }
  const auto n = static_cast<double>(parts.size());
  const double mean = mean_value(parts);
  return {mean, mean - std::sqrt(below) / n, mean + std::sqrt(above) / n};
}

}  // namespace yoke
