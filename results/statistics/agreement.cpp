#include "results/statistics/agreement.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace yoke {
namespace {

/// Whether the first is better than the second by more than the noise; empty if nothing can tell.
std::optional<bool> beats(const Score& first, const Score& second, Agreement::Better better) {
  if (!first.resampled || !second.resampled) return {};
  const auto judged = [](const Score& score) { return score.tested.value_or(*score.resampled); };
  const auto gap = (judged(first) - judged(second)).estimate();
  if (!gap) return {};
  return better == Agreement::Better::higher ? gap->low > 0 : gap->high < 0;
}

/// Fresh and yoked runs of one model, with the same parameters, are not rivals.
Hash model_of(const Score& score, const Models& models) {
  const Run& run = (*std::ranges::find(models, score.observer, &GroupResult::name))->example();
  return hash_of(run.model, run.params, run.version);
}

std::string figure(const Estimate& e) {
  return fmt::format("{:.3g} [{:.3g}, {:.3g}]", e.value, e.low, e.high);
}

}  // namespace

Score score_of(std::string observer, const std::optional<Resampled>& resampled, int n,
               bool correlation, std::string why_not) {
  Score score{std::move(observer), {}, resampled, n};
  if (resampled) {
    score.estimate = (correlation ? resampled->mapped(fisher_z) : *resampled).estimate();
  }
  if (!score.estimate) {
    score.why_not = resampled ? "it needs three people" : std::move(why_not);
    return score;
  }
  if (score.estimate->high - score.estimate->low < 1e-9) {
    return {.observer = score.observer, .n = n, .why_not = "too little varies to give an interval"};
  }
  score.estimate = score.estimate->mapped(
      [&](double x) { return correlation ? std::tanh(x) : std::max(0.0, x); });
  score.estimate = {resampled->value, std::min(score.estimate->low, resampled->value),
                    std::max(score.estimate->high, resampled->value)};
  return score;
}

void rank_models(Agreement& agreement, const Models& models) {
  if (agreement.better == Agreement::Better::neither) return;
  const double sign = agreement.better == Agreement::Better::higher ? -1 : 1;
  std::ranges::stable_sort(agreement.models, {}, [&](const Score& score) {
    return score.estimate ? sign * score.estimate->value : HUGE_VAL;
  });
  const Score* above = nullptr;
  std::map<Hash, const Score*> best_of_model;
  for (Score& score : agreement.models) {
    if (!score.estimate) break;
    const auto say = [&](const std::string& words) {
      score.standing += score.standing.empty() ? words : fmt::format("; {}", words);
    };
    if (score.flat) {
      say("flat, to within its own noise");
      continue;
    }
    if (const auto& ceiling = agreement.ceiling; ceiling && ceiling->estimate) {
      const auto short_of = beats(*ceiling, score, agreement.better);
      if (agreement.better == Agreement::Better::higher && ceiling->estimate->low <= 0) {
        say("not judged, since the people may not agree with each other");
      } else if (short_of) {
        say(*short_of     ? "short of the ceiling"
            : score.noisy ? "not told apart from the ceiling, with so few trials of its own"
                          : "not told apart from the ceiling");
      }
    }
    const auto [best, first] = best_of_model.emplace(model_of(score, models), &score);
    score.again = !first;
    if (score.again) {
      say(fmt::format("the same model as {}", best->second->observer));
      continue;
    }
    if (above != nullptr) {
      const auto worse = beats(*above, score, agreement.better);
      say(fmt::format("{} {}",
                      !worse   ? "not testable against"
                      : *worse ? "worse than"
                               : "within the noise of",
                      above->observer));
    }
    above = &score;
  }
}

std::string verdict(const std::vector<Agreement>& all) {
  for (const Agreement& agreement : all) {
    if (agreement.better == Agreement::Better::neither || agreement.models.empty() ||
        !agreement.models.front().estimate) {
      continue;
    }
    const Score& best = agreement.models.front();
    const auto next =
        std::find_if(agreement.models.begin() + 1, agreement.models.end(),
                     [](const Score& score) { return score.estimate && !score.again; });
    const bool several = next != agreement.models.end();
    std::string text = several ? fmt::format("Of the models, {} is nearest to {}: its",
                                             best.observer, agreement.versus)
                               : fmt::format("Against {}, {}'s", agreement.versus, best.observer);
    text += fmt::format(" {} is {}", agreement.label, figure(*best.estimate));
    if (agreement.ceiling && agreement.ceiling->estimate) {
      text += fmt::format(", where the people's own noise allows {:.3g}",
                          agreement.ceiling->estimate->value);
    }
    if (!best.standing.empty()) text += fmt::format(", so it is {}", best.standing);
    if (several) {
      text += fmt::format(". The next, {}, is {}", next->observer, next->standing);
    }
    return text + ".";
  }
  return "";
}

}  // namespace yoke
