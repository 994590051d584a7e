#include "model/petacat/replay.hpp"

#include <fmt/format.h>

namespace yoke::petacat {
namespace {

using Kind = Codelet::Kind;

constexpr std::size_t kMostMoments = 150;
constexpr std::size_t kMostTried = 20;  // In one moment.

Picture picture_of(const Map& map) {
  return {{},
          {{{0, 0, static_cast<int>(map.cols()), static_cast<int>(map.rows())},
            {map.data(), map.data() + map.size()}}}};
}

std::string what_happened(const Codelet& codelet, const Situation& situation) {
  if (codelet.kind == Kind::builder) {
    return "a builder built " + situation.concepts[codelet.about].name;
  }
  if (codelet.kind == Kind::group) return "a group codelet made a group";
  if (codelet.kind == Kind::breaker) return "a breaker broke a weak structure";
  if (codelet.kind != Kind::relation) return "the situation codelet matched " + situation.title;
  const Situation::Relation& built = situation.relations[codelet.about];
  return fmt::format("a relation codelet related {} to {}", situation.roles[built.subject].name,
                     situation.roles[built.object].name);
}

}  // namespace

Recorder::Recorder(const View& view, const Knowledge& knowledge, Run& run, Explanation& into)
    : knowledge_(&knowledge),
      width_(view.width()),
      run_(&run),
      into_(&into),
      version_(run.workspace().version()) {
  into.images.push_back({"The weak segmentation: small segments are white",
                         picture_of(run.heat_maps().segmentation().figure())});
  into.charts.push_back({"Temperature, over 100", "Codelet", {{"temperature", {}}}});
  add_moment("nothing has been built");
}

/// How often each place is inside a box that a scout would try.
Picture Recorder::heat_map(Node node) {
  constexpr int kRows = 32;
  constexpr int kDraws = 300;
  Map heat = Map::Zero(kRows, std::max(1L, std::lround(kRows * width_)));
  Random random({});
  for (int i = 0; i < kDraws; ++i) {
    const SceneBox box = run_->heat_maps().draw(node, random);
    const auto cell = [](double at, Eigen::Index most) {
      return std::clamp(std::lround(at * kRows), 0L, most);
    };
    const Eigen::Index top = cell(box.top, heat.rows());
    const Eigen::Index left = cell(box.left, heat.cols());
    heat.block(top, left, cell(box.bottom(), heat.rows()) - top,
               cell(box.right(), heat.cols()) - left) += 1;
  }
  return picture_of((heat / std::max(1.0F, heat.maxCoeff())).square());
}

void Recorder::add_moment(const std::string& caption) {
  const Situation& situation = knowledge_->situation;
  Explanation::Moment& moment = into_->moments.emplace_back();
  moment.caption = fmt::format("Codelet {}: {}.", run_->codelets(), caption);
  moment.tried = std::exchange(tried_, {});
  for (const Thing& thing : run_->workspace().things()) {
    std::string label = situation.concepts[thing.node].name;
    if (thing.members > 1) label += " group";
    if (thing.action) label += ", " + situation.concepts[*thing.action].name;
    moment.held.push_back({fmt::format("{} {:.2f}", label, thing.strength), thing.box});
  }
  for (const Situation::Role& role : situation.roles) {
    const Node node = role.usual.front();
    const auto& [name, kind] = situation.concepts[node];
    if (kind != Situation::Kind::object || !knowledge_->detectors[node]) continue;
    moment.maps.push_back({"Heat map: " + name, heat_map(node)});
  }
  moment.levels = run_->network().levels();
  moment.levels.insert(moment.levels.begin(),
                       {"temperature", static_cast<float>(run_->temperature() / 100)});
}

void Recorder::note(const Codelet& codelet, bool last) {
  const Situation& situation = knowledge_->situation;
  into_->charts.front().traces.front().second.push_back(
      static_cast<float>(run_->temperature() / 100));
  if (codelet.box && tried_.size() < kMostTried) {
    tried_.push_back({situation.concepts[codelet.about].name + "?", *codelet.box});
  }
  const bool changed = version_ != run_->workspace().version();
  version_ = run_->workspace().version();
  if (last) {
    add_moment(run_->accepts() ? "it stopped, and said yes" : "it gave up, and said no");
  } else if (into_->moments.size() < kMostMoments && (changed || tried_.size() == kMostTried)) {
    add_moment(changed ? what_happened(codelet, situation) : "scouts are searching");
  }
}

}  // namespace yoke::petacat
