// Psychometric fits: beside psignifit's own test cases, and against simulated observers.
#include <algorithm>
#include <fstream>
#include <map>
#include <nlohmann/json.hpp>

#include "stimuli/error.hpp"
#include "tests/results/simulated_observer.hpp"
#include "tests/validate/checks.hpp"

namespace yoke::rig {
namespace {

using nlohmann::json;

std::ifstream opened(const std::filesystem::path& path) {
  std::ifstream file(path);
  if (!file) throw BadInput("cannot read {}", path.string());
  return file;
}

/// As the case's options ask: each trial joins the first earlier one within `tolerance` of it.
std::vector<LevelCount> pooled(const std::vector<LevelCount>& rows, double tolerance) {
  std::vector<double> firsts;
  std::vector<LevelCount> blocks;
  for (const LevelCount& row : rows) {
    const auto near = [&](double first) { return std::abs(first - row.level) <= tolerance; };
    const std::size_t i = std::ranges::find_if(firsts, near) - firsts.begin();
    if (i == firsts.size()) {
      firsts.push_back(row.level);
      blocks.emplace_back();
    }
    blocks[i].correct += row.correct;
    blocks[i].trials += row.trials;
    blocks[i].level += (row.level - blocks[i].level) * row.trials / blocks[i].trials;
  }
  return blocks;
}

Psychometric fit_case(const std::filesystem::path& cases, const std::string& name, bool pool) {
  const std::map<std::string, std::string> our_names{{"Weibull", "weibull"},
                                                     {"logn", "log-normal"},
                                                     {"norm", "normal"},
                                                     {"rgumbel", "reversed-gumbel"},
                                                     {"tdist", "cauchy"}};
  const json options = json::parse(opened(cases / (name + "_opt.json")));
  const std::string sigmoid = options.at("sigmoidName");
  const std::string task = options.at("expType");
  const PsychometricForm form{
      .sigmoid = &sigmoid_named(our_names.contains(sigmoid) ? our_names.at(sigmoid) : sigmoid),
      .guess = task == "2AFC"    ? GuessRate::chance
               : task == "YesNo" ? GuessRate::free
                                 : GuessRate::lapse};
  std::ifstream data = opened(cases / (name + "_data.csv"));
  std::vector<LevelCount> rows;
  char comma = 0;
  for (LevelCount row; data >> row.level >> comma >> row.correct >> comma >> row.trials;) {
    rows.push_back(row);
  }
  if (pool) rows = pooled(rows, options.at("poolxTol"));
  return std::get<Psychometric>(fit_psychometric(tallied(rows), form, 0.5));
}

void match_psignifit(const std::filesystem::path& folder, Checks& checks) {
  const json expected = json::parse(opened(folder / "expected.json"));
  std::map<std::string, double> worst;
  for (const auto& [name, theirs] : expected.items()) {
    const Psychometric ours = fit_case(folder / "cases", name, true);
    const auto gap = [&](const std::string& what, double size) {
      worst[what] = std::max(worst[what], std::abs(size));
    };
    const auto end = [&](int parameter, int side) -> double {
      return theirs.at("conf_Intervals").at(parameter).at(side).at(0);
    };
    // For a sigmoid of log level, their thresholds and widths are natural logs.
    const Scale scale = ours.form.scale();
    const double unit = scale.log ? std::numbers::ln10 : 1;
    const double width = theirs.at("Fit").at(1).get<double>() / unit;
    const auto off = [&](double level, double their_level) {
      return 100 * (scale.ease(level) - their_level / unit) / width;
    };
    gap("threshold", off(ours.threshold.value, theirs.at("Fit").at(0)));
    gap("own bins",
        off(fit_case(folder / "cases", name, false).threshold.value, theirs.at("Fit").at(0)));
    gap("ends", off(ours.threshold.low, end(0, 0)));
    gap("ends", off(ours.threshold.high, end(0, 1)));
    gap("width", 100 * (ours.width.value / width - 1));
    for (const auto& [parameter, e] :
         {std::pair{1, ours.width.mapped([&](double x) { return x * unit; })},
          {2, ours.lapse},
          {4, ours.overdispersion}}) {
      const std::string what = parameter == 1   ? "width ends"
                               : parameter == 2 ? "lapse ends"
                                                : "eta ends";
      const double length = end(parameter, 1) - end(parameter, 0);
      gap(what, 100 * (e.low - end(parameter, 0)) / length);
      gap(what, 100 * (e.high - end(parameter, 1)) / length);
    }
    gap("deviance", ours.deviance - theirs.at("deviance").get<double>());
  }
  checks.within("psignifit's cases", static_cast<double>(expected.size()), 23, 23);
  checks.within("threshold, worst gap (% of the width)", worst["threshold"], 0, 2);
  checks.within("its interval's ends, worst gap (% of the width)", worst["ends"], 0, 5);
  checks.within("width, worst gap (%)", worst["width"], 0, 5);
  checks.within("its interval's ends, worst gap (% of the interval)", worst["width ends"], 0, 5);
  checks.within("deviance, worst gap", worst["deviance"], 0, 0.1);
  fmt::print(
      "      worst gaps at the ends, in % of the interval: lapse {:.1f}, overdispersion {:.1f}\n",
      worst["lapse ends"], worst["eta ends"]);
  fmt::print(
      "      worst gap in threshold with Yoke's bins, not the cases' pooling: {:.1f}% of the "
      "width\n",
      worst["own bins"]);
}

/// `unsteady` observers each draw an overdispersion from the fit's prior; the others have none.
/// Returns the percentage of thresholds covered.
double coverage(Study study, bool unsteady) {
  constexpr int kSets = 2000;
  Random random(hash_of(study.name));
  double fitted = 0;
  double thresholds = 0;
  double widths = 0;
  double tested = 0;
  double rejected = 0;
  double bias = 0;
  for (int set = 0; set < kSets; ++set) {
    if (unsteady) study.overdispersion = 1 - std::pow(1 - random.uniform(), 0.1);
    const Psychometric truth = study.draw_observer(random);
    const auto result = fit_psychometric(study.run(truth, random), study.form, study.chance);
    const auto* fit = std::get_if<Psychometric>(&result);
    if (fit == nullptr) continue;
    ++fitted;
    thresholds += covers(fit->threshold, truth.threshold.value) ? 1 : 0;
    widths += covers(fit->width, truth.width.value) ? 1 : 0;
    tested += fit->fit_p ? 1 : 0;
    rejected += fit->fit_p.value_or(1) < 0.05 ? 1 : 0;
    const Scale scale = study.form.scale();
    bias +=
        (scale.ease(fit->threshold.value) - scale.ease(truth.threshold.value)) / truth.width.value;
  }
  fmt::print(
      "      {}, {}, {} fit: {} of {} fitted; thresholds covered {:.1f}%; bias {:.3f} widths; "
      "widths covered {:.1f}%; fit_p under 0.05 in {:.1f}% of {}\n",
      study.name, unsteady ? "unsteady" : "steady",
      study.form.overdispersed ? "default" : "binomial", fitted, kSets, 100 * thresholds / fitted,
      bias / fitted, 100 * widths / fitted, 100 * rejected / tested, tested);
  return 100 * thresholds / fitted;
}

}  // namespace

void check_psychometric(const Folders& folders, Checks& checks) {
  match_psignifit(folders.data / "ref-psignifit", checks);
  // Each fit is held to the target on the observers that it assumes. The default fit's figure for
  // steady observers is printed beside them.
  for (Study study : typical_studies()) {
    const double steady = coverage(study, false);
    if (study.method == Study::Method::quest) {
      checks.within("thresholds covered (%)", steady, 93, 97);
      continue;
    }
    if (study.method == Study::Method::constant) {
      checks.within("thresholds covered (%)", coverage(study, true), 93, 97);
    }
    study.form.overdispersed = false;
    checks.within("thresholds covered (%)", coverage(study, false), 93, 97);
  }
}

}  // namespace yoke::rig
