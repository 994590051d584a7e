#include "model/hogan/binding.hpp"
#include "model/model.hpp"
#include "model/terms/lexicon.hpp"
#include "model/terms/sight.hpp"
#include "paradigms/experiment_file.hpp"
#include "runtime/engine/run_loop.hpp"
#include "stimuli/figures.hpp"
#include "stimuli/render.hpp"
#include "tests/check.hpp"
#include "tests/model/full_hd.hpp"
#include "tests/rig/process.hpp"

namespace yoke {
namespace {

using namespace std::string_literals;

Point at(double x, double y) { return {Degrees{x}, Degrees{y}}; }
Shape square(Point centre, double size) { return box(centre, Degrees{size}, Degrees{0.12}, {}); }

TEST_CASE("Outlines are found apart even where they touch or hold each other", "[unit]") {
  const Scene scene{Light::grey(1),
                    {square(at(0, 0), 5), square(at(1, 0), 1.5), square(at(0, 3.4), 2)}};
  std::vector<terms::Figure> figures = terms::find_figures(render(scene, kFullHd), kFullHd);
  REQUIRE(figures.size() == 3);
  std::ranges::sort(figures, {}, [](const terms::Figure& figure) { return figure.radii[0]; });
  CHECK(length(figures[0].centre - at(1, 0)).value < 0.05);
  CHECK(length(figures[1].centre - at(0, 3.4)).value < 0.05);
  CHECK(length(figures[2].centre).value < 0.05);
  CHECK(figures[2].beyond(at(4, 0)).value == Approx(1.5).margin(0.12));
}

TEST_CASE("A mover is followed across another's outline", "[unit]") {
  const Scene scene{
      Light::grey(1),
      {square({}, 4), Glide{square({}, 1), {at(-4, 0), at(4, 2)}, Seconds{80.0 / 60}}}};
  const auto sight =
      terms::see({.screen = kFullHd,
                  .intervals = {{film_of(scene, kFullHd), true, Frames{81}, false, true}}})
          .value();
  for (int i = 0; i < terms::Sight::kGlimpses; ++i) {
    CHECK(length(sight.figure_at(sight.mover.value(), i).centre - at(i - 4, i / 4.0)).value < 0.15);
  }
}

TEST_CASE("A weak signal from the noun wins the competition, but only for a shape that is there",
          "[unit]") {
  const auto wins = [](const std::vector<double>& present, double top_down) {
    Random random({});
    int count = 0;
    for (std::size_t i = 0; i < 200; ++i) {
      count += hogan::bind_noun(present, i % 5, top_down, random).assembly == i % 5 ? 1 : 0;
    }
    return count;
  };
  CHECK(wins({1, 1, 1, 1, 1}, 1) == 200);
  CHECK(wins({1, 1, 1, 1, 1}, 0) == Approx(40).margin(15));
  CHECK(wins({0, 0, 0, 0, 0, 1}, 1) == 0);
}

TEST_CASE("A term's odds are its own examples over the others', weakly weighed", "[unit]") {
  std::vector<terms::Use> uses;
  const auto add = [&](const char* lexeme, int count, int place) {
    uses.insert(uses.end(), count, {lexeme, Eigen::Vector2f::Unit(place)});
  };
  add("high", 30, 0);
  add("high", 1, 1);
  add("any", 50, 0);
  add("any", 50, 1);
  terms::Lexicon lexicon;
  lexicon.learn(uses, {.against = 0.1, .decay = 1e-5});
  CHECK(lexicon.net_input("high", Eigen::Vector2f::Unit(0)) ==
        Approx(std::log(30 / 5.0)).margin(0.02));
  CHECK(lexicon.net_input("high", Eigen::Vector2f::Unit(1)) ==
        Approx(std::log(1 / 5.0)).margin(0.02));
}

/// A small language, whose words come in another order.
Experiment small_experiment(const std::string& preset) {
  const rig::Folder folder;
  const std::string file = folder.write("small.toml", R"(sentence = "{trajector} {landmark} {term}"
lessons = 30
still.above = { examples = ["above"], counterexamples = ["below"] }
still.below = { examples = ["below"], counterexamples = ["above"] }
still.left = { examples = ["left"], counterexamples = ["right"] }
still.right = { examples = ["right"], counterexamples = ["left"] }
moving.in = { examples = ["into"], counterexamples = ["out-of"] }
moving.out = { examples = ["out-of"], counterexamples = ["into"] }
)");
  return load_experiment(
      {"spatial-terms", {"preset=" + preset, "language.from=" + file, "distractors=4"}, {}, 8});
}

std::unique_ptr<Model> model_named(
    const char* name, const std::vector<std::pair<std::string, std::string>>& changes = {}) {
  const ModelSheet& sheet = find_named(model_sheets(), "model", name);
  return sheet.make(resolve_parameters(sheet, changes));
}

double accuracy_of(Model& model) {
  const Experiment experiment = small_experiment("verify");
  FreshTrials trials(experiment, run_of(experiment, 1), {}, [] { return Seconds{}; });
  double right = 0;
  run_trials(experiment, experiment.screen, trials, *model.observer({}),
             [&](const Attempt& attempt) { right += attempt.correct.value() ? 1 : 0; });
  return right / experiment.design.trials();
}

TEST_CASE(
    "Both models learn a language from true sentences, and hogan needs its top-down attention",
    "[unit]") {
  CHECK(accuracy_of(*model_named("regier")) >= 0.95);
  CHECK(accuracy_of(*model_named("hogan")) >= 0.95);
  CHECK(accuracy_of(*model_named("hogan", {{"top_down", "0"}})) == Approx(0.5).margin(0.12));
}

TEST_CASE("hogan learns once, grades its ratings, and is slow where a term barely fits", "[unit]") {
  const Experiment experiment = small_experiment("grid");
  const auto model = model_named("hogan", {{"noise", "0"}});
  Briefing briefing = brief(experiment, experiment.screen);
  briefing.lessons.lesson = [lesson = briefing.lessons.lesson](int index) {
    Presentation shown = lesson(index);
    if (shown.intervals[0].moving) shown.intervals[0].film = nullptr;  // No picture needs a movie.
    return shown;
  };
  model->observer({})->study(briefing);
  briefing.lessons.lesson = [](int) -> Presentation { throw std::logic_error("it studied again"); };
  const auto shown = [&](double x, double y) {
    Condition cell{{"term", "above"s}, {"x", x}, {"y", y}, {"layout", "1"s}};
    complete_condition(experiment, cell, {});
    return present(experiment, make_trial(experiment, cell), experiment.screen, {});
  };
  const auto subject = [&] {
    auto observer = model->observer({});
    observer->study(briefing);
    return observer;
  };
  const auto [direct, explanation] = subject()->explain(shown(0, 2));
  const Response oblique = subject()->respond(shown(2, 1));
  CHECK(std::stod(direct.answer.value()) > std::stod(oblique.answer.value()) + 1);
  CHECK(std::stod(oblique.answer.value()) >
        std::stod(subject()->respond(shown(0, -2)).answer.value()) + 1);
  CHECK(direct.model_time.value() < oblique.model_time.value());
  CHECK(direct.answer == subject()->respond(shown(0, 2)).answer);
  CHECK(explanation.images.at(0).caption == Mentions{"path of attention"});

  Presentation odd = shown(0, 2);
  odd.intervals[0].words = "circle square beyond";
  CHECK(refusal([&] { subject()->respond(odd); }) == Mentions{"has not learned the words"});
  CHECK(refusal([&] { model->observer({})->study({}); }) == Mentions{"judges sentences"});
}

TEST_CASE("A table of terms and cells gives ratings, even from one trial of each", "[commands]") {
  const rig::Folder folder;
  folder.must({"simulate", "spatial-terms", "--model", "regier", "--set", "language.lessons=8",
               "--conditions", folder.write("cells.csv", "term,x,y\nabove,0,2\nabove,0,-2\n")});
  folder.must({"compare", "spatial-terms", "--table", "table.csv"});
  const auto rating = [&](int y) {
    return folder
        .rows(fmt::format("SELECT response FROM responses WHERE condition ->> 'y' = {}", y))
        .at(0);
  };
  CHECK(std::stod(rating(2)) > std::stod(rating(-2)) + 3);
  CHECK(folder.read("table.csv") ==
        Mentions{fmt::format(R"(""x"":0,""y"":2}}",{},,,1,model)", rating(2))});
}

}  // namespace
}  // namespace yoke
