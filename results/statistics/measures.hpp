// An experiment's measures, for one subject and for a group.
#pragma once

#include <optional>

#include "paradigms/analysis.hpp"
#include "results/statistics/psychometric.hpp"

namespace yoke {

struct Finding {
  const Measure* measure = nullptr;
  Condition at;
  std::optional<Estimate> estimate;
  int n = 0;             ///< Subjects for a mean over subjects; otherwise trials.
  std::string why_not;   ///< If there is no estimate.
  bool summary = false;  ///< A ratio's mean over the places measured.

  std::string caveat;  ///< If a mean lacks some of its places or people.

  // For one subject's threshold.
  std::vector<LevelCount> levels;
  std::optional<Psychometric> fit;
};

/// Scored trials, counted as each measure needs them.
class Tally {
 public:
  /// `measures` must outlive the tally and its findings.
  explicit Tally(const std::vector<Measure>& measures)
      : measures_(&measures), counts_(measures.size()) {}

  void add(const Condition& condition, bool correct);
  void add(const Tally& other);
  std::vector<Finding> findings(double chance) const;

 private:
  const std::vector<Measure>* measures_;
  std::vector<std::map<Condition, std::map<double, LevelCount>>> counts_;
};

/// The mean at each place over the subjects who have an estimate there: geometric for thresholds
/// and their ratios.
std::vector<Finding> group_findings(const std::vector<const Finding*>& subjects);

/// The length of the vector that a ratio divides by.
double ratio_divisor(const Measure& ratio, const Condition& at);

}  // namespace yoke
