// Experiment:  views
// Stimuli:     solid, solid-pair
// Arranges:    for each target, a training trial and then its tests, with reminders
// Works out:   the target and the distractor by chance, the target's side, and the right answer
// The design is that of Bülthoff & Edelman (1992), PNAS 89:60-64.
#include "paradigms/views/views.hpp"

#include <algorithm>
#include <map>

#include "paradigms/experiment.hpp"
#include "paradigms/views/solids.hpp"
#include "stimuli/error.hpp"

extern "C" const char yoke_views_toml[];

namespace yoke {
namespace {

/// The keys that say how a target is tested. Every other key says what is learnt, and how.
constexpr std::array kTestKeys{"role",       "arc",        "angle_deg", "item",
                               "distractor", "similarity", "side",      "answer"};

std::string new_name(Random& random) { return std::to_string(random.below(1'000'000'000)); }

bool derive(Condition& condition, const Experiment& experiment, Random& random) {
  const auto text = [&](const char* key) { return to_text(condition.at(key)); };
  bool by_chance = false;
  const auto draw = [&](const char* key, const std::string& value) {
    by_chance = condition.try_emplace(key, value).second || by_chance;
  };
  draw("object", new_name(random));
  const bool test = text("role") == "test";
  const bool paired = test && std::ranges::contains(experiment.question.options, "left");
  if (paired) {
    condition["item"] = std::string("target");
    draw("side", random.below(2) == 0 ? "left" : "right");
  } else {
    condition["side"] = std::string("none");
  }
  if (paired || (test && text("item") == "distractor")) {
    if (condition.contains("distractor") && text("distractor").empty()) {
      condition.erase("distractor");
    }
    draw("distractor", new_name(random));
  } else {
    condition["distractor"] = std::string();
  }
  condition["answer"] = paired ? text("side") : text("item") == "target" ? "yes" : "no";
  return by_chance;
}

/// Training is supplied, so a row that asks for it adds nothing.
bool keeps(const Condition& cell, const Experiment& experiment) {
  return value_of(cell, "role", experiment.keys) == Value{std::string("test")};
}

std::size_t count(const Condition& target, const char* key) {
  const double number = std::get<double>(target.at(key));
  if (number < 1 || number > 1e6 || number != std::floor(number)) {
    throw BadInput("{} is {}; give a whole number of tests from 1 to 1000000", key, number);
  }
  return static_cast<std::size_t>(number);
}

/// What a cell's tests must have been trained on. It names no object unless the design does.
Condition target_of(Condition cell, const Keys& keys, Random& random) {
  for (const Key& key : keys) {
    if (key.fallback) cell.emplace(key.name, *key.fallback);
    if (!key.draw.empty()) cell.emplace(key.name, key.draw[random.below(key.draw.size())]);
  }
  for (const char* key : kTestKeys) cell.erase(key);
  return cell;
}

struct Block {
  Condition target;
  std::vector<const Condition*> tests;
};

/// Deals shuffled passes through the cells to blocks. A named object has one block, however long.
std::vector<Block> deal(const Design& design, const Keys& keys, Random& random) {
  std::vector<const Condition*> pass;
  for (const Condition& cell : design.cells) pass.push_back(&cell);
  std::vector<Block> blocks;
  std::map<Condition, std::size_t> open;
  for (int repeat = 0; repeat < design.repeats; ++repeat) {
    random.shuffle(pass);
    for (const Condition* cell : pass) {
      const Condition target = target_of(*cell, keys, random);
      const auto [place, fresh] = open.try_emplace(target, blocks.size());
      if (fresh) blocks.emplace_back(Block{target}).target.emplace("object", new_name(random));
      std::vector<const Condition*>& tests = blocks[place->second].tests;
      tests.push_back(cell);
      if (!target.contains("object") && tests.size() == count(target, "tests_per_object")) {
        open.erase(place);
      }
    }
  }
  random.shuffle(blocks);
  return blocks;
}

Planned training(Condition target, bool reminder) {
  target.insert({{"role", std::string("training")},
                 {"arc", std::string("inter")},
                 {"angle_deg", 0.0},
                 {"item", std::string("target")}});
  return {.cell = std::move(target),
          .again = Planned::Again::at_once,
          .notice = reminder ? "Here is the same object again, as a reminder."
                             : "Here is a new object to learn. Watch it closely."};
}

Arrangement arrange(const Experiment& experiment, Phase phase, int /*group*/, Random& random) {
  Arrangement trials;
  for (const auto& [target, tests] : deal(experiment.design_of(phase), experiment.keys, random)) {
    for (std::size_t i = 0; i < tests.size(); ++i) {
      if (i % count(target, "remind_every") == 0) trials.push_back(training(target, i > 0));
      trials.push_back({.cell = *tests[i], .joined = true});
      trials.back().cell.insert(target.begin(), target.end());
    }
  }
  return trials;
}

/// A test of another object than the last one learnt had its training first.
std::vector<std::vector<Condition>> as_seen(const std::vector<Condition>& logged) {
  std::vector<std::vector<Condition>> trials;
  Condition learnt;
  for (const Condition& trial : logged) {
    Condition target = trial;
    for (const char* key : kTestKeys) target.erase(key);
    std::vector<Condition>& seen = trials.emplace_back();
    if (target != learnt && to_text(trial.at("role")) == "test") {
      seen.push_back(training(target, false).cell);
    }
    seen.push_back(trial);
    learnt = target;
  }
  return trials;
}

}  // namespace

Paradigm views_paradigm() {
  constexpr auto number = KeyType::number;
  constexpr auto text = KeyType::text;
  const Keys derived{{"object", text},
                     {"distractor", text},
                     {"side", text, {}, {"none", "left", "right"}},
                     {"answer", text}};
  Keys required{{"role", text},
                {"arc", text},
                {"angle_deg", number},
                {"item", text},
                {"tests_per_object", number},
                {"remind_every", number}};
  required.append_range(derived);
  return {.name = "views",
          .experiments = {{"views", yoke_views_toml}},
          .stimuli = solid_stimuli(),
          .required = required,
          .derived = derived,
          .derive = derive,
          .keeps = keeps,
          .arrange = arrange,
          .as_seen = as_seen};
}

}  // namespace yoke
