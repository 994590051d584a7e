// The effects in Põder (2020), each with its mechanism on and off.
#include <algorithm>
#include <sstream>

#include "model/model.hpp"
#include "paradigms/experiment_file.hpp"
#include "runtime/engine/run_loop.hpp"
#include "tests/check.hpp"
#include "tests/rig/process.hpp"

namespace yoke {
namespace {

using Changes = std::vector<std::pair<std::string, std::string>>;
using Attempts = std::vector<Attempt>;

/// `cell` is a condition, as key=value pairs with spaces between; "+" is a space in a value.
Attempts run(const std::string& name, const std::string& cell, int trials,
             const Changes& changes = {}) {
  const rig::Folder folder;
  std::string header;
  std::string row;
  std::istringstream pairs(cell);
  for (std::string pair; pairs >> pair;) {
    header += pair.substr(0, pair.find('=')) + ',';
    row += pair.substr(pair.find('=') + 1) + ',';
  }
  std::ranges::replace(row, '+', ' ');
  ExperimentRequest request{name};
  request.conditions = folder.write("cell.csv", fmt::format("{}note\n{}\n", header, row));
  request.repeats = trials;
  const Experiment experiment = load_experiment(request);
  const ModelSheet& sheet = find_named(model_sheets(), "model", "poder");
  const auto model = sheet.make(resolve_parameters(sheet, changes));
  FreshTrials source(experiment, run_of(experiment, 1), {});
  Attempts attempts;
  run_trials(experiment, experiment.screen, source, *model->observer({}),
             [&](Attempt attempt) { attempts.push_back(std::move(attempt)); });
  return attempts;
}

double mean(const Attempts& attempts, const std::function<double(const Attempt&)>& value) {
  double sum = 0;
  for (const Attempt& attempt : attempts) sum += value(attempt);
  return sum / static_cast<double>(attempts.size());
}

double right(const std::string& name, const std::string& cell, int trials,
             const Changes& changes = {}) {
  return mean(run(name, cell, trials, changes), [](const Attempt& a) { return a.correct == true; });
}

Changes off(const std::string& parameter) { return {{parameter, "0"}}; }

TEST_CASE("poder finds each item in the picture, nested, striped or in two halves", "[unit]") {
  const auto [name, cell, items] =
      GENERATE(std::tuple{"crowding-number", "flankers=120", 121},
               std::tuple{"crowding-contour", "layout=smooth", 9},
               std::tuple{"crowding-features", "items=7", 7},
               std::tuple{"crowding-vernier", "pattern=checks-21 offset_arcsec=2000", 22},
               std::tuple{"crowding-vernier", "pattern=short-lines-16", 17},
               std::tuple{"crowding-ring", "gap_deg=5 x_deg=4", 5});
  for (const Attempt& attempt : run(name, cell, 5)) {
    CHECK(attempt.detail == Mentions{fmt::format("\"items\":{},", items)});
  }
}

TEST_CASE("Many flankers of one colour crowd a singleton less than a few, by saliency", "[unit]") {
  CHECK(right("crowding-number", "flankers=8", 200) < 0.75);
  CHECK(right("crowding-number", "flankers=120", 60) > 0.85);
  CHECK(right("crowding-number", "flankers=120 singleton=false", 60) < 0.75);
  CHECK(right("crowding-number", "flankers=120", 60, off("saliency")) < 0.75);
  CHECK(right("crowding-number", "flankers=120", 60, off("by_colour")) < 0.75);
}

TEST_CASE("A smooth ring crowds less than a sun, because a sun points at the target", "[unit]") {
  const auto gain = [](const Changes& changes) {
    return right("crowding-contour", "layout=smooth tilt_deg=15", 400, changes) -
           right("crowding-contour", "layout=sun tilt_deg=15", 400, changes);
  };
  CHECK(gain({}) > 0.12);
  CHECK(gain(off("pointing")) == Approx(0).margin(0.08));
}

TEST_CASE("Seven squares crowd a vernier less than one, or than alternating shapes", "[unit]") {
  const auto seen = [](const std::string& pattern, const Changes& changes = {}) {
    return right("crowding-vernier", "offset_arcsec=800 pattern=" + pattern, 300, changes);
  };
  const double seven = seen("squares-7");
  CHECK(seven > seen("square") + 0.08);
  CHECK(seven > seen("alternating-7") + 0.08);
  CHECK(seen("squares-7", off("saliency")) < seen("square", off("saliency")) + 0.03);
}

TEST_CASE("A wrong feature comes from a flanker, and each feature is drawn apart", "[unit]") {
  const auto share = [](const Attempts& attempts, const std::string& part) {
    return mean(attempts, [&](const Attempt& a) { return a.response->contains(part); });
  };
  const auto among = [](const std::string& flanker) {
    return run("crowding-features",
               fmt::format("items=3 target=red-fine-vertical flankers={0}+{0}", flanker), 300);
  };
  const Attempts twin = among("red-fine-vertical");
  const Attempts by_all = among("green-coarse-horizontal");
  for (const char* wrong : {"green", "coarse", "horizontal"}) {
    CHECK(share(twin, wrong) < 0.01);
    CHECK(share(by_all, wrong) > 0.04);
  }
  CHECK(share(by_all, "green-fine") > 0.07);
  CHECK(share(by_all, "red-coarse") > 0.07);
}

TEST_CASE("poder sets the dial to a lone C's gap, between the examples too", "[unit]") {
  for (const Attempt& attempt : run("crowding-ring", "gap_deg=0", 40, {{"noise", "0.001"}})) {
    const double error = std::stod(*attempt.response) - std::stod(*attempt.expected);
    CHECK(std::remainder(error, 360) == Approx(0).margin(10));
  }
  CHECK(right("crowding-ring", "gap_deg=0.625", 100) < 0.8);
}

TEST_CASE("Position is lost when the position units' fields are all alike", "[unit]") {
  CHECK(right("crowding-vernier", "pattern=none", 100) > 0.95);
  CHECK(right("crowding-vernier", "pattern=none", 100, {{"position_x", "10"}}) < 0.65);
}

TEST_CASE("The window is long towards fixation, and largest above it", "[unit]") {
  const auto read = [](const std::string& cell, const Changes& changes = {}) {
    return right("crowding", "spacing_deg=1.8 " + cell, 200, changes);
  };
  const double radial = read("x_deg=10");
  CHECK(read("x_deg=10 axis=tangential") > radial + 0.2);
  CHECK(read("x_deg=10 axis=tangential", {{"elongation", "1"}}) == Approx(radial).margin(0.12));
  CHECK(read("x_deg=7") > read("x_deg=0 y_deg=7") + 0.2);
}

TEST_CASE("A cued colour is found on a uniform background only", "[unit]") {
  const auto found = [](const std::string& background, const Changes& changes = {}) {
    return right(
        "search",
        "exposure=brief set_size=81 spacing_deg=0.42 size_deg=0.3 feature=popout-" + background, 80,
        changes);
  };
  CHECK(found("uniform") > 0.9);
  CHECK(found("mixed") < 0.75);
  CHECK(found("uniform", off("saliency")) < 0.75);
}

TEST_CASE("Search is flat for a feature, and steeper for a conjunction and then a T", "[unit]") {
  const auto slope = [](const std::string& feature, const Changes& changes = {}) {
    const auto time = [&](int size) {
      return mean(run("search", fmt::format("present=true feature={} set_size={}", feature, size),
                      80, changes),
                  [](const Attempt& a) { return a.model_time.value(); });
    };
    return (time(18) - time(6)) / 12;
  };
  // A search that stops at the target looks at half the candidates: all the Ts, or half the bars.
  CHECK(slope("colour") == Approx(0).margin(0.02));
  CHECK(slope("conjunction") == Approx(0.25).margin(0.1));
  CHECK(slope("configuration") == Approx(0.5).margin(0.15));
  CHECK(slope("configuration", off("capacity")) == Approx(0).margin(0.02));
  CHECK_FALSE(run("search", "set_size=3", 1, off("timing")).front().model_time);
}

TEST_CASE("In a flash, more Ts strain the capacity and more colours do not", "[unit]") {
  const std::string flash = "exposure=brief spacing_deg=2.7 set_size=12 feature=";
  CHECK(right("search", flash + "colour", 100) > 0.95);
  CHECK(right("search", flash + "configuration", 100) < 0.85);
  CHECK(right("search", flash + "configuration", 100, off("capacity")) > 0.9);
}

TEST_CASE("The report shows poder's saliency map and window", "[commands]") {
  const rig::Folder folder;
  folder.must({"simulate", "crowding-number", "--model", "poder", "--repeats", "1"});
  folder.must({"compare", "crowding-number", "--report", "report.html"});
  CHECK(folder.read("report.html") == Mentions{"Saliency after lateral inhibition"});
  CHECK(folder.read("report.html") == Mentions{"The attention window"});
}

}  // namespace
}  // namespace yoke
