#include "model/petacat/codelets.hpp"

namespace yoke::petacat {
namespace {

using Kind = Codelet::Kind;

constexpr int kAdjustments = 2;
constexpr double kDoubtful = 0.75;  // Below this strength, a second opinion is always sought,
constexpr double kHopeless = -0.8;  // unless the score is below this.

}  // namespace

std::vector<Thing> Run::able_to_fill(const Situation::Role& role) const {
  std::vector<Thing> able = workspace_.things();
  std::erase_if(able, [&](const Thing& thing) {
    return thing.grouped || closeness(situation_, role, thing.node) == 0;
  });
  return able;
}

std::vector<Thing> Run::able_to_do(Node action) const {
  std::vector<Thing> able;
  for (const Situation::Role& role : situation_.roles) {
    if (!role.action || closeness(situation_, *role.action, action) == 0) continue;
    able.append_range(able_to_fill(role));
  }
  return able;
}

std::vector<std::pair<Thing, Thing>> Run::unrelated(const Situation::Relation& relation) const {
  std::vector<std::pair<Thing, Thing>> pairs;
  for (const Thing& subject : able_to_fill(situation_.roles[relation.subject])) {
    for (const Thing& object : able_to_fill(situation_.roles[relation.object])) {
      if (subject.id != object.id && !workspace_.examined(subject, relation.spatial, object)) {
        pairs.emplace_back(subject, object);
      }
    }
  }
  return pairs;
}

/// Tests a window's C1 features, and posts a builder if they are promising.
void Run::scout(Codelet& codelet) {
  const Node node = codelet.about;
  if (!codelet.box && situation_.concepts[node].kind == Situation::Kind::action) {
    const std::vector<Thing> actors = able_to_do(node);
    std::vector<double> doubts;
    for (const Thing& actor : actors) doubts.push_back(1 - actor.action_strength);
    const auto chosen = draw_weighted(doubts, random_);
    if (!chosen) return;
    codelet.actor = actors[*chosen].id;
    codelet.box = jittered(actors[*chosen].box, 0.03, random_);
  }
  if (!codelet.box) codelet.box = heat_maps_.look(node, random_);
  const double score = knowledge_->detectors[node]->c1_score(view_->window(*codelet.box));
  ++classifier_calls_;
  if (score <= 0) return;
  Codelet& builder = rack_.emplace_back(codelet);
  builder.kind = Kind::builder;
  builder.urgency = kMostUrgency * confidence(score);
}

/// Corrects the box until it settles. False if that brings it to something already known for sure.
bool Run::fit_box(Node node, SceneBox& box) {
  constexpr double kSure = 0.9;
  constexpr double kSame = 0.7;  // Intersection over union, as is the next.
  constexpr double kSettled = 0.8;
  const Detector& detector = *knowledge_->detectors[node];
  for (int i = 0; i < kAdjustments && !detector.offsets.empty(); ++i) {
    const SceneBox before = std::exchange(box, detector.adjusted(box, view_->window(box)));
    ++classifier_calls_;
    if (std::ranges::any_of(workspace_.things(), [&](const Thing& thing) {
          return thing.node == node && thing.strength > kSure && iou(thing.box, box) > kSame;
        })) {
      return false;
    }
    if (iou(before, box) > kSettled) break;
  }
  return true;
}

/// Fits the box, tests its C2 features, and builds with a chance equal to its confidence. Concepts
/// that this one can slip to or from may then try the same box.
void Run::build(Codelet& codelet) {
  const Node node = codelet.about;
  const Detector& detector = *knowledge_->detectors[node];
  SceneBox& box = *codelet.box;
  if (!codelet.second_opinion && !fit_box(node, box)) return;
  const double score = detector.c2_score(view_->window(box));
  ++classifier_calls_;
  const double strength = confidence(score);
  if (score > 0 && random_.uniform() < strength &&
      (codelet.actor ? workspace_.build_action(*codelet.actor, node, strength, random_)
                     : workspace_.build_thing(node, box, strength, random_))) {
    network_.activate(node);
  }
  if (codelet.second_opinion || score < kHopeless ||
      random_.uniform() > (1 - strength) / (1 - kDoubtful)) {
    return;
  }
  for (const auto& [from, to, length] : situation_.slips) {
    const Node other = from == node ? to : from;
    if ((from != node && to != node) || !knowledge_->detectors[other] ||
        random_.uniform() > network_.activation(other) + (1 - length)) {
      continue;
    }
    rack_.push_back({Kind::scout, other, codelet.urgency / 2, box, codelet.actor, true});
  }
}

void Run::break_something() {
  if (workspace_.things().empty()) return;
  const Thing& thing = workspace_.things()[random_.below(workspace_.things().size())];
  if (random_.uniform() < (1 - thing.strength) * temperature() / 100) {
    workspace_.break_thing(thing.id);
  }
}

void Run::relate(const Codelet& codelet) {
  const Situation::Relation& relation = situation_.relations[codelet.about];
  const auto pairs = unrelated(relation);
  if (pairs.empty()) return;
  const auto& [subject, object] = pairs[random_.below(pairs.size())];
  if (workspace_.examine(subject, relation.spatial, object)) {
    network_.activate(network_.node_of_relation(codelet.about));
  }
}

void Run::group(const Codelet& codelet) {
  std::vector<Thing> able = able_to_fill(situation_.roles[codelet.about]);
  if (able.size() < 2) return;
  random_.shuffle(able);
  if (able[0].node == able[1].node && together(able[0].box, able[1].box) &&
      random_.uniform() < able[0].strength * able[1].strength) {
    workspace_.build_group(able[0], able[1]);
  }
}

}  // namespace yoke::petacat
