// Experiment:  spatial-terms
// Works out:   the shapes, the scene and its layout by chance; the sentence, and whether it is true
// Teaches:     models, by lone shapes with their nouns and by scenes with true sentences
// The task is that of Hogan, Diederich & Finn (1998), and the grid that of Logan & Sadler (1996).
#include "paradigms/terms/terms.hpp"

#include <algorithm>

#include "paradigms/terms/layout.hpp"
#include "paradigms/terms/shapes.hpp"
#include "paradigms/trial.hpp"
#include "stimuli/error.hpp"
#include "stimuli/render.hpp"

extern "C" const char yoke_terms_toml[];

namespace yoke {
namespace {

double number_in(const Condition& cell, const char* key) {
  const auto found = cell.find(key);
  return found == cell.end() ? 0 : std::get<double>(found->second);
}

using SharedLanguage = std::shared_ptr<const Language>;

Materials read_materials(const Settings& file) {
  const auto language = std::make_shared<const Language>(read_language(file.table("language")));
  return {language, {shapes_stimulus(language)}, language->term_names()};
}

const Language& language_of(const Experiment& experiment) {
  return *std::any_cast<const SharedLanguage&>(experiment.materials.held);
}

/// Fills in a condition's keys, and notes whether chance had a part.
struct Completion {
  Condition& condition;
  const Language& language;
  Random& random;
  bool by_chance = false;

  std::string text(const char* key) const { return to_text(condition.at(key)); }
  bool flag(const char* key) const { return std::get<bool>(condition.at(key)); }

  template <typename T>
  void draw(const char* key, const std::vector<T>& values) {
    if (condition.contains(key)) return;
    condition[key] = T(values[random.below(values.size())]);
    by_chance = by_chance || values.size() > 1;
  }

  /// From those that the lessons on terms leave out, if there are enough.
  void choose_shapes() {
    std::vector<std::string> fresh = shape_names();
    std::erase_if(fresh, [&](const auto& one) { return std::ranges::count(language.taught, one); });
    for (const auto& [key, other] :
         {std::pair{"trajector", "landmark"}, {"landmark", "trajector"}}) {
      std::vector<std::string> shapes = fresh.size() < 2 ? shape_names() : fresh;
      if (condition.contains(other)) std::erase(shapes, text(other));
      draw(key, shapes);
    }
  }

  const Term& choose_term() {
    if (condition.contains("scene")) {
      condition.emplace("moving", text("scene") != "grid" && relation().moving());
    }
    std::vector<std::string> names;
    for (const Term& term : language.terms) {
      if (!condition.contains("moving") || term.moving == flag("moving")) {
        names.push_back(term.name);
      }
    }
    draw("term", names.empty() ? language.term_names() : names);
    condition.emplace("moving", language.term(text("term"), false) == nullptr);
    if (const Term* term = language.term(text("term"), flag("moving"))) return *term;
    throw BadInput("with {}: the language has no {} term {}; choose another, or add it",
                   describe(condition), flag("moving") ? "moving" : "still", text("term"));
  }

  const Relation& relation() const {
    return find_named(language.relations, "scene", text("scene"));
  }

  void choose_scene(const Term& term) {
    if (condition.contains("scene")) return;
    draw("truth", term.counterexamples.empty() ? std::vector{true} : std::vector{true, false});
    const auto& scenes = flag("truth") ? term.examples : term.counterexamples;
    if (scenes.empty()) {
      throw BadInput("a false sentence needs counterexamples; list some for the term {}",
                     term.name);
    }
    draw("scene", scenes);
  }

