// Rival concepts learn from one pool of windows: some on or near their boxes, and some wherever
// they would be looked for. From the later scenes, the pool also takes the windows that the
// detectors of the earlier ones get wrong.
#include <map>

#include "model/scenes/detectors.hpp"

namespace yoke::scenes {
namespace {

using Kind = Situation::Kind;

// Overlaps with a concept's box, as intersection over union.
constexpr double kFound = 0.68;       // C2 learns to say yes above this,
constexpr double kMissed = 0.45;      // and no below this.
constexpr double kNear = 0.45;        // C1 learns to say yes above this,
constexpr double kFar = 0.25;         // and no below this.
constexpr double kCorrectable = 0.3;  // Offsets are learned above this.

constexpr double kC1Cost = 1;
constexpr double kC2Cost = 20;
constexpr double kOffsetCost = 0.3;
constexpr double kFavour = 2;  // A miss costs this many false alarms.

constexpr int kPrototypesOfEachSize = 96;
constexpr std::size_t kLargestPool = 30'000;

struct Sample {
  Window window;
  double overlap = 0;  ///< With the box of the family's that it overlaps most, whose concept is:
  Node node = -1;
  std::array<float, 4> offsets{};
};

/// What one family of concepts learns from.
class Pool {
 public:
  Pool(std::vector<Node> members, Kind kind) : members_(std::move(members)), kind_(kind) {}

  void gather(const View& view, const std::vector<Thing>& things, const Layout& layout,
              const Detectors& detectors, Random& random) {
    if (samples_.size() > kLargestPool) return;
    const auto take = [&](const SceneBox& box) {
      samples_.push_back(sample_at(view, box, things, random.below(2) == 0));
    };
    for (const Thing& thing : things) {
      if (!(kind_ == Kind::action ? thing.action.has_value() : has(thing.node))) continue;
      for (const double spread : {0.03, 0.06, 0.09}) take(jittered(thing.box, spread, random));
      if (kind_ != Kind::object) continue;
      for (const double spread : {0.02, 0.12, 0.16, 0.2, 0.25, 0.35}) {
        take(jittered(thing.box, spread, random));
      }
    }
    if (kind_ == Kind::action) return;
    take(layout.anywhere(members_[random.below(members_.size())], view.width(), random));
    if (kind_ == Kind::object) search(view, things, layout, detectors, random);
  }

  void train(Detectors& detectors) {
    std::vector<Eigen::VectorXf> features;
    for (const Sample& sample : samples_) {
      features.push_back(c1_features(sample.window, coloured()));
    }
    if (features.empty()) return;
    const Examples c1(features);
    const std::vector<Linear> offsets =
        kind_ == Kind::object ? fit_offsets(features) : std::vector<Linear>();
    for (const Node node : members_) {
      std::vector<hmax::C1> examples;
      std::vector<float> near;
      for (const Sample& sample : samples_) {
        const bool own = sample.node == node;
        if (own && sample.overlap > found()) examples.push_back(sample.window.c1);
        const bool other = sample.overlap < kFar || (!own && kind_ != Kind::object);
        near.push_back(own && sample.overlap > kNear ? 1.0F : other ? -1.0F : 0.0F);
      }
      if (examples.empty()) continue;
      if (!detectors[node]) {
        detectors[node].emplace().coloured = coloured();
        detectors[node]->prototypes = hmax::SmallDictionary(
            hmax::cut_prototypes(examples, kPrototypesOfEachSize, hash_of(node)));
      }
      Detector& detector = *detectors[node];
      detector.offsets = offsets;
      detector.on_c1 = c1.svm(near, kC1Cost, kFavour);
      detector.on_c2 = fit_c2(detector, node);
    }
  }

 private:
  bool has(Node node) const { return std::ranges::contains(members_, node); }
  double found() const { return kind_ == Kind::object ? kFound : kNear; }
  bool coloured() const { return kind_ == Kind::surface || kind_ == Kind::setting; }

  Sample sample_at(const View& view, const SceneBox& box, const std::vector<Thing>& things,
                   bool mirrored) const {
    Sample sample{view.window(box, mirrored)};
    for (const Thing& thing : things) {
      const Node node = kind_ == Kind::action ? thing.action.value_or(-1) : thing.node;
      const SceneBox& own = thing.box;
      if (!has(node) || iou(own, box) <= sample.overlap) continue;
      sample.overlap = iou(own, box);
      sample.node = node;
      sample.offsets = {static_cast<float>((mirrored ? -1 : 1) * (own.x() - box.x()) / box.width),
                        static_cast<float>((own.y() - box.y()) / box.height),
                        static_cast<float>(std::log(own.width / box.width)),
                        static_cast<float>(std::log(own.height / box.height))};
    }
    return sample;
  }

