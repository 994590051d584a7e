// HMAX: its layers against their definition at full size; then its fit to four of Bülthoff &
// Edelman's seven angles, and its defaults on fresh objects at all seven.
#include <nlohmann/json.hpp>

#include "model/hmax/hmax.hpp"
#include "runtime/engine/search.hpp"
#include "tests/model/hmax_reference.hpp"
#include "tests/validate/checks.hpp"
#include "tests/validate/miss_rates.hpp"

namespace yoke::rig {
namespace {

void check_layers(Checks& checks) {
  const std::vector<hmax::Prototype> prototypes = mixed_prototypes(250);
  for (const auto& [name, image] : {std::pair{"noise", noise_image(256, 256, hash_of(4))},
                                    std::pair{"strokes", stroke_image(256, 256, hash_of(5))}}) {
    const Disagreement worst = disagreement(image, prototypes);
    checks.within(fmt::format("256 px of {}, worst error in C1 (%)", name), 100 * worst.c1, 0, 0.1);
    checks.within(fmt::format("256 px of {}, worst error in C2 (%)", name), 100 * worst.c2, 0, 0.1);
  }
}

/// The view-tuned units' responses at the fitted angles. The other parameters act after them, so
/// the trials are run once and each one's chance of a "yes" is worked out.
class Matches {
 public:
  explicit Matches(double vertical) {
    const Folder folder;
    folder.must({"simulate", "views", "--model", "hmax", "--param",
                 fmt::format("vertical={}", vertical), "--seed", "101", "--subjects", "20", "--set",
                 "design.factors.angle_deg=[0, 30, 60, 90]", "--set", "tests_per_object=24",
                 "--set", "remind_every=24"});
    for (const std::string& row : folder.rows(
             "SELECT json_patch(condition, detail) FROM responses WHERE expected IS NOT NULL")) {
      const auto trial = nlohmann::json::parse(row);
      const Cell cell{trial.at("arc"), trial.at("angle_deg")};
      (trial.at("item") == "target" ? targets_[cell] : distractors_).push_back(trial.at("match"));
    }
  }

  double loss(const Parameters& parameters, const Misses& people) const {
    const double criterion = parameters.at("criterion");
    const double spread = std::numbers::sqrt2 * std::max(parameters.at("noise"), 1e-9);
    const auto percent_yes = [&](const std::vector<double>& matches) {
      double yes = 0;
      for (const double match : matches) yes += std::erfc((criterion - match) / spread) / 2;
      return 100 *
             std::lerp(yes / static_cast<double>(matches.size()), 0.5, parameters.at("lapse"));
    };
    Misses misses;
    for (const auto& [cell, matches] : targets_) misses[cell] = 100 - percent_yes(matches);
    return fitting_loss(misses, percent_yes(distractors_), people);
  }

 private:
  std::map<Cell, std::vector<double>> targets_;
  std::vector<double> distractors_;
};

void repeat_the_fit(const Misses& people, Checks& checks) {
  const ModelSheet sheet = hmax_sheet();
  const Parameters defaults = resolve_parameters(sheet, {});
  double best = HUGE_VAL;
  double at_defaults = HUGE_VAL;
  for (const double vertical : {1.0, 2.0, 3.0, 4.0}) {
    const Matches matches(vertical);
    const auto loss = [&](const Parameters& tried) { return matches.loss(tried, people); };
    // Left free, the noise goes to 0, and all subjects would classify alike.
    const Search plan{{"criterion", "lapse"}, defaults, hash_of(sheet.name), 100};
    const Found found = search(sheet, plan, loss);
    fmt::print("      hmax with vertical={}, best loss {:.2f}:", vertical, found.loss);
    for (const auto& free : plan.free) fmt::print(" {}={:.3f}", free, found.parameters.at(free));
    fmt::print("\n");
    best = std::min(best, found.loss);
    if (vertical == defaults.at("vertical")) at_defaults = loss(defaults);
  }
  checks.within("hmax, loss at its defaults less the best found", at_defaults - best, -0.2, 0.2);
}

void test_hmax_defaults(const Misses& people, const std::string& report, Checks& checks) {
  const Folder folder;
  for (const char* name : {"rbf", "linear-views", "alignment", "hmax"}) {
    folder.must({"simulate", "views", "--model", name, "--seed", "2", "--subjects", "20"});
  }
  folder.must({"compare", "views", "--table", "table.csv", "--report", report});
  const Misses own = misses_of(folder, "hmax", people);
  fmt::print("      hmax: r {:.3f}; RMS error {:.1f} over all, {:.1f} fitted, {:.1f} held out\n",
             correlation(own, people), rms_error(own, people),
             rms_error(own, at_angles(people, true)), rms_error(own, at_angles(people, false)));
  claim_the_order("hmax", own, people, checks);
  checks.within("hmax, false alarms (%)",
                100 * from_table(folder, "hmax", "false_alarm_rate", {}).value, 0, 25);
  for (const char* arc : {"extra", "ortho"}) {
    checks.within(fmt::format("hmax, {} less inter", arc),
                  arc_mean(own, arc) - arc_mean(own, "inter"), 2, 100);
    checks.within(fmt::format("hmax, {} at 75 deg less at 15", arc),
                  own.at({arc, 75}) - own.at({arc, 15}), 10, 100);
  }
  fmt::print("      report: {}\n", report);
}

}  // namespace

void check_hmax(const Folders& folders, Checks& checks) {
  check_layers(checks);
  const Misses people = read_people(folders.data);
  repeat_the_fit(at_angles(people, true), checks);
  test_hmax_defaults(people, folders.reports / "hmax.html", checks);
}

}  // namespace yoke::rig
