#include <boost/algorithm/string/replace.hpp>
#include <set>

#include "paradigms/experiment_file.hpp"
#include "paradigms/schedule.hpp"
#include "paradigms/showable.hpp"
#include "paradigms/terms/shapes.hpp"
#include "stimuli/render.hpp"
#include "stimuli/strokes.hpp"
#include "tests/check.hpp"
#include "tests/rig/lab.hpp"

namespace yoke {
namespace {

using namespace std::string_literals;

Trial trial_of(const Experiment& experiment, Condition cell, int seed = 1) {
  complete_condition(experiment, cell, hash_of(seed));
  return make_trial(experiment, cell);
}

TEST_CASE("Shapes stop where their outlines meet", "[unit]") {
  const Outline square = shape_outline("square", Degrees{std::sqrt(2)});
  const auto stop = [&](const char* shape, double direction) {
    return touching_distance(shape_outline(shape, Degrees{1}), square, Degrees{direction}).value;
  };
  CHECK(stop("circle", 0) == Approx(2));
  CHECK(stop("circle", 45) == Approx(1 + std::sqrt(2)).margin(0.005));
  CHECK(stop("triangle", 90) == Approx(1.5));  // On its base.
  CHECK(stop("triangle", 270) == Approx(2));   // By its apex.
}

TEST_CASE("A glide follows its path, and rests at the end", "[unit]") {
  const Shape shape = line({}, {Degrees{1}, {}}, Degrees{0.2}, {});
  const Glide glide{shape, {{}, {Degrees{2}, {}}, {Degrees{2}, Degrees{4}}}, Seconds{2}};
  const auto moved = [&](double time) {
    return shape_at(glide, Seconds{time}).outlines[0][0] - shape.outlines[0][0];
  };
  CHECK(length(moved(0.5) - Point{Degrees{1}, {}}).value == Approx(0).margin(1e-9));
  CHECK(length(moved(1.5) - Point{Degrees{2}, Degrees{2}}).value == Approx(0).margin(1e-9));
  CHECK(moved(9) == moved(2));
}

TEST_CASE("The grid has Logan and Sadler's cells, each with its published mean", "[unit]") {
  const Experiment experiment = load_experiment({"spatial-terms"});
  std::map<Condition, double> published;
  for (const PublishedFigure& figure : experiment.analysis.published) {
    published[figure.at] = figure.value;
  }
  CHECK(experiment.design.cells.size() == 192);
  CHECK(std::ranges::all_of(experiment.design.cells,
                            [&](const auto& cell) { return published.contains(cell); }));
  CHECK(published.at({{"term", "above"s}, {"x", -1.0}, {"y", 3.0}}) == 8.1);
  CHECK(published.at({{"term", "right"s}, {"x", 3.0}, {"y", 0.0}}) == 8.71);
  CHECK(refusal([] {
          load_experiment({"spatial-terms",
                           {"published=[{source='a',citation='b',maps=[{measure='rating',columns={"
                            "x=[1,2]},rows={y=[1]},values=[1]}]}]"}});
        }) == Mentions{"give 1 rows of 2"});
}

TEST_CASE("One picture makes two sentences true and their reversals false", "[unit]") {
  const Experiment experiment = load_experiment({"spatial-terms", {"preset=verify"}});
  std::map<std::string, std::string> truths;
  std::set<Hash> pictures;
  for (const char* term : {"above", "below"}) {
    for (const bool reversed : {false, true}) {
      const Trial trial = trial_of(experiment, {{"term", std::string(term)},
                                                {"y", 2.0},
                                                {"reversed", reversed},
                                                {"trajector", "circle"s},
                                                {"landmark", "square"s}});
      truths[present(experiment, trial, experiment.screen, {}).intervals[0].words] =
          trial.expected.value();
      pictures.insert(picture_hash(render(trial.main_scene(), experiment.screen)));
    }
  }
  CHECK(pictures.size() == 1);
  CHECK(truths == std::map<std::string, std::string>{{"circle above square", "true"},
                                                     {"square below circle", "true"},
                                                     {"square above circle", "false"},
                                                     {"circle below square", "false"}});
}

TEST_CASE("Lessons on terms leave out the shapes that trials use", "[unit]") {
  const Experiment experiment =
      load_experiment({"spatial-terms", {"preset=verify", "language.lessons=3"}});
  const Lessons lessons = brief(experiment, experiment.screen).lessons;
  std::string taught;
  for (int i = 0; i < lessons.count; ++i) {
    const std::string words = lessons.lesson(i).intervals[0].words;
    if (words.contains(' ')) taught += words + '\n';
  }
  CHECK(taught == Mentions{"goes through"});
  for (int seed = 0; seed < 20; ++seed) {
    const Condition condition = trial_of(experiment, {}, seed).condition;
    CHECK(!taught.contains(to_text(condition.at("trajector"))));
    CHECK(!taught.contains(to_text(condition.at("landmark"))));
  }
}

TEST_CASE("Every scene of both languages fits the screen, with the most distractors", "[unit]") {
  for (const char* language : {"language.from=english", "language.from=japanese"}) {
    const Experiment e =
        load_experiment({"spatial-terms", {"preset=verify", language, "distractors=6"}});
    for (int seed = 0; seed < 150; ++seed) {
      const Trial trial = trial_of(e, {}, seed);
      REQUIRE(viewing_range(trial.main_scene(), e.screen).allows(e.screen));
      REQUIRE(trial.main_scene().elements.size() == 8);
    }
  }
}

TEST_CASE("A mistake in a language is named with its file and line", "[unit]") {
  const std::string language = R"(sentence = "{trajector} {term} {landmark}"
nouns = { circle = "Kreis" }
scenes.high = { places = [{ direction_deg = 90, min_gap_deg = 4 }] }
[still.auf]
examples = ["on-top"]
counterexamples = ["high"]
says = "auf"
)";
  const rig::Folder folder;
  const auto load = [&](const std::string& text) {
    return load_experiment(
        {"spatial-terms", {"preset=verify", "language.from=" + folder.write("de.toml", text)}});
  };
  const Experiment stored = stored_experiment(load(language).resolved);
  CHECK(stored.design.cells.size() == 4);
  CHECK(trial_of(stored, {{"trajector", "circle"s}, {"landmark", "star"s}})
            .condition.at("sentence") == Value{"Kreis auf star"s});
  for (const auto& [right, wrong, message] :
       {std::tuple{"on-top", "on-tip",
                   "de.toml:5: unknown still scene 'on-tip'; did you mean 'on-top'"},
        {"on-top", "into", "de.toml:5: unknown still scene 'into'"},
        {"[\"high\"]", "[\"on-top\"]", "on-top is an example too"},
        {" {landmark}", "", "de.toml:1: sentence is"},
        {"sentence", "# sentence", "de.toml: sentence is missing"},
        {"Kreis", "square", "give one word, which no other shape has"},
        {"= 4", "= 40", "de.toml:3: min_gap_deg is 40"},
        {"\"auf\"", "\"am Kreis\"", "de.toml:7: says is am Kreis; 'Kreis' names a shape"}}) {
    CHECK(refusal([&] { load(boost::replace_first_copy(language, right, wrong)); }) ==
          Mentions{message});
  }
}

TEST_CASE("Conditions that cannot be shown are refused", "[unit]") {
  const Experiment experiment = load_experiment({"spatial-terms"});
  const auto problem = [&](const Condition& cell) {
    return refusal([&] { trial_of(experiment, cell); });
  };
  CHECK(problem({{"term", "through"s}, {"x", 1.0}}) == Mentions{"no still term through"});
  CHECK(problem({{"x", 0.2}}) == Mentions{"would overlap"});
  CHECK(problem({{"term", "in"s}, {"reversed", true}}) == Mentions{"only a cell of the grid"});
  CHECK(problem({{"x", 1.0}, {"landmark", "circle"s}}) == Mentions{"the same shape"});
  CHECK(problem({{"y", 2.0}, {"scene", "below"s}}) == Mentions{"places the shapes itself"});
}

TEST_CASE("Answers are not marked against a truth that the language does not give", "[unit]") {
  const Experiment verify = load_experiment({"spatial-terms", {"preset=verify"}});
  Condition cell{{"term", "off"s}, {"scene", "far"s}};
  CHECK(refusal([&] { trial_of(verify, cell); }) == Mentions{"does not say whether the term off"});
  CHECK_FALSE(trial_of(load_experiment({"spatial-terms", {"preset=rate"}}), cell).expected);
  cell["truth"] = true;
  CHECK(trial_of(verify, cell).expected == "true");
}

TEST_CASE("A robot judges a picture and a movie, and a yoked model gets their words", "[window]") {
  rig::Lab lab({.hz = 30});
  rig::Process& program = lab.run(
      "spatial-terms",
      {"--set", "preset=verify", "--set", "event.sentence.ms=100", "--set", "movie_ms=400", "--set",
       "language.lessons=15", "--set", "design.repeat_invalid=false", "--conditions",
       lab.folder.write("c.csv", "term,moving,scene\nabove,false,below\nin,true,into\n")});
  while (lab.next_trial()) {
    std::this_thread::sleep_for(Milliseconds{200});
    lab.robot.tap('j');
  }
  CHECK(program.wait().status == 0);
  lab.folder.must({"simulate", "spatial-terms", "--model", "hogan", "--yoked", "R1"});
  CHECK(lab.folder.rows(
            "SELECT expected, human_response, model_response FROM side_by_side ORDER BY 1") ==
        rig::Words{"false|true|false", "true|true|true"});
}

}  // namespace
}  // namespace yoke
