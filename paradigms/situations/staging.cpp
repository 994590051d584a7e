#include "paradigms/situations/staging.hpp"

#include <algorithm>

#include "paradigms/situations/figures.hpp"
#include "paradigms/situations/places.hpp"
#include "stimuli/error.hpp"

namespace yoke::situations {
namespace {

/// Things that are meant not to touch are at least this far apart.
constexpr double kApart = 0.07;
constexpr double kFarthest = 0.38;  // Up the picture, that anyone stands.

struct Script {
  std::string layout;  ///< A scrambled or absent variant; any other word is the situation itself.
  std::string companion;
  std::string tether;
  std::string action = "walking";
  bool aloft = false;
  bool several = false;
};

struct Actor {
  std::vector<std::string> labels;
  Figure figure;
  double depth = 0;
  SceneBox box = figure.sketch.box();
};

double gap_between(const SceneBox& a, const SceneBox& b) {
  return std::max({a.left - b.right(), b.left - a.right(), a.top - b.bottom(), b.top - a.bottom()});
}

/// Puts things on the stage by chance. Each method says whether they fell as they should.
class Stage {
 public:
  Stage(Script script, Dice& dice) : script_(std::move(script)), dice_(&dice) {}

  bool place_principals() {
    const std::string& layout = script_.layout;
    const Stance stance = anywhere(kFarthest);
    if (layout == "people") return add_person(script_.action, stance, kApart);
    if (layout == "alone") return add_companion(stance) && add_companion(anywhere(kFarthest));
    if (layout == "indoors") {
      return add_person(script_.action, stance, 0) && add_companion(anywhere(kFarthest));
    }
    if (layout == "tied") {
      return tie_to_post(stance, true) && add_person(script_.action, anywhere(kFarthest), kApart);
    }
    return place_walker(stance);
  }

  /// Whatever stands in front of the principals is clear of them, and no bystander is near.
  void place_clutter(Place place) {
    const std::size_t principals = actors.size();
    for (auto left = 4 + dice_->below(6); left > 0; --left) {
      const Stance stance = anywhere(kFarthest + 0.07);
      const Actor thing{{}, {prop(place, stance, *dice_)}, stance.origin.y};
      const auto hidden = [&](const Actor& other) {
        return gap_between(thing.box, other.box) < 0 && thing.depth < other.depth + 0.06;
      };
      if (std::none_of(actors.begin(), actors.begin() + std::ptrdiff_t(principals), hidden)) {
        actors.push_back(thing);
      }
    }
    for (int tries = script_.layout == "alone" ? 0 : 3; tries > 0; --tries) {
      const std::string action = dice_->one_of({"standing", "walking", "running", "cycling"});
      add_person(action, anywhere(kFarthest), kApart);
    }
  }

  std::vector<Actor> actors;

 private:
  /// Nearer things are lower and larger.
  Stance anywhere(double farthest) {
    const Spot foot{dice_->between(0.1, kSceneWidth - 0.1), dice_->between(0.08, farthest)};
    const double height = (0.42 - 0.42 * foot.y) * dice_->between(0.85, 1.1);
    return {foot, height, dice_->one_of({-1.0, 1.0})};
  }

  /// Refuses an actor that leaves the picture, or comes within `clear` of one with a label.
  bool admit(Actor actor, double clear = -HUGE_VAL) {
    constexpr double kMargin = 0.02;
    const SceneBox& box = actor.box;
    if (std::min({box.left, box.top, kSceneWidth - box.right(), 1 - box.bottom()}) < kMargin) {
      return false;
    }
    for (const Actor& other : actors) {
      if (gap_between(box, other.box) < (other.labels.empty() ? std::min(clear, -0.04) : clear)) {
        return false;
      }
    }
    actors.push_back(std::move(actor));
    return true;
  }

  bool add_person(const std::string& action, Stance stance, double clear) {
    const Hand hand = dice_->one_of({Hand::free, Hand::free, Hand::ahead});
    return admit({{"person", action}, person(action, hand, stance, *dice_), stance.origin.y},
                 clear);
  }

  bool add_companion(Stance stance) {
    if (script_.aloft) stance.origin.y += dice_->between(0, 0.6);
    return admit(
        {{script_.companion}, companion(script_.companion, stance, *dice_), stance.origin.y},
        kApart);
  }

  /// Its collar is `reach` heights ahead of `hand`, and its feet `rise` above the stance's.
  bool lead(Spot hand, Stance stance, double reach, double rise) {
    stance.origin.y += rise * stance.scale;
    Figure led = companion(script_.companion, stance, *dice_);
    const Spot by{hand.x + reach * stance.scale * stance.facing - led.tie.x, 0};
    led.sketch.shift(by);
    led.tie = led.tie + by;
    return admit({{script_.companion}, led, stance.origin.y});
  }

  bool lead_ahead(Spot hand, Stance stance, bool aloft) {
    const double reach = dice_->between(0.5, 0.9);
    return lead(hand, stance, reach,
                aloft ? dice_->between(1.15, 1.6) : dice_->between(-0.1, 0.05));
  }

  bool tie(Spot from, Spot to, double scale, double clear = -HUGE_VAL) {
    return admit({{script_.tether}, {tether(script_.tether, from, to, scale, *dice_)}, -1}, clear);
  }

