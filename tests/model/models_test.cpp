#include "model/model.hpp"
#include "paradigms/experiment_file.hpp"
#include "runtime/engine/run_loop.hpp"
#include "tests/check.hpp"
#include "tests/rig/estimates.hpp"

namespace yoke {
namespace {

using Changes = std::vector<std::pair<std::string, std::string>>;

std::vector<Attempt> run_model(const std::string& name, std::vector<std::string> sets,
                               const Changes& changes = {}, int seed = 1) {
  sets.insert(sets.begin(), {"practice.repeats=0", "x_deg=10", "y_deg=0", "design.repeats=200"});
  const Experiment experiment = load_experiment({"crowding", sets});
  const ModelSheet& sheet = find_named(model_sheets(), "model", name);
  const auto model = sheet.make(resolve_parameters(sheet, changes));
  FreshTrials source(experiment, run_of(experiment, 1), {}, [] { return Seconds{}; });
  std::vector<Attempt> attempts;
  run_trials(experiment, experiment.screen, source, *model->observer(hash_of(seed)),
             [&](Attempt attempt) { attempts.push_back(std::move(attempt)); });
  return attempts;
}

double accuracy(const std::vector<Attempt>& attempts) {
  return static_cast<double>(std::ranges::count(attempts, true, &Attempt::correct)) /
         static_cast<double>(attempts.size());
}

TEST_CASE("Every model is seeded, checks its parameters, and knows nothing it cannot see",
          "[unit]") {
  for (const ModelSheet& sheet : model_sheets()) {
    INFO(sheet.name);
    const auto same = [&](int seed) {
      return std::ranges::equal(run_model(sheet.name, {"spacing_deg=1.5"}),
                                run_model(sheet.name, {"spacing_deg=1.5"}, {}, seed), {},
                                &Attempt::response, &Attempt::response);
    };
    CHECK(same(1));
    CHECK_FALSE(same(2));
    // The same trials with the letters left out, or white on white, leave it at chance.
    CHECK(accuracy(run_model(sheet.name, {"axis=none", "event.letters.show=[]"})) ==
          Approx(1.0 / 9).margin(0.07));
    CHECK(accuracy(run_model(
              sheet.name,
              {"event.letters.show={kind='letter',letter='$target',size_deg=1,luminance=1}"})) ==
          Approx(1.0 / 9).margin(0.07));
    CHECK(refusal([&] { resolve_parameters(sheet, {{"nonesuch", "1"}}); }) ==
          Mentions{"unknown parameter"});
    for (const Parameter& parameter : sheet.parameters) {
      CHECK(refusal([&] { resolve_parameters(sheet, {{parameter.name, "nan"}}); }) ==
            Mentions{parameter.name});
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
  const std::vector<Attempt> crowded = run_model("poder", {"spacing_deg=1.5"});
  CHECK(accuracy(crowded) < 0.55);
  const auto named_a_flanker = std::ranges::count_if(crowded, [](const Attempt& attempt) {
    return to_text(condition_from_json(attempt.condition).at("flankers")).find(*attempt.response) !=
           std::string::npos;
  });
  CHECK(named_a_flanker > 0.6 * (1 - accuracy(crowded)) * 200);  // Guessing would give a quarter.

  CHECK(accuracy(run_model("poder", {"spacing_deg=1.5"}, {{"window", "0.05"}})) > 0.95);
  CHECK(accuracy(run_model("poder", {"spacing_deg=6", "size_deg=1"})) > 0.95);
  CHECK(accuracy(run_model("poder", {"spacing_deg=6", "size_deg=1"}, {{"window", "10"}})) < 0.5);
}

TEST_CASE("poder's critical spacing follows eccentricity, not size, direction or the rig",
          "[commands]") {
  constexpr int kRepeats = 150;
  const double usual = rig::critical_spacing(10, 0, kRepeats, rig::screen_of(30)).value;
  CHECK(rig::critical_spacing(0, -5, kRepeats).value == Approx(usual / 2).epsilon(0.1));
  CHECK(rig::critical_spacing(7.071, 7.071, kRepeats).value == Approx(usual).epsilon(0.1));
  CHECK(rig::critical_spacing(10, 0, kRepeats, {"--set", "size_deg=0.7"}).value ==
        Approx(usual).epsilon(0.1));
  CHECK(rig::critical_spacing(10, 0, kRepeats, rig::screen_of(60)).value ==
        Approx(usual).epsilon(0.1));
}

}  // namespace
}  // namespace yoke