  /// `marked` is whether answers are scored, so that a truth must not be guessed.
  void judge(const Term& term, bool marked) {
    if (text("scene") != "grid") {
      const bool example = std::ranges::contains(term.examples, text("scene"));
      if (marked && !condition.contains("truth") && !example &&
          !std::ranges::contains(term.counterexamples, text("scene"))) {
        throw BadInput(
            "the language does not say whether the term {} fits the scene {}; give truth, or list "
            "the scene among the term's examples or counterexamples",
            term.name, text("scene"));
      }
      condition.emplace("truth", example);
      return;
    }
    const double way = flag("reversed") ? -1 : 1;
    condition.emplace("truth", std::ranges::any_of(term.examples, [&](const std::string& name) {
                        return holds_cell(find_named(language.relations, "scene", name),
                                          way * number_in(condition, "x"),
                                          way * number_in(condition, "y"));
                      }));
  }
};

bool derive(Condition& condition, const Experiment& experiment, Random& random) {
  Completion trial{condition, language_of(experiment), random};
  condition.insert({{"x", 0.0}, {"y", 0.0}});
  if (number_in(condition, "x") != 0 || number_in(condition, "y") != 0) {
    condition.emplace("scene", std::string("grid"));
    if (trial.text("scene") != "grid") {
      throw BadInput("with {}: a scene places the shapes itself; leave out either it or x and y",
                     describe(condition));
    }
  }
  const Term& term = trial.choose_term();
  trial.choose_scene(term);
  const bool grid = trial.text("scene") == "grid";
  if (term.moving != (!grid && trial.relation().moving())) {
    throw BadInput("with {}: moving does not suit the scene; leave it out", describe(condition));
  }
  const bool reversed = trial.flag("reversed");
  if (reversed && !grid) {
    throw BadInput("with {}: only a cell of the grid can be reversed; give x and y",
                   describe(condition));
  }
  trial.judge(term, experiment.expected.has_value());
  trial.choose_shapes();
  if (grid && number_in(condition, "distractors") == 0) {
    condition.emplace("layout", std::string("1"));
  }
  trial.by_chance =
      condition.emplace("layout", std::to_string(random.below(1'000'000'000))).second ||
      trial.by_chance;
  condition["sentence"] =
      trial.language.sentence(trial.text(reversed ? "landmark" : "trajector"), term,
                              trial.text(reversed ? "trajector" : "landmark"));
  return trial.by_chance;
}

/// Drops the grid's centre, and what a crossed design has of a term that cannot be shown so.
bool keeps(const Condition& cell, const Experiment& experiment) {
  const auto value = [&](const char* key) { return value_of(cell, key, experiment.keys); };
  if (value("x") == Value{0.0} && value("y") == Value{0.0}) {
    if (value("scene").value_or(std::string("grid")) == Value{std::string("grid")}) return false;
  }
  const auto name = value("term");
  const auto moving = value("moving");
  if (!name || !moving) return true;
  const Term* term = language_of(experiment).term(to_text(*name), std::get<bool>(*moving));
  return term != nullptr && (value("truth") != Value{false} || !term->counterexamples.empty());
}

Presentation lesson(int index, int naming, const Language& language, Layout layout, Scene scene,
                    const Screen& screen) {
  layout.seed = hash_of("lesson", index);
  std::string words;
  if (index < naming) {
    layout.trajector = shape_names()[index % shape_names().size()];
    words = language.nouns.at(layout.trajector);
    draw_lone_shape(layout, scene);
  } else {
    const Term& term = language.terms[(index - naming) / language.lessons];
    std::vector<std::string> shapes = language.taught;
    Random(layout.seed.with("shapes")).shuffle(shapes);
    layout.trajector = shapes[0];
    layout.landmark = shapes[1];
    layout.relation =
        &find_named(language.relations, "scene", term.examples[index % term.examples.size()]);
    words = language.sentence(layout.trajector, term, layout.landmark);
    draw_layout(layout, scene);
  }
  return {.screen = screen,
          .intervals = {{.film = film_of(scene, screen),
                         .moving = moves(scene),
                         .frames = screen.frames(layout.duration),
                         .timed = true,
                         .words = words}}};
}

void teach(const Experiment& experiment, Briefing& briefing) {
  const Screen screen = briefing.screen;
  constexpr int kSightsOfEachShape = 4;
  const Language& language = language_of(experiment);
  const int naming = kSightsOfEachShape * static_cast<int>(shape_names().size());
  const Layout layout{
      .scale = std::get<double>(value_of({}, "scale", experiment.keys).value_or(1.0)),
      .duration = Milliseconds{1500},
      .light = Light::grey(experiment.background.luminance() < 0.25 ? 1 : 0)};
  briefing.lessons = {
      hash_of(experiment.fingerprint, describe(screen)),
      naming + language.lessons * static_cast<int>(language.terms.size()),
      [naming, layout, screen, kept = std::any_cast<SharedLanguage>(experiment.materials.held),
       blank = Scene{experiment.background, {}}](int index) {
        return lesson(index, naming, *kept, layout, blank, screen);
      }};
}

}  // namespace

Paradigm terms_paradigm() {
  constexpr auto number = KeyType::number;
  constexpr auto text = KeyType::text;
  constexpr auto flag = KeyType::flag;
  const std::vector<Value> shapes(shape_names().begin(), shape_names().end());
  const Keys derived{{.name = "term", .names = Key::Names::material},
                     {"x", number},
                     {"y", number},
                     {"scene", text},
                     {"moving", flag},
                     {"truth", flag},
                     {"trajector", text, {}, shapes},
                     {"landmark", text, {}, shapes},
                     {"layout", text},
                     {"sentence", text}};
  Keys required{{"reversed", flag}, {"distractors", number}, {"scale", number}};
  required.append_range(derived);
  return {.name = "spatial-terms",
          .experiments = {{"spatial-terms", yoke_terms_toml}},
          .required = required,
          .derived = derived,
          .derive = derive,
          .keeps = keeps,
          .table = OwnTable{"language", {"from"}, gather_language, read_materials},
          .teach = teach};
}

}  // namespace yoke
