// Experiment:  crowding-features
// Stimulus:    gabor-group
// Works out:   the flankers' features, by chance
// After Põder & Wagemans (2007), "Crowding with conjunctions of simple features".
#include <fmt/ranges.h>

#include <sstream>

#include "paradigms/crowding/displays.hpp"
#include "paradigms/layouts.hpp"
#include "stimuli/error.hpp"
#include "stimuli/strokes.hpp"

extern "C" const char yoke_crowding_features_toml[];

namespace yoke {
namespace {

const std::vector<std::string>& gabor_names() {
  static const std::vector<std::string> names{"red-coarse-vertical",   "red-coarse-horizontal",
                                              "red-fine-vertical",     "red-fine-horizontal",
                                              "green-coarse-vertical", "green-coarse-horizontal",
                                              "green-fine-vertical",   "green-fine-horizontal"};
  return names;
}

Gabor gabor_named(const std::string& name, Point centre, Degrees sigma) {
  require_known(gabor_names(), "Gabor", name, "the group");
  return {.centre = centre,
          .size = sigma * 6,
          .sigma = sigma,
          .period = sigma * (name.contains("fine") ? 1.2 : 3.0),
          .orientation = Degrees{name.ends_with("vertical") ? 0.0 : 90.0},
          .contrast = 0.9,
          .tint = name.starts_with("red") ? Light{1, 0.35F, 0.35F} : Light{0.35F, 1, 0.35F}};
}

std::vector<std::string> words_in(const std::string& text) {
  std::istringstream stream(text);
  return {std::istream_iterator<std::string>(stream), {}};
}

void draw_group(const Properties& p, Scene& scene) {
  const Degrees sigma = p.angle("sigma_deg");
  scene.elements.emplace_back(gabor_named(p.text("target"), p.centre(), sigma));
  const std::vector<std::string> flankers = words_in(p.text("flankers"));
  const Degrees step = Degrees{360} / static_cast<double>(flankers.size());
  for (Degrees angle; const std::string& name : flankers) {
    scene.elements.emplace_back(
        gabor_named(name, p.centre() + polar(p.angle("spacing_deg"), angle), sigma));
    angle = angle + step;
  }
}

bool derive_features(Condition& condition, const Experiment& /*experiment*/, Random& random) {
  const Properties p{condition};
  const int items = whole_number(p, "items");
  if (items < 1 || items > 9) throw BadInput("items is {}; give a number from 1 to 9", items);
  if (condition.contains("flankers")) {
    if (std::ssize(words_in(p.text("flankers"))) + 1 == items) return false;
    throw BadInput("items is {}, so flankers must name {} Gabors", items, items - 1);
  }
  std::vector<std::string> flankers(items - 1);
  for (std::string& name : flankers) name = gabor_names()[random.below(gabor_names().size())];
  condition["flankers"] = fmt::format("{}", fmt::join(flankers, " "));
  return items > 1;
}

}  // namespace

Paradigm features_paradigm() {
  constexpr auto text = KeyType::text;
  return {.name = "crowding-features",
          .experiments = {{"crowding-features", yoke_crowding_features_toml}},
          .stimuli = {{"gabor-group",
                       {{"target", text},
                        {"flankers", text, std::string()},
                        size_property("sigma_deg"),
                        size_property("spacing_deg", 1.0)},
                       draw_group}},
          .required = {{"items", KeyType::number}, {"flankers", text}},
          .derived = {{"flankers", text}},
          .derive = derive_features};
}

}  // namespace yoke
