#include "results/import_row.hpp"

#include <algorithm>
#include <boost/algorithm/string/predicate.hpp>

#include "stimuli/error.hpp"

namespace yoke {
namespace {

class RowReader {
 public:
  RowReader(const ImportSource& source, const Experiment& experiment)
      : source_(source), table_(source.table), experiment_(experiment) {}

  LoggedTrial trial(std::size_t row, Hash seed, Seconds& clock) const {
    Condition condition = logged_condition(row);
    const auto expected = answer(row, "expected");
    if (expected && expected_key()) {
      condition.try_emplace(*expected_key(), key_value(row, "expected"));
    }
    const bool reconstructed = complete(row, condition, seed);
    const Trial made = checked_trial(row, std::move(condition));
    if (expected && made.expected && expected != made.expected) {
      table_.refuse(row, *column("expected"), "the stimulus's answer is " + *made.expected);
    }
    const bool answer_logged = expected || knows_answer(row, reconstructed);
    LoggedTrial logged{.condition = to_json(made.condition),
                       .expected = expected ? expected : made.expected,
                       .clock = clock,
                       .phase = is_practice(row) ? Phase::practice : Phase::test,
                       .reconstructed = reconstructed,
                       .answer_drawn = reconstructed && expected_key() && !answer_logged};
    logged.condition.shrink_to_fit();
    clock += nominal_duration(experiment_, made.condition, experiment_.screen);
    read_outcome(row, logged, answer_logged);
    return logged;
  }

 private:
  std::optional<std::size_t> column(std::string_view name) const { return source_.column(name); }
  std::optional<std::string> expected_key() const { return answer_key(experiment_); }

  /// The column, if the file has it and this row gives it a value.
  std::optional<std::size_t> filled(std::size_t row, std::string_view name) const {
    const auto at = column(name);
    return at && !table_.missing(row, *at) ? at : std::nullopt;
  }

  /// Whether the key of the right answer was logged, follows from what was, or never changes.
  bool knows_answer(std::size_t row, bool reconstructed) const {
    const auto key = expected_key();
    if (!key || filled(row, *key)) return true;
    if (!find_named(experiment_.keys, "key", *key).fallback) {
      return !reconstructed || answer_follows(row, *key);
    }
    return !experiment_.design.cells.front().contains(*key);
  }

  /// Whether the paradigm works the key out from what was logged, whatever else it draws.
  bool answer_follows(std::size_t row, const std::string& key) const {
    constexpr int kDraws = 12;
    if (!find_named(experiment_.keys, "key", key).draw.empty()) return false;
    const Condition logged = logged_condition(row);
    std::optional<Value> first;
    for (int draw = 0; draw < kDraws; ++draw) {
      Condition condition = logged;
      complete_condition(experiment_, condition, hash_of(row, draw));
      if (first && first != condition.at(key)) return false;
      first = condition.at(key);
    }
    return true;
  }

  bool is_practice(std::size_t row) const {
    const auto phase = column("phase");
    const auto flag = filled(row, "practice");
    return (phase && boost::iequals(table_.text(row, *phase), "practice")) ||
           (flag && table_.flag(row, *flag));
  }

  /// An answer, as a value of the key that the expected answer comes from.
  Value key_value(std::size_t row, std::string_view name) const {
    const Key& key = find_named(experiment_.keys, "key", *expected_key());
    if (key.type == KeyType::text) return answer(row, name).value();
    return key.read(table_, row, *column(name)).value();
  }

  /// A level may be left blank on the trials that its measure skips.
  Condition logged_condition(std::size_t row) const {
    Condition condition;
    std::vector<const Key*> blank;
    for (const Key& key : experiment_.keys) {
      const auto at = column(key.name);
      if (!at) continue;
      const std::string_view cell = table_.text(row, *at);
      if (is_free_text(key) ? cell.empty()
                            : !filled(row, key.name) || boost::iequals(cell, "inf")) {
        if (key.fallback && key.fallback != Value{std::string()}) blank.push_back(&key);
      } else if (auto value = key.read(table_, row, *at)) {
        condition.emplace(key.name, std::move(*value));
      }
    }
    for (const Key* key : blank) {
      if (std::ranges::none_of(experiment_.analysis.measures, [&](const Measure& measure) {
            return measure.of == key->name &&
                   matches_with_defaults(condition, measure.skip, experiment_.keys);
          })) {
        table_.refuse(row, *column(key->name),
                      "give a value, or write auto to leave it to the experiment");
      }
    }
    return condition;
  }

