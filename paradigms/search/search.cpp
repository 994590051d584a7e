// Experiment:  search
// Stimuli:     search-target, search-display
// Works out:   the seed of the layout, the answer from `present`, and a display that suits
// `feature` After Põder (2017), "Combining local and global limitations of visual search", and
// figure 4 of Põder (2020).
#include "paradigms/search/search.hpp"

#include <numeric>

#include "paradigms/colours.hpp"
#include "paradigms/layouts.hpp"
#include "stimuli/error.hpp"
#include "stimuli/strokes.hpp"

extern "C" const char yoke_search_toml[];

namespace yoke {
namespace {

/// A bar or a T, turned anticlockwise from upright.
struct Token {
  const char* colour = "";
  double turn_deg = 0;
  bool tee = false;
};

struct Task {
  std::string_view name;
  Token target;
  std::vector<Token> distractors;  ///< In equal numbers, as far as may be.
  /// The items are packed together. One is orange, and one has the target's colour even if the
  /// target is absent, so it must be selected and not merely detected.
  bool cluster = false;
};

std::vector<Token> both_ways(const std::vector<const char*>& colours) {
  std::vector<Token> bars;
  for (const char* colour : colours) bars.insert(bars.end(), {{colour, 0}, {colour, 90}});
  return bars;
}

const Task& task_of(const Properties& p) {
  static const std::vector<Task> tasks{
      {"colour", {"red"}, {{"green"}}},
      {"orientation", {"white"}, {{"white", 90}}},
      {"conjunction", {"red"}, {{"red", 90}, {"green"}}},
      {"configuration",
       {"white", 0, true},
       {{"white", 90, true}, {"white", 180, true}, {"white", 270, true}}},
      {"popout-uniform", {"blue"}, both_ways({"green"}), true},
      {"popout-mixed",
       {"blue"},
       both_ways({"green", "red", "yellow", "cyan", "purple", "white"}),
       true},
  };
  return find_named(tasks, "feature", p.text("feature"));
}

Shape shape_of(const Token& token, Point centre, Degrees size) {
  const Degrees end = size / 2;
  const Degrees side = size / (token.tee ? 10 : 7);
  Outline outline{{-side, -end}, {side, -end}};
  if (token.tee) {
    const Degrees under = end - side * 2;
    outline.insert(
        outline.end(),
        {{side, under}, {end, under}, {end, end}, {-end, end}, {-end, under}, {-side, under}});
  } else {
    outline.insert(outline.end(), {{side, end}, {-side, end}});
  }
  return {{placed(outline, centre, Degrees{token.turn_deg})}, colour_named(token.colour), side * 2};
}

/// Neighbours on a circle round `centre`, from a random start. A full circle spills on to a wider.
std::vector<Point> arc(Point centre, Degrees radius, Degrees spacing, int count, Random& random) {
  std::vector<Point> places;
  for (; std::ssize(places) < count; radius = radius + spacing) {
    const Degrees step = degrees(2 * std::asin(std::min(1.0, spacing / 2 / radius)));
    const Degrees start{360 * random.uniform()};
    for (int i = 0; i + 1 <= 360 / step.value && std::ssize(places) < count; ++i) {
      places.push_back(centre + polar(radius, start + step * i));
    }
  }
  return places;
}

void draw_target(const Properties& p, Scene& scene) {
  scene.elements.emplace_back(shape_of(task_of(p).target, p.centre(), p.angle("size_deg")));
}

void draw_display(const Properties& p, Scene& scene) {
  const Task& task = task_of(p);
  const int count = whole_number(p, "set_size");
  const Degrees size = p.angle("size_deg");
  const Degrees spacing = p.angle("spacing_deg");
  const Degrees radius = p.angle("radius_deg");
  const bool cluster = task.cluster;
  if (spacing < size * (cluster ? 1.1 : 1.45)) {
    throw BadInput("the items could touch; give a wider spacing_deg or a smaller size_deg");
  }
  Random random(hash_of("search", p.text("seed")));
  const Point side{radius * (random.below(2) == 0 ? 1 : -1), {}};
  const std::vector<Point> places = cluster ? lattice(p.centre() + side, spacing, count)
                                            : arc(p.centre(), radius, spacing, count, random);
  std::vector<const Token*> tokens;
  for (std::size_t i = random.below(task.distractors.size()); std::ssize(tokens) < count; ++i) {
    tokens.push_back(&task.distractors[i % task.distractors.size()]);
  }
  random.shuffle(tokens);
  // In a cluster, the odd ones keep to the middle nine, so that each has neighbours all round.
  std::vector<int> spots(cluster ? std::min(count, 9) : count);
  std::ranges::iota(spots, 0);
  random.shuffle(spots);
  const Token turned{task.target.colour, 90};
  const Token rival{"orange", random.below(2) == 0 ? 0.0 : 90.0};
  if (cluster) tokens[spots.back()] = &rival;
  if (cluster) tokens[spots[0]] = &turned;
  if (p.text("present") == "true") tokens[spots[0]] = &task.target;
  for (int i = 0; i < count; ++i) {
    scene.elements.emplace_back(shape_of(*tokens[i], places[i], size));
  }
}

bool derive(Condition& condition, const Experiment& experiment, Random& random) {
  const std::string answer = condition.at("present") == Value{true} ? "present" : "absent";
  if (condition.try_emplace("answer", answer).first->second != Value{answer}) {
    throw BadInput("present is {}, so the right answer is {}", to_text(condition.at("present")),
                   answer);
  }
  const bool cluster = task_of(Properties{condition}).cluster;
  condition.try_emplace("set_size", cluster ? 81.0 : 8.0);
  condition.try_emplace("spacing_deg", cluster ? 0.42 : 2.0);
  condition.try_emplace("exposure", std::string(cluster ? "brief" : "until-response"));
  const double room = std::get<double>(condition.at("spacing_deg")) / (cluster ? 1.4 : 1.5);
  condition.try_emplace("size_deg", std::min(0.6, std::round(room * 1000) / 1000));
  return draw_seed(condition, experiment, random);
}

}  // namespace

Paradigm search_paradigm() {
  constexpr auto text = KeyType::text;
  const Property feature{"feature", text};
  const Property size = size_property("size_deg");
  return {.name = "search",
          .experiments = {{"search", yoke_search_toml}},
          .stimuli = {{"search-target", {feature, size}, draw_target},
                      {"search-display",
                       {feature,
                        size,
                        {"set_size", KeyType::number, {}, {1, 1000}},
                        {"present", KeyType::flag},
                        {"seed", text},
                        size_property("spacing_deg"),
                        size_property("radius_deg")},
                       draw_display}},
          .required = {{"present", KeyType::flag}, {"feature", text}},
          .derived = {{"seed", KeyType::number},
                      {"answer", text},
                      {"set_size", KeyType::number},
                      {"spacing_deg", KeyType::number},
                      {"size_deg", KeyType::number},
                      {"exposure", text, {}, {"brief", "until-response"}}},
          .derive = derive};
}

}  // namespace yoke
