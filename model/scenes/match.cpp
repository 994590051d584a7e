#include "model/scenes/match.hpp"

#include <numeric>

namespace yoke::scenes {
namespace {

constexpr double kOptionalWeight = 0.4;
constexpr double kActionWeight = 0.5;
constexpr double kMostCombinations = 20'000;

struct Candidate {
  const Thing* thing = nullptr;
  double closeness = 1;
  double action_closeness = 0;

  double support() const { return thing == nullptr ? 0 : thing->strength * closeness; }
  double action_support() const {
    return thing == nullptr ? 0 : thing->action_strength * action_closeness;
  }
};

/// The strongest first, and then nothing at all.
std::vector<Candidate> candidates_for(const Situation& situation, const Situation::Role& role,
                                      const std::vector<Thing>& things) {
  std::vector<Candidate> all;
  for (const Thing& thing : things) {
    const double several = thing.members > 1 ? 1 - role.group.value_or(1) : 1;
    const double near = closeness(situation, role, thing.node) * several;
    if (thing.grouped || near == 0) continue;
    all.push_back(
        {&thing, near,
         role.action && thing.action ? closeness(situation, *role.action, *thing.action) : 0});
  }
  std::ranges::stable_sort(all, std::greater{}, &Candidate::support);
  const double most = std::pow(kMostCombinations, 1 / static_cast<double>(situation.roles.size()));
  all.resize(std::min(all.size(), static_cast<std::size_t>(most) - 1));
  all.emplace_back();
  return all;
}

Match match_of(const Situation& situation, const std::vector<Candidate>& chosen,
               const Bonds& bonds) {
  Match match;
  double weights = 0;
  const auto count = [&](double strength, bool required, double weight) {
    weight *= required ? 1 : kOptionalWeight;
    weights += weight;
    match.support += weight * strength;
    match.complete = match.complete && (strength > 0 || !required);
  };
  for (std::size_t i = 0; i < chosen.size(); ++i) {
    const Situation::Role& role = situation.roles[i];
    const Candidate& filler = chosen[i];
    count(filler.support(), role.required, 1);
    if (role.action) count(filler.action_support(), role.required, kActionWeight);
    match.closeness *=
        filler.closeness * (filler.action_closeness > 0 ? filler.action_closeness : 1);
    match.fillers.push_back(filler.thing == nullptr ? std::nullopt : std::optional(*filler.thing));
    match.contentment.push_back(filler.thing == nullptr ? 0 : filler.thing->strength);
  }
  for (const auto& [subject, spatial, object] : situation.relations) {
    const bool filled = match.fillers[subject] && match.fillers[object];
    const double strength =
        filled ? bonds(*match.fillers[subject], spatial, *match.fillers[object]) : 0;
    const bool required = situation.roles[subject].required && situation.roles[object].required;
    count(strength, required, 1);
    if (!filled || !required) continue;
    for (const int role : {subject, object}) match.contentment[role] *= (1 + strength) / 2;
  }
  match.support /= weights;
  return match;
}

}  // namespace

std::vector<Thing> things_in(const std::vector<LabelledBox>& boxes, const Situation& situation) {
  std::vector<Thing> things;
  for (const bool actions : {false, true}) {
    for (const auto& [label, box] : boxes) {
      const auto named = std::ranges::find(situation.concepts, label, &Situation::Concept::name);
      if (named == situation.concepts.end() ||
          (named->kind == Situation::Kind::action) != actions) {
        continue;
      }
      const auto node = static_cast<Node>(named - situation.concepts.begin());
      if (!actions) {
        things.push_back({.node = node, .box = box, .id = static_cast<int>(things.size())});
      }
      for (Thing& thing : things) {
        if (!actions || iou(thing.box, box) < 0.8) continue;
        thing.action = node;
        thing.action_strength = 1;
      }
    }
  }
  return things;
}

double closeness(const Situation& situation, Node usual, Node other) {
  std::vector<double> near(situation.concepts.size());
  near[usual] = 1;
  for (bool spreading = true; std::exchange(spreading, false);) {
    for (const auto& [from, to, length] : situation.slips) {
      if (near[from] * (1 - length) <= near[to]) continue;
      near[to] = near[from] * (1 - length);
      spreading = true;
    }
  }
  return near[other];
}

double closeness(const Situation& situation, const Situation::Role& role, Node other) {
  double best = 0;
  for (const Node usual : role.usual) best = std::max(best, closeness(situation, usual, other));
  return best;
}

std::vector<Node> families_of(const Situation& situation) {
  std::vector<Node> families(situation.concepts.size());
  std::ranges::iota(families, 0);
  const auto join = [&](Node a, Node b) {
    const auto [kept, dropped] = std::minmax({families[a], families[b]});
    std::ranges::replace(families, dropped, kept);
  };
  for (const Situation::Slip& slip : situation.slips) join(slip.from, slip.to);
  for (const Situation::Role& role : situation.roles) {
    for (const Node node : role.usual) join(role.usual.front(), node);
  }
  return families;
}

Match best_match(const Situation& situation, const std::vector<Thing>& things, const Bonds& bonds) {
  std::vector<std::vector<Candidate>> candidates;
  for (const Situation::Role& role : situation.roles) {
    candidates.push_back(candidates_for(situation, role, things));
  }
  std::optional<Match> best;
  std::vector<Candidate> chosen;
  const auto choose = [&](const auto& next) -> void {
    if (chosen.size() == candidates.size()) {
      Match match = match_of(situation, chosen, bonds);
      if (!best ||
          std::pair{match.complete, match.support} > std::pair{best->complete, best->support}) {
        best = std::move(match);
      }
      return;
    }
    for (const Candidate& candidate : candidates[chosen.size()]) {
      if (candidate.thing != nullptr &&
          std::ranges::contains(chosen, candidate.thing, &Candidate::thing)) {
        continue;
      }
      chosen.push_back(candidate);
      next(next);
      chosen.pop_back();
    }
  };
  choose(choose);
  return *best;
}

}  // namespace yoke::scenes
