#include "results/statistics/trial_data.hpp"

#include <simdjson.h>

#include <algorithm>
#include <bit>
#include <cmath>

#include "stimuli/error.hpp"

namespace yoke {
namespace {

/// A staircase's levels count as equally hard within this many log10 units.
constexpr double kLevelBin = 0.1;

Hash hash_value(simdjson::dom::element value) {
  if (value.is_string()) return hash_of(value.get_string().value());
  if (value.is_bool()) return hash_of(value.get_bool().value());
  return hash_of(std::bit_cast<std::uint64_t>(value.get_double().value()));
}

}  // namespace

struct Catalogue::Parser {
  simdjson::dom::parser json;
};

void TrialCounts::operator+=(const TrialCounts& other) {
  used += other.used;
  practice += other.practice;
  invalid += other.invalid;
  unscored += other.unscored;
  reconstructed += other.reconstructed;
}

void TrialData::operator+=(const TrialData& other) {
  trials.append_range(other.trials);
  for (const auto& [key, values] : other.levels) {
    levels[key].insert(levels[key].end(), values.begin(), values.end());
  }
  model_time = model_time || other.model_time;
  counts += other.counts;
}

void TrialData::count_showings() {
  std::unordered_map<std::uint64_t, std::uint32_t> seen(trials.size());
  for (Datum& trial : trials) trial.showing = seen[trial.stimulus]++;
}

Catalogue::Catalogue(const Analysis& analysis)
    : analysis_(&analysis), parser_(std::make_unique<Parser>()) {
  std::map<std::string, Use> uses;
  for (const Measure& measure : analysis.measures) {
    for (const std::string& key : measure.by) uses[key].slot = true;
    for (const auto& entry : measure.skip) uses[entry.first].slot = true;
    for (const auto& entry : measure.signal) uses[entry.first].slot = true;
    if (measure.kind == MeasureKind::threshold) uses[measure.of].level = true;
    if (measure.kind == MeasureKind::slope) uses[measure.of].slot = true;
    if (measure.kind != MeasureKind::source) continue;
    for (const std::string& key : measure.over) uses[key].slot = true;
  }
  for (const std::string& key : analysis.difficulty) uses[key].difficulty = true;
  if (!analysis.item.empty()) uses[analysis.item].item = true;
  by_visit_ = uses.contains("visit");
  by_rig_ = uses.contains("rig");
  for (const auto& [name, use] : uses) uses_.emplace_back(use).name = name;
}

Catalogue::~Catalogue() = default;

int Catalogue::answer_index(std::string_view answer) {
  if (answer.empty()) return Datum::kNone;
  if (const auto found = answer_indices_.find(answer); found != answer_indices_.end()) {
    return found->second;
  }
  answers_.emplace_back(answer);
  return answer_indices_[answers_.back()] = static_cast<int>(answers_.size() - 1);
}

int Catalogue::slot_index(Hash values, const Run& run, std::string_view condition) {
  if (by_visit_) values = values.with(run.visit);
  if (by_rig_) values = values.with(run.rig);
  const auto [found, added] = slot_indices_.try_emplace(values.value, slots_.size());
  if (!added) return found->second;
  Condition& slot = slots_.emplace_back(condition_from_json(condition));
  slot.insert({{"visit", static_cast<double>(run.visit)}, {"rig", run.rig}});
  std::erase_if(slot, [&](const auto& entry) {
    const auto use = std::ranges::find(uses_, entry.first, &Use::name);
    return use == uses_.end() || !use->slot;
  });
  return found->second;
}

void Catalogue::add(const Run& run, const Outcome& outcome, TrialData& into) {
  const auto flagged = [&](std::string_view flag) { return outcome.flags.contains(flag); };
  TrialCounts& counts = into.counts;
  const bool scored = outcome.correct || (analysis_->unscored && !outcome.response.empty());
  int& count = outcome.phase == Phase::practice         ? counts.practice
               : !outcome.valid                         ? counts.invalid
               : !scored || flagged("follows_unmarked") ? counts.unscored
                                                        : counts.used;
  ++count;
  if (&count != &counts.used) return;

  Datum& trial = into.trials.emplace_back(Datum{.stimulus = hash_of(outcome.item_id).value,
                                                .expected = answer_index(outcome.expected),
                                                .response = answer_index(outcome.response),
                                                .correct = outcome.correct.value_or(true),
                                                .reconstructed = flagged("reconstructed"),
                                                .answer_drawn = flagged("answer_drawn")});
  counts.reconstructed += trial.reconstructed ? 1 : 0;
  trial.time =
      static_cast<float>(outcome.rt ? outcome.rt->count() : outcome.model_time.value_or(-1));
  into.model_time = into.model_time || (!outcome.rt && outcome.model_time);
  trial.lot = trial.stimulus % kItemLots;

  simdjson::dom::object condition;
  if (parser_->json.parse(outcome.condition.data(), outcome.condition.size()).get(condition) !=
      simdjson::SUCCESS) {
    throw BadInput("run {} is damaged: a trial's condition is not JSON", run.id);
  }
  Hash slot;
  Hash difficulty;
  for (const Use& use : uses_) {
    simdjson::dom::element value;
    const bool present = condition[use.name].get(value) == simdjson::SUCCESS;
    const double level = present && value.is_number() ? value.get_double().value() : NAN;
    const Hash hash = present ? hash_value(value) : Hash{};
    if (use.level) into.levels[use.name].push_back(level);
    if (use.slot) slot = slot.with(hash);
    if (use.item) {
      trial.lot = items_.try_emplace(hash.value, items_.size()).first->second % kItemLots;
    }
    if (!use.difficulty) continue;
    difficulty = use.level && level > 0
                     ? difficulty.with(std::lround(std::log10(level) / kLevelBin))
                     : difficulty.with(hash);
  }
  trial.difficulty = static_cast<std::uint32_t>(difficulty.value);
  trial.slot = slot_index(slot, run, outcome.condition);
}

Outcome outcome_of(const Attempt& attempt) {
  const auto view = [](const std::optional<std::string>& text) {
    return text ? std::string_view{*text} : std::string_view{};
  };
  return {attempt.phase,
          attempt.valid,
          attempt.correct,
          attempt.condition,
          {},
          attempt.item_id,
          view(attempt.expected),
          view(attempt.response),
          attempt.rt,
          attempt.model_time};
}

}  // namespace yoke
