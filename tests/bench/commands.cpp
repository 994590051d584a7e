// The commands that need no display, through the command line.
#include <fmt/core.h>

#include "results/report/tables.hpp"
#include "tests/bench/bench.hpp"
#include "tests/rig/estimates.hpp"

namespace yoke::rig {
namespace {

/// A table of another model's trials, standing in for people's.
std::string trials_table(const Folder& folder) {
  std::string csv = "observer,x_deg,y_deg,spacing_deg,target,response\n";
  for (const std::string& row : folder.rows("SELECT printf('%s,%s,%s,%s,%s,%s', replace(observer, "
                                            "'poder:', 'P'), condition ->> 'x_deg',"
                                            " condition ->> 'y_deg', condition ->> 'spacing_deg', "
                                            "expected, response) FROM responses")) {
    csv += row + '\n';
  }
  return csv;
}

}  // namespace

void bench_commands() {
  TextTable table{{"command", "trials", "wall s", "CPU s", "trials/s", "trials/CPU s", "peak MB"}};
  const auto time = [&](const std::string& name, const Folder& folder, const Words& arguments,
                        int trials) {
    const Exit exit = folder.must(arguments);
    const auto rate = [&](Seconds s) {
      return trials > 0 ? fmt::format("{:.0f}", trials / s.count()) : "";
    };
    table.push_back({name, trials > 0 ? std::to_string(trials) : "",
                     fmt::format("{:.3f}", exit.wall.count()),
                     fmt::format("{:.3f}", exit.cpu.count()), rate(exit.wall), rate(exit.cpu),
                     fmt::format("{:.0f}", exit.peak_mb)});
  };
  const auto simulate = [](const char* model, int subjects, int jobs) {
    return Words{"simulate", "crowding",          "--model",
                 model,      "--subjects",        std::to_string(subjects),
                 "--jobs",   std::to_string(jobs)};
  };
  constexpr int kTrials = 286;
  time("list", {}, {"list"}, 0);
  time("preview", {}, {"preview", "crowding", "--out", "preview"}, 0);
  time("simulate poder, 60 px/deg", {}, simulate("poder", 20, 1) + screen_of(60), 20 * kTrials);
  time("simulate poder, diagonal", {},
       simulate("poder", 20, 1) +
           Words{"--set", "design.conditions=[{x_deg=6,y_deg=7}]", "--repeats", "280"},
       20 * kTrials);
  time("simulate poder, 2 jobs", {}, simulate("poder", 100, 2), 100 * kTrials);
  for (const int subjects : {10, 100}) {
    const Folder fresh;
    const Folder imported;
    const int trials = subjects * kTrials;
    time("simulate poder", fresh, simulate("poder", subjects, 1), trials);
    time("import", imported,
         {"import", imported.write("trials.csv", trials_table(fresh)), "--experiment", "crowding"},
         trials);
    time("simulate poder --yoked all", imported,
         {"simulate", "crowding", "--model", "poder", "--yoked", "all", "--jobs", "1"}, trials);
    time("compare --report", imported, {"compare", "crowding", "--report", "report.html"},
         2 * trials);
  }
  fmt::print("{}", aligned(table));
}

}  // namespace yoke::rig
