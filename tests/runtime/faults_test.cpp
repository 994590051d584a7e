#include <SQLiteCpp/SQLiteCpp.h>
#include <sys/resource.h>

#include <csignal>

#include "tests/check.hpp"
#include "tests/rig/lab.hpp"
#include "tests/rig/scenarios.hpp"

namespace yoke::rig {
namespace {

std::string stored_answers(const Lab& lab) {
  CHECK(lab.folder.rows("PRAGMA integrity_check") == Words{"ok"});
  return lab.folder
      .rows("SELECT lower(group_concat(response, '')) FROM responses WHERE kind = 'pilot'")
      .at(0);
}

TEST_CASE("However a run is ended, its finished trials stay", "[window]") {
  const std::string end = GENERATE("SIGKILL", "SIGTERM", "closed", "destroyed", "server killed");
  INFO(end);
  Lab lab;
  Process& program = lab.run("crowding", quick_crowding());
  const std::string answers = lab.answer_letters(3);
  lab.next_trial();
  if (end.starts_with("SIG")) program.signal(end == "SIGKILL" ? SIGKILL : SIGTERM);
  if (end == "closed") lab.robot.close_focused_window();
  if (end == "destroyed") lab.robot.destroy_focused_window();
  if (end == "server killed") lab.server.signal(SIGKILL);
  const Exit exit = program.wait(Seconds{20});
  CHECK(exit.status == (end == "SIGKILL" ? 128 + SIGKILL : end == "closed" ? 0 : 1));
  if (end != "SIGKILL") CHECK(exit.out + exit.err == Mentions{"--resume"});
  CHECK(stored_answers(lab) == answers);
}

TEST_CASE("Kills at random moments lose nothing, and the run resumes as if unbroken", "[window]") {
  const KillReport report = kill_and_resume(5);
  CAPTURE(report.details);
  CHECK(report.trials > 0);
  CHECK(report.lost == 0);
  CHECK(report.unsound == 0);
  CHECK(report.runs_that_differ == 0);
}

TEST_CASE("When the results file cannot grow, the run stops and its last trial is kept",
          "[window]") {
  Lab lab;
  Process& program = lab.run("crowding", quick_crowding());
  std::string answers = lab.answer_letters(2);
  const rlimit full{std::filesystem::file_size(lab.folder / "results.db-wal") + 100'000,
                    RLIM_INFINITY};
  REQUIRE(prlimit(program.id(), RLIMIT_FSIZE, &full, nullptr) == 0);
  answers += lab.answer_letters(100);
  CHECK(program.wait().status == 1);
  CHECK(program.wait().err == Mentions{"disk"});
  CHECK(stored_answers(lab).size() == answers.size() - 1);

  lab.run("crowding", {"--resume", "--trials", "1"});
  answers += lab.answer_letters(100);
  CHECK(stored_answers(lab) == answers);
}

TEST_CASE("A locked results file holds the run up and loses nothing", "[window]") {
  const bool killed = GENERATE(false, true);
  Lab lab;
  Process& program = lab.run("crowding", quick_crowding() + Words{"--trials", "3"});
  lab.next_trial();
  SQLite::Database other((lab.folder / "results.db").string(), SQLite::OPEN_READWRITE);
  other.exec("BEGIN EXCLUSIVE");
  lab.robot.tap('d');
  CHECK_FALSE(lab.next_trial(Seconds{killed ? 1 : 3}));
  if (killed) program.signal(SIGKILL);
  other.exec("COMMIT");
  const std::string answers = fmt::format("d{}", lab.answer_letters(100));
  lab.folder.must({"compare", "crowding"});
  CHECK(answers.size() == (killed ? 1 : 3));
  CHECK(stored_answers(lab) == answers);
}

TEST_CASE("A second run of a subject is refused, while a simulation shares the file", "[window]") {
  Lab lab;
  Process& program = lab.run("crowding", quick_crowding() + Words{"--trials", "15"});
  std::string answers = lab.answer_letters(1);
  const Exit second = lab.folder.yoke({"run", "crowding", "--subject", "R1"});
  CHECK(second.status == 2);
  CHECK(second.err == Mentions{"R1 is already in a run"});

  Process simulation(
      yoke_command({"simulate", "crowding", "--model", "guess", "--subjects", "5000"}),
      lab.folder.path());
  answers += lab.answer_letters(100);
  CHECK(simulation.running());
  CHECK(program.wait().status == 0);
  CHECK(program.wait().err != Mentions{"Waiting"});
  simulation.signal(SIGKILL);
  CHECK(stored_answers(lab) == answers);
  CHECK(answers.size() == 15);
}

TEST_CASE("Descriptors, threads and textures stay flat through a run", "[window]") {
  const std::vector<Footprint> footprints = soak(100);
  // A commit or a checkpoint may have a file open at the moment of counting.
  CHECK(footprints.back().descriptors <= footprints.front().descriptors + 1);
  CHECK(footprints.back().threads == footprints.front().threads);
  CHECK(footprints.back().textures == 1);
}

}  // namespace
}  // namespace yoke::rig
