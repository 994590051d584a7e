#include "model/model.hpp"
#include "paradigms/experiment_file.hpp"
#include "runtime/engine/run_loop.hpp"
#include "tests/check.hpp"
#include "tests/rig/estimates.hpp"

namespace yoke {
namespace {

using Changes = std::vector<std::pair<std::string, std::string>>;

bool judges_sentences(const ModelSheet& sheet) {
  return sheet.name == "hogan" || sheet.name == "regier";
}

bool judges_scenes(const ModelSheet& sheet) {
  return sheet.name == "petacat" || sheet.name == "streetscenes";
}

/// A model of pixels runs `crowding`, one of vertices `views`, and one of words `spatial-terms`.
std::vector<Attempt> run_model(const std::string& name, std::vector<std::string> sets,
                               const Changes& changes = {}, int seed = 1) {
  const ModelSheet& sheet = find_named(model_sheets(), "model", name);
  if (judges_sentences(sheet)) {
    sets.insert(sets.begin(),
                {"preset=verify", "language.lessons=2", "moving=false", "design.repeats=3"});
  } else if (!sheet.reads_landmarks) {
    sets.insert(sets.begin(), {"practice.repeats=0", "x_deg=10", "y_deg=0", "design.repeats=200"});
  }
  const Experiment experiment = load_experiment({judges_sentences(sheet) ? "spatial-terms"
                                                 : sheet.reads_landmarks ? "views"
                                                                         : "crowding",
                                                 sets});
  Run run = run_of(experiment, 1);
  run.landmarks = sheet.reads_landmarks;
  const auto model = sheet.make(
      resolve_parameters(sheet, judges_sentences(sheet) ? Changes{{"noise", "2"}} : changes));
  FreshTrials source(experiment, run, {}, [] { return Seconds{}; });
  std::vector<Attempt> attempts;
  run_trials(experiment, experiment.screen, source, *model->observer(hash_of(seed)),
             [&](Attempt attempt) {
               if (attempt.expected) attempts.push_back(std::move(attempt));
             });
  return attempts;
}

double accuracy(const std::vector<Attempt>& attempts) {
  return static_cast<double>(std::ranges::count(attempts, true, &Attempt::correct)) /
         static_cast<double>(attempts.size());
}

/// Settings that leave nothing on the screen to answer by: distractors that are the target or
/// training on another object, and letters that are left out or white on white.
std::vector<std::vector<std::string>> uninformative(const ModelSheet& sheet) {
  if (judges_sentences(sheet)) return {{"event.picture.show.scene=inside"}};
  if (sheet.reads_landmarks) {
    return {{"similarity=1"},
            {"similarity=1", "preset=2afc"},
            {"event.first_view.show.object=another", "event.second_view.show.object=another"}};
  }
  return {{"axis=none", "event.letters.show=[]"},
          {"event.letters.show={kind='letter',letter='$target',size_deg=1,luminance=1}"}};
}

TEST_CASE("Every model is seeded, checks its parameters, and knows nothing it cannot see",
          "[unit]") {
  for (const ModelSheet& sheet : model_sheets()) {
    INFO(sheet.name);
    CHECK(refusal([&] { resolve_parameters(sheet, {{"nonesuch", "1"}}); }) ==
          Mentions{"unknown parameter"});
    for (const Parameter& parameter : sheet.parameters) {
      CHECK(refusal([&] { resolve_parameters(sheet, {{parameter.name, "nan"}}); }) ==
            Mentions{parameter.name});
    }
    // These read no letters; model/situations_test.cpp asks the rest of them.
    if (judges_scenes(sheet)) {
      CHECK(refusal([&] { run_model(sheet.name, {}); }) == Mentions{"[situation]"});
      continue;
    }
    const std::string usual = judges_sentences(sheet) ? "distractors=0"
                              : sheet.reads_landmarks ? "form=wire"
                                                      : "spacing_deg=1.5";
    const auto same = [&](int seed) {
      return std::ranges::equal(run_model(sheet.name, {usual}),
                                run_model(sheet.name, {usual}, {}, seed), {}, &Attempt::response,
                                &Attempt::response);
    };
    CHECK(same(1));
    CHECK_FALSE(same(2));
    for (const std::vector<std::string>& sets : uninformative(sheet)) {
      CHECK(accuracy(run_model(sheet.name, sets)) ==
            Approx(sheet.reads_landmarks || judges_sentences(sheet) ? 0.5 : 1.0 / 9).margin(0.07));
    }
  }
}

TEST_CASE("poder reads a lone letter of any size, dark or light, anywhere", "[unit]") {
  const auto sets = GENERATE(
      std::vector<std::string>{"size_deg=0.5"}, std::vector<std::string>{"size_deg=4"},
      std::vector<std::string>{"x_deg=0", "size_deg=0.5"},
      std::vector<std::string>{"x_deg=-12", "y_deg=12", "size_deg=1"},
      std::vector<std::string>{
          "event.letters.show={kind='letter',letter='$target',size_deg=1,x_deg=5,luminance=1}",
          "background=0.5"});
  CHECK(accuracy(run_model("poder", rig::operator+(sets, {"axis=none", "spacing_deg=1"}))) >= 0.95);
}

TEST_CASE("poder's crowding comes from pooling flankers inside its window", "[unit]") {
  const std::vector<Attempt> crowded = run_model("poder", {"spacing_deg=1.2"});
  CHECK(accuracy(crowded) < 0.5);
  const auto named_a_flanker = std::ranges::count_if(crowded, [](const Attempt& attempt) {
    return to_text(condition_from_json(attempt.condition).at("flankers"))
        .contains(*attempt.response);
  });
  CHECK(named_a_flanker > 0.4 * (1 - accuracy(crowded)) * 200);  // Guessing would give a quarter.

  CHECK(accuracy(run_model("poder", {"spacing_deg=1.2"}, {{"window", "0.03"}})) > 0.95);
  CHECK(accuracy(run_model("poder", {"spacing_deg=6", "size_deg=1"})) > 0.95);
  CHECK(accuracy(run_model("poder", {"spacing_deg=6", "size_deg=1"}, {{"attention", "0"}})) < 0.5);
}

TEST_CASE("poder's critical spacing follows its window, and not size or the rig", "[commands]") {
  constexpr int kRepeats = 150;
  const auto even = [](double x, double y, const rig::Words& options) {
    using rig::operator+;
    return rig::critical_spacing(x, y, kRepeats,
                                 options + rig::Words{"--param", "growth=1", "--param", "lower=1"})
        .value;
  };
  const double usual = even(10, 0, rig::screen_of(30));
  CHECK(even(0, -5, {}) == Approx(usual / 2).epsilon(0.12));
  CHECK(even(10, 0, {"--set", "size_deg=0.7"}) == Approx(usual).epsilon(0.2));
  CHECK(even(10, 0, rig::screen_of(60)) == Approx(usual).epsilon(0.1));
}

}  // namespace
}  // namespace yoke
