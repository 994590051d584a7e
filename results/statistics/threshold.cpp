#include "results/statistics/threshold.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "results/statistics/cells.hpp"

namespace yoke {
namespace {

/// The length of the vector that a ratio divides by.
double ratio_divisor(const Measure& ratio, const Condition& at) {
  double squares = 0;
  for (const std::string& key : ratio.over) {
    if (const auto found = at.find(key); found != at.end()) {
      squares += std::pow(std::get<double>(found->second), 2);
    }
  }
  return std::sqrt(squares);
}

Estimate geometric_mean(std::vector<Estimate> parts) {
  for (Estimate& one : parts) one = one.mapped([](double x) { return std::log(x); });
  return mean_within_subject(parts).mapped([](double x) { return std::exp(x); });
}

/// In rising order, less the trials that have no place on the measure's scale.
std::vector<LevelCount> count_levels(const Measure& measure, const TrialData& data,
                                     const Catalogue& catalogue,
                                     const std::vector<std::size_t>& positions) {
  const std::vector<double>& levels = data.levels.at(measure.of);
  std::map<double, LevelCount> counts;
  for (const std::size_t i : positions) {
    if (std::isnan(levels[i]) || (measure.form.scale().log && levels[i] <= 0)) continue;
    const Datum& trial = data.trials[i];
    const bool hit =
        measure.answer.empty()
            ? trial.correct
            : trial.response != Datum::kNone && catalogue.answer(trial.response) == measure.answer;
    LevelCount& count = counts.try_emplace(levels[i], LevelCount{levels[i]}).first->second;
    ++count.trials;
    count.correct += hit ? 1 : 0;
  }
  std::vector<LevelCount> rising;
  rising.reserve(counts.size());
  for (const auto& entry : counts) rising.push_back(entry.second);
  return rising;
}

}  // namespace

std::vector<Finding> thresholds(const Measure& measure, const TrialData& data,
                                const Catalogue& catalogue, double chance) {
  std::vector<Finding> all;
  for (const auto& [at, positions] : cells_of(measure, data, catalogue)) {
    Finding& finding = all.emplace_back(Finding{&measure, at});
    finding.levels = count_levels(measure, data, catalogue, positions);
    for (const LevelCount& count : finding.levels) finding.n += count.trials;
    const auto fit = fit_psychometric(finding.levels, measure.form, chance);
    if (const auto* function = std::get_if<Psychometric>(&fit)) {
      finding.fit = *function;
      finding.estimate = function->threshold;
      finding.value = finding.estimate->value;
    } else {
      finding.why_not = std::get<std::string>(fit);
      if (!measure.answer.empty()) {
        finding.why_not += fmt::format(", taking {} as right", measure.answer);
      }
    }
  }
  return all;
}

std::vector<Finding> ratios(const Measure& ratio, const std::vector<Finding>& earlier) {
  std::vector<Finding> places;
  struct Pool {
    std::vector<Estimate> parts;
    int trials = 0;
    std::size_t places = 0;
  };
  std::map<Condition, Pool> pooled;
  for (const Finding& base : earlier) {
    const double divisor = base.measure->name == ratio.of ? ratio_divisor(ratio, base.at) : 0;
    if (divisor == 0) continue;
    Finding& place = places.emplace_back(Finding{&ratio, base.at, {}, base.n, base.why_not});
    Condition rest = base.at;
    for (const std::string& key : ratio.over) rest.erase(key);
    auto& [parts, trials, count] = pooled[rest];
    ++count;
    if (!base.estimate) continue;
    place.estimate = base.estimate->mapped([&](double x) { return x / divisor; });
    place.value = place.estimate->value;
    parts.push_back(*place.estimate);
    trials += base.n;
  }
  std::vector<Finding> all;
  for (const auto& [rest, pool] : pooled) {
    Finding& mean =
        all.emplace_back(Finding{.measure = &ratio, .at = rest, .n = pool.trials, .summary = true});
    if (pool.parts.empty()) {
      mean.why_not = "no place has a threshold";
    } else {
      mean.estimate = geometric_mean(pool.parts);
      mean.value = mean.estimate->value;
      if (pool.parts.size() < pool.places) {
        mean.caveat = fmt::format("{} of {} places", pool.parts.size(), pool.places);
      }
    }
  }
  all.append_range(places);
  return all;
}

}  // namespace yoke
