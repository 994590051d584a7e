#include "model/petacat/workspace.hpp"

namespace yoke::petacat {

Workspace::Workspace(const Situation& situation)
    : situation_(&situation), families_(families_of(situation)) {
  changed();
}

double Workspace::temperature() const {
  const double whole = situation_built_ ? prospect_.support * prospect_.closeness : 0;
  return 80 * (1 - prospect_.support) + 20 * (1 - whole);
}

/// Copycat's rule, on the odds of each: the colder it is, the more surely the stronger wins.
bool Workspace::wins(double strength, double rival, Random& random) const {
  const double odds = strength * (1 - rival) / (rival * (1 - strength) + 1e-12);
  return random.uniform() > 1 / (1 + std::pow(odds, (100 - temperature()) / 30 + 0.5));
}

/// From 0 to 1: how well a box would be related to the things that fill the other roles.
double Workspace::fit(Node node, const SceneBox& box) const {
  double fit = 1;
  const auto fills = [&](int role) {
    return closeness(*situation_, situation_->roles[role], node) > 0;
  };
  for (const auto& [subject, spatial, object] : situation_->relations) {
    const auto& fillers = prospect_.fillers;
    if (fills(subject) && fillers[object]) {
      fit *= (1 + holds(box, spatial, fillers[object]->box)) / 2;
    }
    if (fills(object) && fillers[subject]) {
      fit *= (1 + holds(fillers[subject]->box, spatial, box)) / 2;
    }
  }
  return fit;
}

bool Workspace::build_thing(Node node, const SceneBox& box, double strength, Random& random) {
  std::vector<int> beaten;
  Thing* same = nullptr;
  for (Thing& rival : things_) {
    if (rival.members > 1 || families_[rival.node] != families_[node] ||
        !coincide(rival.box, box)) {
      continue;
    }
    if (rival.node == node ? strength * fit(node, box) <= rival.strength * fit(node, rival.box)
                           : !wins(strength, rival.strength, random)) {
      return false;
    }
    if (rival.node == node && same == nullptr) {
      same = &rival;
    } else {
      beaten.push_back(rival.id);
    }
  }
  if (same != nullptr) {  // A better look at the same thing keeps its relations.
    same->box = box;
    same->strength = strength;
  } else {
    things_.push_back({.node = node, .box = box, .strength = strength, .id = next_id_++});
  }
  for (const int id : beaten) remove(id);
  changed();
  return true;
}

bool Workspace::build_action(int actor, Node node, double strength, Random& random) {
  const auto thing = std::ranges::find(things_, actor, &Thing::id);
  if (thing == things_.end()) return false;
  if (thing->action == node ? strength <= thing->action_strength
                            : thing->action && !wins(strength, thing->action_strength, random)) {
    return false;
  }
  thing->action = node;
  thing->action_strength = strength;
  changed();
  return true;
}

bool Workspace::examine(const Thing& subject, Situation::Spatial spatial, const Thing& object) {
  const double strength = holds(subject.box, spatial, object.box);
  relations_[{subject.id, spatial, object.id}] = strength;
  if (strength > 0) changed();
  return strength > 0;
}

bool Workspace::examined(const Thing& subject, Situation::Spatial spatial,
                         const Thing& object) const {
  const auto found = relations_.find({subject.id, spatial, object.id});
  return found != relations_.end() && found->second == holds(subject.box, spatial, object.box);
}

void Workspace::build_group(Thing first, const Thing& second) {
  const std::array members{first.id, second.id};
  first.box = enclosing(first.box, second.box);
  first.strength = (first.strength + second.strength) / 2;
  first.members += second.members;
  first.id = next_id_++;
  for (Thing& thing : things_) {
    thing.grouped = thing.grouped || std::ranges::contains(members, thing.id);
  }
  things_.push_back(first);
  changed();
}

bool Workspace::build_situation() {
  situation_built_ = prospect_.complete;
  if (situation_built_) changed();
  return situation_built_;
}

void Workspace::break_thing(int id) {
  remove(id);
  changed();
}

void Workspace::remove(int id) {
  const auto found = std::ranges::find(things_, id, &Thing::id);
  if (found == things_.end()) return;
  const Thing gone = *found;
  things_.erase(found);
  if (!gone.grouped && gone.members == 1) return;
  std::erase_if(things_,
                [&](const Thing& thing) { return thing.node == gone.node && thing.members > 1; });
  for (Thing& thing : things_) thing.grouped = thing.grouped && thing.node != gone.node;
}

void Workspace::changed() {
  prospect_ = best_match(*situation_, things_, [&](const Thing& a, auto spatial, const Thing& b) {
    const auto found = relations_.find({a.id, spatial, b.id});
    return found == relations_.end() ? 0 : std::min(found->second, holds(a.box, spatial, b.box));
  });
  situation_built_ = situation_built_ && prospect_.complete;
  ++version_;
}

}  // namespace yoke::petacat
