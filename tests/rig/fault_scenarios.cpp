#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <csignal>
#include <fstream>

#include "paradigms/experiment_file.hpp"
#include "results/store/subject_claim.hpp"
#include "runtime/engine/person_run.hpp"
#include "tests/rig/lab.hpp"
#include "tests/rig/reader.hpp"
#include "tests/rig/scenarios.hpp"

namespace yoke::rig {
namespace {

/// Gives a stored run's answers again, and spoils the same trials.
class Echo : public Observer {
 public:
  explicit Echo(const std::vector<Attempt>& attempts) : next_(attempts.begin()) {}

  void study(const Briefing& /*briefing*/) override {}
  Response respond(const Presentation& /*presentation*/) override {
    const Attempt& attempt = *next_++;
    return {.answer = attempt.response, .valid = attempt.valid};
  }

 private:
  std::vector<Attempt>::const_iterator next_;
};

bool matches_unbroken_run(const Run& run, const std::vector<Attempt>& attempts) {
  const Folder folder;
  PersonRun unbroken(folder / "results.db", stored_experiment(*run.definition),
                     {run.observer, run.visit, run.seed});
  unbroken.begin({run.kind, run.screen}, {});
  Echo echo(attempts);
  unbroken.conduct(echo, run.attempts, {});
  return std::ranges::equal(attempts, unbroken.store().attempts(unbroken.run().id), {},
                            &Attempt::condition, &Attempt::condition);
}

/// Answers until `end`, wrongly when the letters are small so that the staircases turn.
std::string answer_until(Lab& lab, Instant end) {
  std::string answers;
  while (now() < end) {
    const auto trial = lab.next_trial(end - now());
    if (!trial) break;
    const Rect mark = middle_mark(*trial->capture);
    answers += mark.height < 20 ? 'o' : read_letter(*trial->capture, mark);
    lab.robot.tap(answers.back());
  }
  return answers;
}

int count_entries(const std::string& folder) {
  return static_cast<int>(std::distance(std::filesystem::directory_iterator(folder), {}));
}

Footprint footprint(const Lab& lab, int process, int trials) {
  const std::string proc = fmt::format("/proc/{}/", process);
  double pages = 0;
  std::ifstream(proc + "statm") >> pages >> pages;
  return {trials, pages * static_cast<double>(sysconf(_SC_PAGESIZE)) / (1 << 20),
          count_entries(proc + "fd"), count_entries(proc + "task"),
          static_cast<int>(lab.folder.read("textures").size())};
}

}  // namespace

KillReport kill_and_resume(int kills) {
  Lab lab({.hz = 120});
  Store store(lab.folder / "results.db", Store::Use::bulk);
  const std::string all_answers =
      "SELECT lower(response) FROM responses ORDER BY visit, trial_index";
  Random random(hash_of("kills"));
  KillReport report;
  for (int kill = 0; kill < kills; ++kill) {
    const std::vector<Run> runs = store.runs("crowding");
    const bool resume = !runs.empty() && !runs.back().finished;
    Words expected = lab.folder.rows(all_answers);
    Process& program = lab.run("crowding", resume ? Words{"--resume"} : quick_crowding());
    // One kill in five falls while the program starts.
    const Milliseconds moment(kill % 5 == 4 ? random.below(1200) : 1200 + random.below(1200));
    const std::string answers = answer_until(lab, program.started() + moment * kSlowdown);
    program.signal(SIGKILL);
    program.wait();
    store_waiting_trials(store);  // Or the next run would, and seem to have made one up.

    // The last trial that was answered may not have ended; every earlier one had.
    for (const char answer : answers) expected.emplace_back(1, answer);
    const Words stored = lab.folder.rows(all_answers);
    if (!answers.empty() && stored.size() + 1 == expected.size()) expected.pop_back();
    if (stored != expected) {
      ++report.lost;
      report.details.push_back(fmt::format(
          "kill {}: answered {}; {} stored of {}, ending {}", kill, answers, stored.size(),
          expected.size(),
          fmt::join(std::span{stored}.last(std::min(stored.size(), answers.size())), "")));
    }
    report.unsound += lab.folder.rows("PRAGMA integrity_check") == Words{"ok"} ? 0 : 1;
  }
  for (const Run& run : store.runs("crowding")) {
    ++report.runs;
    report.trials += run.attempts;
    report.runs_that_differ += matches_unbroken_run(run, store.attempts(run.id)) ? 0 : 1;
  }
  return report;
}

std::vector<Footprint> soak(int trials) {
  Lab lab({.hz = 240, .size = "800x600", .keep = Photodiode::Keep::nothing});
  Process& program =
      lab.run("crowding",
              {"--repeats", std::to_string(trials), "--set", "practice.repeats=0", "--set",
               "event.fixation.frames=1", "--set", "event.letters.frames=1", "--set",
               "event.blank.frames=1", "--set", "gap_ms=0", "--set", "design.break_every=500"},
              preload("texture_counter"));
  std::vector<Footprint> footprints;
  Random random(hash_of("soak"));
  for (int trial = 1; trial <= trials; ++trial) {
    // If the photodiode misses a 4 ms flash, the trial still needs its answer.
    for (int misses = 0; !lab.next_trial(Seconds{0.6}); ++misses) {
      if (misses == 20) throw std::runtime_error("the soak stalled: " + program.wait({}).err);
      lab.robot.tap('d');
    }
    lab.robot.tap("dhknorsvz"[random.below(9)]);
    if (trial % (trials / 10) == 0) footprints.push_back(footprint(lab, program.id(), trial));
  }
  return footprints;
}

}  // namespace yoke::rig