  /// Windows at which a concept would be tried: where the other things lead one to expect it, on
  /// those things, at an odd size, and wherever there is most to see.
  void search(const View& view, const std::vector<Thing>& things, const Layout& layout,
              const Detectors& detectors, Random& random) {
    for (const Node node : members_) {
      const Expectation expected = layout.given(node, things, view.width());
      const int looks = (detectors[node] ? 30 : 6) / static_cast<int>(members_.size());
      for (int i = 0; i <= looks; ++i) {
        SceneBox box = layout.anywhere(node, view.width(), random);
        const auto way = random.below(8);
        if (way < 2) {
          box = expected.draw(random).value_or(box);
        } else if (way < 4 && !things.empty()) {
          const SceneBox on = jittered(things[random.below(things.size())].box, 0.25, random);
          box = box_round(on.x(), on.y(), box.width, box.height);
        } else if (way == 4) {
          box = jittered(box, 0.4, random);
        } else {
          for (int rivals = 4; rivals > 0; --rivals) {
            const SceneBox other = layout.anywhere(node, view.width(), random);
            if (view.busyness(other) > view.busyness(box)) box = other;
          }
        }
        if (detectors[node]) {
          mine(view, box, things, detectors, node);
        } else {
          samples_.push_back(sample_at(view, box, things, false));
        }
      }
    }
  }

  /// Follows a window as a builder would, and keeps it where the detectors are wrong or unsure.
  void mine(const View& view, SceneBox box, const std::vector<Thing>& things,
            const Detectors& detectors, Node node) {
    constexpr double kPromising = -0.2;
    constexpr double kUnsure = -0.7;
    const Detector& detector = *detectors[node];
    Sample sample = sample_at(view, box, things, false);
    const bool promising = detector.c1_score(sample.window) > kPromising;
    if (sample.overlap < kFar && (promising || detector.c2_score(sample.window) > kUnsure)) {
      samples_.push_back(sample);
    }
    if (!promising) return;
    for (int i = 0; i < 2; ++i) {
      box = detector.adjusted(box, sample.window);
      sample = sample_at(view, box, things, false);
    }
    if (sample.overlap < kMissed &&
        std::ranges::any_of(
            members_,
            [&](Node member) {
              return detectors[member] && detectors[member]->c2_score(sample.window) > kUnsure;
            })) {
      samples_.push_back(std::move(sample));
    }
  }

  std::vector<Linear> fit_offsets(const std::vector<Eigen::VectorXf>& features) const {
    std::vector<Eigen::VectorXf> near;
    std::array<std::vector<float>, 4> targets;
    for (std::size_t i = 0; i < samples_.size(); ++i) {
      if (samples_[i].overlap < kCorrectable) continue;
      near.push_back(features[i]);
      for (std::size_t j = 0; j < targets.size(); ++j) targets[j].push_back(samples_[i].offsets[j]);
    }
    if (near.empty()) return {};
    const Examples examples(near);
    std::vector<Linear> fits;
    for (const std::vector<float>& target : targets) {
      fits.push_back(examples.ridge(target, kOffsetCost));
    }
    return fits;
  }

  Linear fit_c2(const Detector& detector, Node node) {
    std::vector<Eigen::VectorXf>& features = c2_[node];
    std::vector<float> labels;
    for (const Sample& sample : samples_) {
      if (labels.size() == features.size()) {
        features.push_back(c2_features(detector, sample.window));
      }
      const bool own = sample.node == node;
      labels.push_back(own && sample.overlap > found()   ? 1.0F
                       : own && sample.overlap > kMissed ? 0.0F
                                                         : -1.0F);
    }
    return Examples(features).svm(labels, kC2Cost, kFavour);
  }

  std::vector<Node> members_;
  Kind kind_;
  std::vector<Sample> samples_;
  std::map<Node, std::vector<Eigen::VectorXf>> c2_;  ///< Of the samples so far.
};

}  // namespace

Detectors train_detectors(const Album& album, const Layout& layout) {
  const Situation& situation = album.situation;
  std::map<Node, std::vector<Node>> members;
  for (Node node = 0; const Node family : families_of(situation)) {
    if (!layout.seen(node).empty()) members[family].push_back(node);
    ++node;
  }
  std::vector<Pool> pools;
  for (const auto& [family, nodes] : members) {
    pools.emplace_back(nodes, situation.concepts[family].kind);
  }

  Detectors detectors(situation.concepts.size());
  Random random(hash_of("windows"));
  for (int scene = 0; scene < album.scenes; ++scene) {
    const View view(album.picture(scene));
    const std::vector<Thing> things = things_in(album.boxes(scene), situation);
    for (Pool& pool : pools) pool.gather(view, things, layout, detectors, random);
    const int seen = scene + 1;
    if (seen != album.scenes / 4 && seen != album.scenes / 2 && seen != album.scenes) continue;
    for (Pool& pool : pools) pool.train(detectors);
  }
  return detectors;
}

}  // namespace yoke::scenes
