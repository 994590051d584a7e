// Agreement in the pattern over conditions: with people, and with published figures.
#include <fmt/format.h>

#include <algorithm>
#include <boost/math/special_functions/gamma.hpp>
#include <cmath>

#include "results/statistics/agreement.hpp"
#include "results/statistics/pattern.hpp"

namespace yoke {
namespace {

constexpr const char* kTooFew = "it needs four conditions that differ";

Moments in_common(const Pattern& people, const Pattern& model) {
  Moments pairs;
  for (const auto& [at, value] : people) {
    if (const auto found = model.find(at); found != model.end()) pairs.add(value, found->second);
  }
  return pairs;
}

std::optional<double> rms_error(const Moments& m) {
  if (m.n < kFewestConditions) return {};
  return std::sqrt(m.squared_error(0, 1) / m.n);
}

std::optional<double> correlation(const Moments& m) {
  return m.n < kFewestConditions ? std::nullopt : m.correlation();
}

/// Where there are no people to resample, the conditions are the sample.
Score over_conditions(const std::string& name, const Pattern& people, const Pattern& model,
                      bool is_correlation) {
  const auto statistic = is_correlation ? correlation : rms_error;
  const Moments pairs = in_common(people, model);
  std::optional<Resampled> each;
  if (const auto whole = statistic(pairs)) {
    each = {*whole};
    for (const auto& entry : people) {
      const Moments rest = pairs - in_common({entry}, model);
      each->without_items.push_back(is_correlation ? rest.correlation().value_or(*whole)
                                                   : std::sqrt(rest.squared_error(0, 1) / rest.n));
    }
  }
  Score score = score_of(name, each, static_cast<int>(pairs.n), is_correlation, kTooFew);
  if (each && is_correlation) score.estimate = correlation_estimate(pairs);
  return score;
}

double squared(double x) { return x * x; }

/// A model with few trials must not lose to the ceiling, or to a rival, for that alone.
Score allowing_for_noise(Score score, const GroupResult& model, const Measure& measure,
                         const Pattern& people, bool is_correlation) {
  if (!score.resampled) return score;
  Moments own;  // Of each value and its variance.
  for (const Finding& finding : model.findings) {
    if (finding.measure != &measure || !finding.estimate || finding.summary ||
        !people.contains(finding.at)) {
      continue;
    }
    own.add(finding.estimate->value, variance_of(*finding.estimate));
  }
  const double n = std::max(own.n, 2.0);
  const double noise = own.y / n;
  Resampled all = *score.resampled;
  const double square = squared(all.value);
  // The noise's share of the model's spread, or of its squared error.
  constexpr double kMostShare = 0.9;
  const double whole = is_correlation ? own.squares_x() / (n - 1) : square;
  const double share = whole > 0 ? std::min(kMostShare, noise / whole) : 0;
  // The relative variance of a sum of squares with that share of noise in it.
  const double wobble = share * (4 - 2 * share) / n;
  // A jackknife over conditions holds the model's noise already.
  if (!all.without_people.empty()) {
    all.own_variance =
        is_correlation ? share * (1 - square + square * share) / n : square * wobble / 4;
    score = score_of(score.observer, all, score.n, is_correlation, "");
  }
  score.noisy = share > 0.25;
  score.flat = is_correlation && noise > 0 &&
               boost::math::gamma_q((n - 1) / 2, own.squares_x() / noise / 2) > 0.05;
  score.tested = all.mapped(
      [&](double x) { return is_correlation ? x / std::sqrt(1 - share) : x * x - noise; });
  if (is_correlation) {
    score.tested->own_variance += square * squared(share) * wobble / (4 * std::pow(1 - share, 3));
  }
  return score;
}

/// The RMS error and the correlation, with no scores yet.
std::array<Agreement, 2> both_of(const Measure& measure, const std::string& versus) {
  const Condition at{{"of", measure.name}};
  return {{{"rms_error", fmt::format("RMS error in “{}”", measure.label), versus, at,
            Agreement::Better::lower},
           {"correlation", fmt::format("correlation in “{}”", measure.label), versus, at}}};
}

bool in_model_time(const GroupResult& model, const Measure& measure) {
  return std::ranges::any_of(model.findings, [&](const Finding& finding) {
    return finding.measure == &measure && finding.model_time;
  });
}

}  // namespace

std::vector<Agreement> agreement_over_conditions(const GroupResult& group, const Models& models,
                                                 const Analysis& analysis) {
  std::vector<Agreement> all;
  const std::size_t count = group.subjects.size();
  for (const Measure& measure : analysis.measures) {
    const PeoplesPattern people(group, measure);
    Pattern means = people.means(Resampled::kKeepAll);
    // One or two people's values count only where they are sure enough to be reported.
    for (const Finding& finding : group.findings) {
      const bool withheld = !finding.estimate && !finding.bare_value();
      if (count < 3 && finding.measure == &measure && !finding.summary && withheld) {
        means.erase(finding.at);
      }
    }
    if (means.size() < kFewestConditions) continue;
    for (Agreement& agreement : both_of(measure, group.name)) {
      const bool is_correlation = agreement.name == "correlation";
      agreement.ceiling = score_of(group.name,
                                   resample(count, 0,
                                            [&](int lot, int) {
                                              return is_correlation ? people.most_correlation(lot)
                                                                    : people.least_error(lot);
                                            }),
                                   static_cast<int>(means.size()), is_correlation,
                                   count < 3 ? "it needs three people" : kTooFew);
      if (Score& ceiling = *agreement.ceiling; ceiling.resampled && !is_correlation) {
        ceiling.tested = ceiling.resampled->mapped(squared);
      }
      for (const GroupResult* model : models) {
        if (!is_correlation && in_model_time(*model, measure)) continue;
        const Pattern theirs = pattern_of(model->findings, measure);
        const auto statistic = [&](int lot, int) {
          return (is_correlation ? correlation : rms_error)(in_common(people.means(lot), theirs));
        };
        const Score score = count < 3 ? over_conditions(model->name, means, theirs, is_correlation)
                                      : score_of(model->name, resample(count, 0, statistic),
                                                 static_cast<int>(in_common(means, theirs).n),
                                                 is_correlation, kTooFew);
        agreement.models.push_back(
            allowing_for_noise(score, *model, measure, means, is_correlation));
      }
      if (!agreement.models.empty()) all.push_back(std::move(agreement));
    }
  }
  return all;
}

std::vector<Agreement> agreement_with_published(const Models& models, const Analysis& analysis) {
  std::vector<Agreement> all;
  for (const Measure& measure : analysis.measures) {
    std::map<std::string, Pattern> sources;
    for (const PublishedFigure& figure : analysis.published) {
      if (figure.measure == measure.name) sources[figure.source][figure.at] = figure.value;
    }
    for (const auto& [source, figures] : sources) {
      for (Agreement& agreement : both_of(measure, source)) {
        const bool is_correlation = agreement.name == "correlation";
        for (const GroupResult* model : models) {
          if (!is_correlation && in_model_time(*model, measure)) continue;
          const Score score = over_conditions(model->name, figures,
                                              pattern_of(model->findings, measure), is_correlation);
          if (!score.estimate) continue;
          agreement.models.push_back(
              allowing_for_noise(score, *model, measure, figures, is_correlation));
        }
        if (!agreement.models.empty()) all.push_back(std::move(agreement));
      }
    }
  }
  return all;
}

}  // namespace yoke