  /// The other end is on the companion, or else on the ground and clear of everything.
  bool tie_to_post(Stance stance, bool with_companion) {
    const double height = dice_->between(0.5, 0.65);
    const Spot top = stance({0, height});
    const Spot ground = stance({dice_->between(0.45, 0.8), dice_->between(0, 0.15)});
    const bool tied = with_companion ? lead_ahead(top, stance, script_.aloft) &&
                                           tie(top, actors.back().figure.tie, stance.scale)
                                     : tie(top, ground, stance.scale, kApart);
    return tied && admit({{}, {post(stance, height, *dice_)}, stance.origin.y});
  }

  bool place_walker(Stance stance) {
    const std::string& layout = script_.layout;
    const bool aloft = script_.aloft != (layout == "swapped");
    const bool behind = !aloft && !script_.several && layout != "loose" && dice_->chance(0.2);
    const Hand arm = aloft ? Hand::raised : behind ? Hand::behind : Hand::ahead;
    const Figure walker = person(script_.action, arm, stance, *dice_);
    if (!admit({{"person", script_.action}, walker, stance.origin.y})) return false;
    const Spot hand = walker.tie;
    const auto hold = [&] { return tie(hand, actors.back().figure.tie, stance.scale); };
    if (layout == "loose") {
      const Spot end = stance({dice_->between(0.75, 1.1), dice_->between(0, 0.2)});
      return tie(hand, end, stance.scale) && add_companion(anywhere(kFarthest));
    }
    if (script_.several) {
      const double reach = dice_->between(0.5, 0.62);
      const double rise = aloft ? 1.4 : -0.11;
      return lead(hand, stance, reach, rise) && hold() &&
             lead(hand, stance, reach + dice_->between(0.55, 0.68), aloft ? 1.15 : 0.06) && hold();
    }
    const bool led = behind ? lead(hand, stance, -dice_->between(0.35, 0.65), -0.04)
                            : lead_ahead(hand, stance, aloft);
    return led && (layout == "dropped" ? tie_to_post(anywhere(kFarthest), false) : hold());
  }

  Script script_;
  Dice* dice_;
};

Staged perform(const Script& script, Dice& dice) {
  const Place place = script.layout == "indoors"
                          ? Place::room
                          : dice.one_of({Place::street, Place::park, Place::beach});
  auto [sketch, boxes] = backdrop(place, dice);
  Stage stage(script, dice);
  while (!stage.place_principals()) stage.actors.clear();
  stage.place_clutter(place);
  std::ranges::stable_sort(stage.actors, std::greater{}, &Actor::depth);
  for (const Actor& actor : stage.actors) {
    sketch.add(actor.figure.mount);
    sketch.add(actor.figure.sketch);
    for (const std::string& label : actor.labels) boxes.push_back({label, actor.box});
  }
  return {std::move(sketch), std::move(boxes)};
}

Script script_of(const Cast& cast, const std::string& variant, Dice& dice) {
  if (variant == "other") return script_of(casts()[&cast == casts().data() ? 1 : 0], "usual", dice);
  Script script{variant, cast.companions.front(), cast.tether};
  script.aloft = cast.aloft;
  script.several = variant == "several";
  if (cast.aloft) script.action = dice.one_of({"standing", "walking", "running"});
  if (std::ranges::contains(cast.companions, variant)) script.companion = variant;
  if (variant == "rope") script.tether = variant;
  if (variant == "running") script.action = variant;
  if (variant == "bicycle") script.action = "cycling";
  return script;
}

}  // namespace

const std::vector<Cast>& casts() {
  const auto with_slips = [](std::vector<std::string> slips) -> decltype(Cast::variants) {
    return {{"typical", {"usual"}},
            {"slipped", std::move(slips)},
            {"scrambled", {"tied", "loose", "dropped", "swapped"}},
            {"absent", {"people", "alone", "indoors", "other"}}};
  };
  static const std::vector<Cast> table{
      {"dog-walking",
       {"dog", "cat", "iguana"},
       "leash",
       false,
       with_slips({"cat", "iguana", "rope", "running", "bicycle", "several"})},
      {"kite-flying",
       {"kite", "balloon"},
       "string",
       true,
       with_slips({"balloon", "rope", "several"})}};
  return table;
}

void require_variant(const Cast& cast, const std::string& variant) {
  std::vector<std::string> known;
  for (const auto& entry : cast.variants) {
    known.append_range(entry.second);
  }
  require_known(known, "variant", variant);
}

Staged stage(const Cast& cast, const std::string& variant, int number) {
  require_variant(cast, variant);
  Dice dice(hash_of("trial", cast.name, variant, number));
  return perform(script_of(cast, variant, dice), dice);
}

Staged stage_for_study(const Cast& cast, int number) {
  Dice dice(hash_of("study", cast.name, number));
  const std::string variant = dice.chance(0.55)
                                  ? dice.one_of({"usual", "usual", "usual", "usual", "several"})
                                  : dice.one_of({"tied", "loose", "dropped", "dropped", "swapped",
                                                 "alone", "indoors", "other"});
  Script script = script_of(cast, variant, dice);
  if (variant == "other") return perform(script, dice);
  if (dice.chance(0.55)) {
    script.companion = cast.companions[1 + dice.below(cast.companions.size() - 1)];
  }
  if (dice.chance(0.4)) script.tether = "rope";
  if (dice.chance(0.4)) script.action = dice.one_of({"running", "cycling"});
  return perform(script, dice);
}

}  // namespace yoke::situations
