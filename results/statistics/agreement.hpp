// Whether a model behaves like some people: a number, an interval and a ceiling for each way of
// asking. docs/compare.md gives the methods.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "results/statistics/groups_measured.hpp"
#include "results/statistics/jackknife.hpp"

namespace yoke {

/// How one observer stands to the people, in one respect.
struct Score {
  std::string observer;
  std::optional<Estimate> estimate;
  std::optional<Resampled> resampled;
  int n = 0;             ///< Conditions, shared trials or errors, as the statistic uses.
  std::string why_not;   ///< If there is no estimate.
  std::string standing;  ///< Against the ceiling and the model above it, in words.
  /// What standings compare, if not `resampled`: the score less the part that a model's own trial
  /// noise accounts for, on a scale where that part adds.
  std::optional<Resampled> tested;
  bool noisy = false;  ///< That part is large.
  bool flat = false;   ///< Its values differ no more than its own noise would make them.
  bool again = false;  ///< A better score is of the same model, on other trials.
};

/// One statistic, for every model.
struct Agreement {
  std::string name;
  std::string label;
  std::string versus;  ///< The people's group, or a published source.
  Condition at;        ///< Which measure it is about, if one.
  enum class Better { higher, lower, neither } better = Better::higher;
  std::optional<Score> ceiling;  ///< What the people's own noise allows.
  std::vector<Score> models;     ///< The best first.
};

/// Sets the estimate from `resampled`. A statistic that lies from -1 to 1 is a `correlation`.
Score score_of(std::string observer, const std::optional<Resampled>& resampled, int n,
               bool correlation, std::string why_not);

using Models = std::vector<const GroupResult*>;

std::vector<Agreement> agreement_over_conditions(const GroupResult& group, const Models& models,
                                                 const Analysis& analysis);
std::vector<Agreement> agreement_with_published(const Models& models, const Analysis& analysis);
std::vector<Agreement> error_consistency(const GroupResult& people, const Models& models);
std::vector<Agreement> agreement_in_time(const GroupResult& people, const Models& models);
std::vector<Agreement> confusion_similarity(const GroupResult& people, const Models& models);
/// Between the first two values of `key`, for each measure and place.
std::vector<Agreement> retest_reliability(const GroupResult& people, const std::string& key);

/// Puts the best model first, and says of each whether it can be told from the ceiling and from the
/// one above. Simulated subjects are never resampled as if they were people.
void rank_models(Agreement& agreement, const Models& models);

/// The answer in a sentence, from the first of `all` that has one.
std::string verdict(const std::vector<Agreement>& all);

}  // namespace yoke