  /// A right answer that was not logged is drawn so as to agree with the response and its score.
  bool complete(std::size_t row, Condition& condition, Hash seed) const {
    const auto key = expected_key();
    const auto score = filled(row, "correct");
    if (key && score && !condition.contains(*key) && answer(row, "response")) {
      std::vector<Value> candidates = find_named(experiment_.keys, "key", *key).draw;
      const bool right = table_.flag(row, *score);
      const Value response = candidates.empty() ? Value{} : key_value(row, "response");
      std::erase_if(candidates, [&](const Value& value) { return (value == response) != right; });
      if (!candidates.empty()) {
        condition[*key] = candidates[Random(seed.with(*key)).below(candidates.size())];
        return complete_condition(experiment_, condition, seed) || !right;
      }
    }
    // Where the paradigm works the answer out from other draws, those are made again.
    constexpr int kMostDraws = 64;
    const Condition logged = condition;
    const bool by_chance = complete_condition(experiment_, condition, seed);
    for (int draw = 1; by_chance && draw < kMostDraws && !agrees(row, condition); ++draw) {
      Condition again = logged;
      complete_condition(experiment_, again, seed.with(draw));
      if (agrees(row, again)) condition = std::move(again);
    }
    return by_chance;
  }

  /// Whether the condition's right answer fits what the row says of it.
  bool agrees(std::size_t row, const Condition& condition) const {
    if (!experiment_.expected) return true;
    const std::string right = to_text(experiment_.expected->in(condition));
    if (const auto expected = answer(row, "expected")) return expected == right;
    const auto score = filled(row, "correct");
    const auto response = score ? answer(row, "response") : std::nullopt;
    return !response || is_right(experiment_.question, response, right) == table_.flag(row, *score);
  }

  Trial checked_trial(std::size_t row, Condition condition) const {
    try {
      return make_trial(experiment_, std::move(condition));
    } catch (const BadInput& error) {
      throw BadInput("{}: {}", table_.where(row), error.what());
    }
  }

  /// An option, written as itself or as its key.
  std::optional<std::string> answer(std::size_t row, std::string_view name) const {
    const auto at = column(name);
    if (!at) return {};
    const std::string cell(table_.text(row, *at));
    const Question& question = experiment_.question;
    if (question.by == Answering::adjustment || question.by == Answering::rating) {
      if (table_.missing(row, *at) || boost::iequals(cell, "none")) return {};
      const double number = table_.number(row, *at);
      const Dial& dial = question.dial;
      if (!dial.circular && (number < dial.low || number > dial.high)) {
        table_.refuse(row, *at, fmt::format("the scale runs from {} to {}", dial.low, dial.high));
      }
      return to_text(number);
    }
    if (auto option = option_named(question, cell)) return option;
    if (table_.missing(row, *at) || boost::iequals(cell, "none")) return {};
    if (question.by != Answering::keys) return experiment_.vocabulary.meaning(cell);
    throw BadInput("{}: {}", table_.where(row), unknown_name(name, cell, question.options));
  }

  void read_outcome(std::size_t row, LoggedTrial& logged, bool answer_logged) const {
    if (const auto at = column("valid")) logged.valid = table_.flag(row, *at);
    if (const auto at = filled(row, "rt_s")) logged.rt = Seconds{table_.number(row, *at)};
    if (const auto at = filled(row, "rt_ms")) logged.rt = Milliseconds{table_.number(row, *at)};
    logged.response = answer(row, "response");
    if (const auto at = filled(row, "correct")) {
      logged.correct = table_.flag(row, *at);
    } else if (column("response") && logged.expected && !column("correct")) {
      if (const auto key = expected_key(); key && !answer_logged) {
        throw BadInput("{}: cannot score the response; the file needs {}, expected or correct",
                       table_.where(row), *key);
      }
      logged.correct = is_right(experiment_.question, logged.response, *logged.expected);
    }
  }

  const ImportSource& source_;
  const Table& table_;
  const Experiment& experiment_;
};

}  // namespace

std::optional<std::string> answer_key(const Experiment& experiment) {
  return experiment.expected ? experiment.expected->key : std::nullopt;
}

LoggedTrial read_trial(const ImportSource& source, const Experiment& experiment, std::size_t row,
                       Hash seed, Seconds& clock) {
  return RowReader(source, experiment).trial(row, seed, clock);
}

Attempt attempt_of(const Experiment& experiment, LoggedTrial trial, const std::string& run_id,
                   int index) {
  Attempt attempt{.run_id = run_id,
                  .trial_id = trial_id(run_id, index),
                  .item_id = item_id(experiment, trial.condition),
                  .index = index,
                  .block = trial.phase == Phase::test ? 1 : 0,
                  .phase = trial.phase,
                  .condition = std::move(trial.condition),
                  .expected = std::move(trial.expected),
                  .response = std::move(trial.response),
                  .correct = trial.correct,
                  .rt = trial.rt,
                  .valid = trial.valid,
                  .clock = trial.clock};
  if (trial.reconstructed) attempt.flags.emplace_back("reconstructed");
  if (trial.answer_drawn) attempt.flags.emplace_back("answer_drawn");
  return attempt;
}

}  // namespace yoke
