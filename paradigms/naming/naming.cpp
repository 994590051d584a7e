// Experiment:  naming
// Works out:   object by chance; view from angle_deg, and angle_deg from view
// Leaves out:  symmetric drawings in reflected cells; turned cells of a fixed upright view
// The views are those of the simulations in Hummel (2001), Visual Cognition 8:489-517.
#include "paradigms/naming/naming.hpp"

#include "paradigms/experiment.hpp"
#include "stimuli/error.hpp"

extern "C" const char yoke_naming_toml[];

namespace yoke {
namespace {

bool derive_naming(Condition& condition, const Experiment& experiment, Random& random) {
  const Properties p{condition};
  const bool turned = condition.contains("angle_deg") && p.number("angle_deg") != 0;
  condition.try_emplace("view", std::string(turned ? "rotated" : "trained"));
  const std::string view = to_text(condition.at("view"));
  if (turned && view == "trained") {
    throw BadInput("a trained view is upright, but angle_deg is {}; make its view rotated",
                   p.number("angle_deg"));
  }
  const bool by_chance =
      !condition.contains("object") || (view == "rotated" && !condition.contains("angle_deg"));
  const auto eighths = static_cast<double>(view == "rotated" ? 1 + random.below(4) : 0);
  condition.try_emplace("angle_deg", 45 * eighths);
  if (!condition.contains("object")) {
    condition["object"] = draw_object(experiment.drawings, view, random);
  }
  return by_chance;
}

bool keeps(const Condition& cell, const Experiment& experiment) {
  const auto value = [&](const char* key) { return value_of(cell, key, experiment.keys); };
  // A view or an angle that is fixed for the whole design takes only the cells that it suits.
  const bool fixed =
      value("view") && value("angle_deg") && !(cell.contains("view") && cell.contains("angle_deg"));
  if (fixed && value("angle_deg") != Value{0.0} && to_text(*value("view")) != "rotated") {
    return false;
  }
  return !value("object") || !value("view") ||
         suits(find_named(experiment.drawings, "drawing", to_text(*value("object"))),
               to_text(*value("view")));
}

}  // namespace

bool suits(const NamedDrawing& drawing, std::string_view view) {
  return view == "reflected" ? !drawing.symmetric
                             : view != "exemplar" || drawing.second_exemplar != nullptr;
}

std::string draw_object(const Drawings& drawings, std::string_view view, Random& random,
                        std::string_view except) {
  std::vector<const NamedDrawing*> able;
  for (const NamedDrawing& drawing : drawings) {
    if (suits(drawing, view) && drawing.name != except) able.push_back(&drawing);
  }
  if (able.empty()) throw BadInput("none of the drawings can be shown as {}", view);
  return able[random.below(able.size())]->name;
}

Paradigm naming_paradigm() {
  const Keys keys{
      {.name = "object", .names = Key::Names::drawing},
      {"view",
       KeyType::text,
       {},
       {"trained", "translated", "scaled", "reflected", "rotated", "split", "exemplar"}},
      {"angle_deg", KeyType::number}};
  return {.name = "naming",
          .experiments = {{"naming", yoke_naming_toml}},
          .required = keys,
          .derived = keys,
          .derive = derive_naming,
          .keeps = keeps};
}

}  // namespace yoke
