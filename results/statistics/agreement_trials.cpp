// Agreement trial by trial, in errors and in time. It needs stimuli that both really saw.
#include <algorithm>
#include <array>
#include <cmath>

#include "results/statistics/agreement.hpp"

namespace yoke {
namespace {

constexpr int kAll = Resampled::kKeepAll;
constexpr double kFewestShared = 20;
constexpr double kFewestAtALevel = 5;
constexpr double kFewestDifferences = 5;  ///< That chance would give between two observers.
/// Pairs are sampled so that the work stays in proportion to the data.
constexpr std::size_t kMostPartners = 12;

/// A statistic of two observers, whole and with each lot of items left out.
struct Pair {
  std::size_t first = 0;  ///< People, by position; the same where the second is a model.
  std::size_t second = 0;
  std::optional<double> whole;
  std::array<std::optional<double>, kItemLots> without;
  int trials = 0;
};

Score mean_over_pairs(const std::string& name, const std::vector<Pair>& pairs,
                      const GroupResult& people, bool correlation, const char* why_not) {
  int trials = 0;
  for (const Pair& pair : pairs) trials += pair.whole ? pair.trials : 0;
  const auto mean = [&](int lot, int items) -> std::optional<double> {
    Moments values;
    for (const Pair& pair : pairs) {
      if (!pair.whole || lot_of_person(pair.first) == lot || lot_of_person(pair.second) == lot) {
        continue;
      }
      values.add(items == kAll ? *pair.whole : pair.without[items].value_or(*pair.whole), 0);
    }
    return values.n > 0 ? std::optional(values.x / values.n) : std::nullopt;
  };
  const bool withheld = people.counts.reconstructed * 2 > people.counts.used;
  return score_of(name, resample(people.subjects.size(), kItemLots, mean), trials, correlation,
                  withheld ? "withheld: the stimuli were reconstructed" : why_not);
}

/// An observer's trials in order of stimulus, so that two can be walked together.
using Sorted = std::vector<const Datum*>;

auto order(const Datum* trial) { return std::pair{trial->stimulus, trial->showing}; }

Sorted sorted(const TrialData& data) {
  Sorted all;
  for (const Datum& trial : data.trials) {
    if (!trial.reconstructed) all.push_back(&trial);
  }
  std::ranges::sort(all, {}, order);
  return all;
}

using Shared = std::vector<std::pair<const Datum*, const Datum*>>;

Shared shared_trials(const Sorted& a, const Sorted& b) {
  Shared both;
  auto other = b.begin();
  for (const Datum* trial : a) {
    while (other != b.end() && order(*other) < order(trial)) ++other;
    if (other != b.end() && order(*other) == order(trial)) both.emplace_back(trial, *other);
  }
  return both;
}

Shared repeated_trials(const Sorted& own) {
  Shared both;
  for (std::size_t i = 1; i < own.size(); ++i) {
    if (own[i]->showing % 2 == 1 && own[i - 1]->stimulus == own[i]->stimulus) {
      both.emplace_back(own[i - 1], own[i]);
    }
  }
  return both;
}

/// Cohen's kappa of right and wrong (Geirhos, Meding & Wichmann 2020), with the agreement that is
/// expected by chance worked out at each level of difficulty.
Pair kappa(std::size_t first, std::size_t second, const Shared& shared) {
  std::map<std::uint32_t, std::array<Moments, kItemLots + 1>> levels;
  for (const auto& [a, b] : shared) {
    auto& lots = levels[a->difficulty];
    for (Moments* sums : {&lots[a->lot], &lots.back()}) {
      sums->add(a->correct ? 1 : 0, b->correct ? 1 : 0);
    }
  }
  std::erase_if(levels, [](const auto& level) { return level.second.back().n < kFewestAtALevel; });
  Pair pair{first, second};
  for (const auto& level : levels) pair.trials += static_cast<int>(level.second.back().n);
  if (pair.trials < kFewestShared) return pair;
  for (int lot = kAll; lot < kItemLots; ++lot) {
    double observed = 0;  // Both are counts of trials on which the two differ.
    double expected = 0;
    for (const auto& [level, lots] : levels) {
      const Moments m = lot == kAll ? lots.back() : lots.back() - lots[lot];
      observed += m.x + m.y - 2 * m.xy;
      expected += m.n == 0 ? 0 : m.x + m.y - 2 * m.x * m.y / m.n;
    }
    if (lot == kAll && expected < kFewestDifferences) break;
    if (expected > 0) (lot == kAll ? pair.whole : pair.without[lot]) = 1 - observed / expected;
  }
  return pair;
}

/// A model's runs that are set against one person: those yoked to them, or else some of all.
std::vector<std::vector<std::size_t>> partners(const GroupResult& people,
                                               const GroupResult& model) {
  std::map<std::string, std::vector<std::size_t>> by_person;
  for (std::size_t i = 0; i < model.subjects.size(); ++i) {
    auto& own = by_person[model.subjects[i].follows];
    if (own.size() < kMostPartners) own.push_back(i);
  }
  std::vector<std::vector<std::size_t>> all;
  for (const SubjectResult& person : people.subjects) {
    all.push_back(by_person[model.yoked() ? person.name : ""]);
  }
  return all;
}

/// The sum and count of times for each stimulus.
using TimeSums = std::unordered_map<std::uint64_t, std::pair<double, int>>;

void add_times(const TrialData& data, TimeSums& times) {
  const std::vector<bool> kept = kept_times(data);
  for (std::size_t i = 0; i < kept.size(); ++i) {
    if (!kept[i] || data.trials[i].reconstructed) continue;
    auto& [sum, count] = times[data.trials[i].stimulus];
    sum += data.trials[i].time;
    ++count;
  }
}

/// The correlation, the held-out RMS error and the slope of a person's times on a predictor's.
/// `own` is taken out of the predictor first.
std::array<Pair, 3> predict_times(std::size_t person, const TrialData& data,
                                  const TimeSums& predictor, const TimeSums& own) {
  std::array<Moments, kItemLots> lots;
  Moments all;
  const std::vector<bool> kept = kept_times(data);
  for (std::size_t i = 0; i < kept.size(); ++i) {
    const Datum& trial = data.trials[i];
    const auto found = predictor.find(trial.stimulus);
    if (!kept[i] || trial.reconstructed || found == predictor.end()) continue;
    auto [sum, count] = found->second;
    if (const auto mine = own.find(trial.stimulus); mine != own.end()) {
      sum -= mine->second.first;
      count -= mine->second.second;
    }
    if (count == 0) continue;
    for (Moments* sums : {&lots[trial.lot], &all}) sums->add(sum / count, trial.time);
  }
  std::array<Pair, 3> pairs;
  pairs.fill({.first = person, .second = person, .trials = static_cast<int>(all.n)});
  if (all.n < kFewestShared || !all.correlation()) return pairs;
  std::array<double, kItemLots> errors{};
  double total = 0;
  for (int lot = 0; lot < kItemLots; ++lot) {
    const Moments rest = all - lots[lot];
    if (rest.n == 0) return pairs;
    const Moments& m = lots[lot];
    const double b = rest.slope();
    const double a = (rest.y - b * rest.x) / rest.n;
    total += errors[lot] = m.squared_error(a, b);
    pairs[0].without[lot] = rest.correlation();
    pairs[2].without[lot] = b;
  }
  for (int lot = 0; lot < kItemLots; ++lot) {
    pairs[1].without[lot] = std::sqrt(std::max(0.0, total - errors[lot]) / (all.n - lots[lot].n));
  }
  pairs[0].whole = all.correlation();
  pairs[1].whole = std::sqrt(total / all.n);
  pairs[2].whole = all.slope();
  return pairs;
}

}  // namespace

std::vector<Agreement> error_consistency(const GroupResult& people, const Models& models) {
  constexpr const char* kWhyNot = "too few shared stimuli or errors; see design.common";
  std::vector<Sorted> own;
  for (const SubjectResult& person : people.subjects) own.push_back(sorted(person.data));
  std::vector<Pair> among;
  std::vector<Pair> twice;
  for (std::size_t i = 0; i < own.size(); ++i) {
    twice.push_back(kappa(i, i, repeated_trials(own[i])));
    // Round a ring, so that each person is in as many pairs.
    for (std::size_t step = 1; step <= kMostPartners && 2 * step <= own.size(); ++step) {
      const std::size_t j = (i + step) % own.size();
      if (2 * step == own.size() && j < i) continue;
      if (Pair pair = kappa(i, j, shared_trials(own[i], own[j])); pair.whole) among.push_back(pair);
    }
  }
  Agreement agreement{"error_consistency", "error consistency", people.name};
  agreement.ceiling = mean_over_pairs(people.name, among, people, true, kWhyNot);
  for (const GroupResult* model : models) {
    std::map<std::size_t, Sorted> theirs;
    std::vector<Pair> pairs;
    for (std::size_t person = 0; const auto& runs : partners(people, *model)) {
      for (const std::size_t run : runs) {
        if (!theirs.contains(run)) theirs[run] = sorted(model->subjects[run].data);
        pairs.push_back(kappa(person, person, shared_trials(own[person], theirs[run])));
      }
      ++person;
    }
    agreement.models.push_back(mean_over_pairs(model->name, pairs, people, true, kWhyNot));
  }
  std::vector<Agreement> all;
  if (!models.empty() || agreement.ceiling->estimate) all.push_back(std::move(agreement));
  if (Score self = mean_over_pairs(people.name, twice, people, true, ""); self.estimate) {
    all.push_back({"double_pass_consistency",
                   "error consistency of each person with themselves",
                   people.name,
                   {},
                   Agreement::Better::neither,
                   {},
                   {self}});
  }
  return all;
}

std::vector<Agreement> agreement_in_time(const GroupResult& people, const Models& models) {
  using enum Agreement::Better;
  std::vector<Agreement> all{
      {"rt_correlation", "correlation of times, trial by trial", people.name},
      {"rt_error_ms", "RMS error of held-out times (ms)", people.name, {}, lower},
      {"ms_per_model_time",
       "milliseconds for one unit of a model's time",
       people.name,
       {},
       neither}};
  const auto scores = [&](const std::string& name, const auto& predict) {
    std::array<std::vector<Pair>, 3> pairs;
    for (std::size_t person = 0; person < people.subjects.size(); ++person) {
      const std::array<Pair, 3> three = predict(person, people.subjects[person].data);
      for (std::size_t i = 0; i < three.size(); ++i) pairs[i].push_back(three[i]);
    }
    std::array<Score, 3> three;
    for (std::size_t i = 0; i < three.size(); ++i) {
      three[i] =
          mean_over_pairs(name, pairs[i], people, i == 0, "too few shared, timed right answers");
    }
    if (three[2].estimate) {
      three[2].estimate = three[2].resampled->estimate();  // It may be below 0.
    }
    return three;
  };
  for (const GroupResult* model : models) {
    const auto timed = [](const Datum& trial) { return trial.time >= 0; };
    if (std::ranges::none_of(model->subjects.front().data.trials, timed)) continue;
    const auto runs = partners(people, *model);
    TimeSums times;
    const auto three = scores(model->name, [&](std::size_t person, const TrialData& data) {
      if (person == 0 || model->yoked()) {
        times.clear();
        for (const std::size_t run : runs[person]) add_times(model->subjects[run].data, times);
      }
      return predict_times(person, data, times, {});
    });
    for (std::size_t i = 0; i < all.size(); ++i) all[i].models.push_back(three[i]);
  }
  if (all.front().models.empty()) return {};
  TimeSums everyone;
  for (const SubjectResult& person : people.subjects) add_times(person.data, everyone);
  const auto ceilings = scores(people.name, [&](std::size_t person, const TrialData& data) {
    TimeSums own;
    add_times(data, own);
    return predict_times(person, data, everyone, own);
  });
  all[0].ceiling = ceilings[0];
  all[1].ceiling = ceilings[1];
  return all;
}

}  // namespace yoke
