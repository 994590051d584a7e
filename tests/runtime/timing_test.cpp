#include <algorithm>
#include <csignal>

#include "tests/check.hpp"
#include "tests/rig/lab.hpp"
#include "tests/rig/scenarios.hpp"

namespace yoke::rig {
namespace {

TEST_CASE("No wrong duration goes unflagged", "[window]") {
  const auto [hz, disturbance] =
      GENERATE(std::pair{60, Disturbance::none}, std::pair{120, Disturbance::stalls});
  const Agreement agreement = check_durations(hz, hz / 5, disturbance);
  CAPTURE(agreement.details);
  CHECK(agreement.events == hz);
  CHECK(agreement.unflagged == 0);
  if (disturbance == Disturbance::stalls) {
    CHECK(agreement.wrong > 0);
    CHECK(agreement.needless < (agreement.events - agreement.wrong) / 2);
  } else {
    CHECK(agreement.flagged < agreement.events / 2);
  }
}

TEST_CASE("A swap that returns late cannot hide a wrong duration", "[window]") {
  const Agreement agreement =
      check_durations(60, 8, Disturbance::none, GENERATE("swap", "present"));
  CHECK(agreement.wrong > 0);
  CHECK(agreement.unflagged == 0);
  CHECK(agreement.flagged < agreement.events / 2);
}

TEST_CASE("A stall in a moving stimulus is a dropped frame", "[window]") {
  Lab lab({.keep = Photodiode::Keep::nothing});
  Process& program = lab.run(lab.folder.write("moving.toml", drifting_gabors(60)));
  lab.next_trial();
  program.signal(SIGSTOP);
  std::this_thread::sleep_for(Milliseconds{60});
  program.signal(SIGCONT);
  program.wait();
  CHECK(lab.folder.rows("SELECT valid, flags LIKE '%dropped:drift%', shown_frames > 61 FROM "
                        "responses JOIN events USING (run_id)") == Words{"0|1|1"});
}

TEST_CASE("RT is the time from the light to the press, by the rig's display lag", "[window]") {
  std::vector<Milliseconds> errors = rt_errors(9, Milliseconds{12});  // This display has none.
  std::ranges::sort(errors);
  // Well under a frame; ./do bench measures it.
  CHECK(errors.at(4).count() == Approx(-12).margin(4));
}

TEST_CASE("A display with no vsync is refused, and runs only as a pilot in a window", "[window]") {
  Lab lab;
  lab.folder.write("rig.toml", "width_cm = 40\ndistance_cm = 40\n");
  for (const Words& command :
       {Words{"rig", "check"}, Words{"run", "crowding", "--subject", "R1"}}) {
    const Exit exit = lab.start(yoke_command(command)).wait();
    CHECK(exit.status == 1);
    CHECK(exit.err == Mentions{"no vsync"});
  }
  CHECK(lab.folder.rows("SELECT * FROM runs").empty());

  Process& pilot = lab.run("crowding", quick_crowding() + Words{"--pilot", "--trials", "2"});
  CHECK(eventually([&] {
    lab.robot.tap(kSpace);
    lab.robot.tap('d');
    return !pilot.running();
  }));
  CHECK(pilot.wait().status == 0);
  CHECK(lab.folder.rows(
            "SELECT kind, clock, width_px < 1024, round(width_cm / width_px * 1024) FROM runs") ==
        Words{"pilot|x_present_paced|1|40.0"});
}

TEST_CASE("The rig check measures the refresh rate and refuses a compositor", "[window]") {
  Lab lab({.hz = 100});
  const std::string report = lab.start(yoke_command({"rig", "check"})).wait().out;
  REQUIRE(report == Mentions{"Refresh: "});
  CHECK(std::stod(report.substr(report.find("Refresh: ") + 9)) == Approx(100).margin(1));
  lab.robot.pose_as_compositor();
  CHECK(lab.start(yoke_command({"rig", "check"})).wait().err ==
        Mentions{"a compositor is in the way"});
}

TEST_CASE("With several monitors, the rig must say which", "[window]") {
  Lab lab({.more_server_options = {"-screen", "1", "800x600x24"}});
  CHECK(lab.start(yoke_command({"rig", "check"})).wait().err == Mentions{"several monitors"});
  lab.folder.write("rig.toml", lab.folder.read("rig.toml") + "monitor = 2\n");
  CHECK(lab.start(yoke_command({"rig", "check"})).wait().out == Mentions{"800 x 600 px"});
}

TEST_CASE("On a stand-in for a real monitor, the best clock on offer times the run", "[window]") {
  const auto [behaviour, options, stored] =
      GENERATE(std::tuple{"oml", Words{}, "human|oml_sync_control"},
               std::tuple{"present", Words{}, "human|x_present"},
               std::tuple{"swap", Words{"--pilot"}, "pilot|finished_swap"});
  Lab lab({.size = "640x480"});
  Process& program =
      lab.start(yoke_command(Words{"run", "crowding", "--subject", "R1", "--repeats", "1", "--set",
                                   "y_deg=0"} +
                             options + quick_crowding() + Words{"--set", "event.letters.frames=5"}),
                lab.on_monitor(behaviour));
  CHECK(eventually([&] {
    lab.robot.tap(kSpace);
    lab.robot.tap('d');
    return !program.running();
  }));
  INFO(program.wait().err);
  CHECK(lab.folder.rows("SELECT kind, clock FROM runs") == Words{stored});
  CHECK(lab.folder.number("SELECT refresh_hz FROM runs") == Approx(59.94).margin(0.1));
  CHECK(lab.folder.rows("SELECT DISTINCT shown_frames FROM events JOIN responses USING (run_id, "
                        "trial_index) WHERE timed AND valid") == Words{"5"});
}

TEST_CASE("On a stand-in for a real monitor, each fault stops the run before it begins",
          "[window]") {
  const auto [behaviour, fault] =
      GENERATE(std::pair{"half", "half rate"}, std::pair{"unsteady", "unsteady clock"},
               std::pair{"unsynced", "no vsync: swaps take"});
  Lab lab({.size = "640x480", .keep = Photodiode::Keep::nothing});
  const Exit exit =
      lab.start(yoke_command({"run", "crowding", "--subject", "R1"}), lab.on_monitor(behaviour))
          .wait(Seconds{30});
  CHECK(exit.status == 1);
  CHECK(exit.err == Mentions{fault});
}

}  // namespace
}  // namespace yoke::rig
