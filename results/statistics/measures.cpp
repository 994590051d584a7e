#include "results/statistics/measures.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

namespace yoke {
namespace {

Estimate geometric(std::vector<Estimate> estimates, const auto& mean) {
  for (Estimate& one : estimates) one = one.mapped([](double x) { return std::log(x); });
  return mean(estimates).mapped([](double x) { return std::exp(x); });
}

Finding measure_cell(const Measure& measure, const Condition& at,
                     const std::map<double, LevelCount>& levels, double chance) {
  Finding finding{&measure, at};
  int correct = 0;
  for (const auto& [level, count] : levels) {
    finding.n += count.trials;
    correct += count.correct;
    if (level > 0) finding.levels.push_back({level, count.correct, count.trials});
  }
  if (measure.kind == MeasureKind::accuracy) {
    finding.estimate = proportion(correct, finding.n);
    return finding;
  }
  const auto fit = fit_psychometric(finding.levels, chance, measure.correct);
  if (const auto* function = std::get_if<Psychometric>(&fit)) {
    finding.fit = *function;
    finding.estimate = function->threshold;
  } else {
    finding.why_not = std::get<std::string>(fit);
  }
  return finding;
}

/// The ratio at each place, after its mean over the places.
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
      mean.estimate = geometric(pool.parts, mean_within_subject);
      if (pool.parts.size() < pool.places) {
        mean.caveat = fmt::format("{} of {} places", pool.parts.size(), pool.places);
      }
    }
  }
  all.insert(all.end(), places.begin(), places.end());
  return all;
}

}  // namespace

double ratio_divisor(const Measure& ratio, const Condition& at) {
  double squares = 0;
  for (const std::string& key : ratio.over) {
    if (const auto found = at.find(key); found != at.end()) {
      squares += std::pow(std::get<double>(found->second), 2);
    }
  }
  return std::sqrt(squares);
}

void Tally::add(const Condition& condition, bool correct) {
  for (std::size_t i = 0; i < counts_.size(); ++i) {
    const Measure& measure = (*measures_)[i];
    if (measure.kind == MeasureKind::ratio ||
        (!measure.skip.empty() && matches(condition, measure.skip))) {
      continue;
    }
    const auto level = condition.find(measure.of);
    const double* number = level == condition.end() ? nullptr : std::get_if<double>(&level->second);
    Condition at;
    for (const std::string& key : measure.by) {
      if (const auto found = condition.find(key); found != condition.end()) at.insert(*found);
    }
    LevelCount& count = counts_[i][std::move(at)][number == nullptr ? 0 : *number];
    ++count.trials;
    count.correct += correct ? 1 : 0;
  }
}

void Tally::add(const Tally& other) {
  for (std::size_t i = 0; i < counts_.size(); ++i) {
    for (const auto& [at, levels] : other.counts_[i]) {
      for (const auto& [level, theirs] : levels) {
        LevelCount& ours = counts_[i][at][level];
        ours.trials += theirs.trials;
        ours.correct += theirs.correct;
      }
    }
  }
}

std::vector<Finding> Tally::findings(double chance) const {
  std::vector<Finding> all;
  for (std::size_t i = 0; i < counts_.size(); ++i) {
    const Measure& measure = (*measures_)[i];
    if (measure.kind == MeasureKind::ratio) {
      std::ranges::move(ratios(measure, all), std::back_inserter(all));
    }
    for (const auto& [at, levels] : counts_[i]) {
      all.push_back(measure_cell(measure, at, levels, chance));
    }
  }
  return all;
}

std::vector<Finding> group_findings(const std::vector<const Finding*>& subjects) {
  std::map<std::tuple<const Measure*, bool, Condition>, std::vector<const Finding*>> places;
  for (const Finding* one : subjects) places[{one->measure, !one->summary, one->at}].push_back(one);
  std::vector<Finding> all;
  for (const auto& [place, findings] : places) {
    const Finding& first = *findings.front();
    std::vector<Estimate> estimates;
    for (const Finding* one : findings) {
      if (one->estimate) estimates.push_back(*one->estimate);
    }
    Finding& mean = all.emplace_back(Finding{.measure = first.measure,
                                             .at = first.at,
                                             .n = static_cast<int>(estimates.size()),
                                             .summary = first.summary});
    const auto partial =
        std::ranges::count_if(findings, [](const Finding* one) { return !one->caveat.empty(); });
    if (partial > 0) mean.caveat = fmt::format("{} with places missing", partial);
    if (!estimates.empty() && estimates.size() < findings.size()) {
      mean.caveat = fmt::format("{} of {} subjects", estimates.size(), findings.size());
    }
    if (estimates.empty()) {
      mean.why_not = first.why_not;
    } else if (first.measure->kind == MeasureKind::accuracy) {
      mean.estimate =
          mean_over_subjects(estimates).mapped([](double x) { return std::clamp(x, 0.0, 1.0); });
    } else {
      mean.estimate = geometric(estimates, mean_over_subjects);
    }
  }
  return all;
}

}  // namespace yoke
