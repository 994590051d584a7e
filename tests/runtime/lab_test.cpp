#include "tests/rig/lab.hpp"
#include "tests/check.hpp"
#include "tests/rig/booth.hpp"
#include "tests/rig/browser.hpp"
#include "tests/rig/full_lab.hpp"

namespace yoke::rig {
namespace {

/// Trials that wait for f or j, after `before`.
std::string asking(const Lab& lab, std::string_view design, std::string_view before = "") {
  return lab.folder.write(
      "ask.toml",
      fmt::format("name = 'ask'\ngap_ms = 50\nkeys = {{ code = 40 }}\ndesign = {{ {} }}\n"
                  "question = {{ options = ['f', 'j'], expected = 'f' }}\n{}"
                  "[[event]]\nname = 'ask'\ntimed = true\nuntil = 'response'\n"
                  "gaze = 'hold'\nmarker = '$code'\n",
                  design, before));
}

bool status_becomes(const ConsoleAddress& console, std::string_view part) {
  return eventually([&] {
    sleep_ms(20);
    return console.ask("GET", "state/0/0").contains(part);
  });
}

/// Each trial's response, and which of `flags` (a JSON list) it has. A busy machine may add others.
Words stories(const Lab& lab, std::string_view flags) {
  return lab.folder.rows(fmt::format(
      "SELECT response, (SELECT group_concat(value) FROM json_each('{}') WHERE instr(flags, value))"
      " FROM responses ORDER BY trial_index",
      flags));
}

TEST_CASE("A box that drops out pauses the run, which goes on when it is back", "[window]") {
  Lab lab({.keep = Photodiode::Keep::nothing});
  lab.add_to_rig("[box]\nport = 'box'\nprotocol = 'xid'\nbuttons = { 1 = 'f', 2 = 'j' }\n");
  const std::string experiment = asking(lab, "repeats = 9");
  const Exit missing = lab.run(experiment).wait();
  CHECK(missing.status == 1);
  CHECK(missing.err == Mentions{"the response box (box) cannot be opened"});
  CHECK(lab.folder.number("SELECT count(*) FROM runs") == 0);

  std::optional<SerialStandIn> box(std::in_place, lab.folder / "box", SerialStandIn::Speaks::xid);
  Process& program = lab.run(experiment, {"--trials", "3"});
  const ConsoleAddress console(program);
  const auto unplug_for_a_while = [&] {
    box.reset();
    REQUIRE(status_becomes(console, "Paused: the response box"));
    box.emplace(lab.folder / "box", SerialStandIn::Speaks::xid);
  };
  REQUIRE(status_becomes(console, "Waiting for Space"));
  unplug_for_a_while();
  REQUIRE(status_becomes(console, "Waiting for Space"));
  const Instant onset = lab.next_trial().value().time;
  sleep_ms(100);
  const Instant pressed = now();
  box->send(box->packet(2, true, pressed));
  REQUIRE(lab.next_trial());
  unplug_for_a_while();
  REQUIRE(status_becomes(console, "Running"));  // With no Space.
  REQUIRE(lab.next_trial());
  box->send(box->packet(1, true));
  REQUIRE(program.wait().status == 0);
  CHECK(stories(lab, R"(["device_lost"])") == Words{"j|", "|device_lost", "f|"});
  CHECK(lab.folder.rows("SELECT valid FROM responses WHERE trial_index = 1") == Words{"0"});
  CHECK(lab.folder.rows("SELECT detail FROM responses").at(0) == Mentions{R"("clock":"xid")"});
  CHECK(lab.folder.number("SELECT rt_ms FROM responses") ==
        Approx(Milliseconds(pressed - onset).count()).margin(60));
  CHECK(lab.folder.number("SELECT count(*) FROM run_log WHERE kind = 'device'") == 4);
}

TEST_CASE("Each block waits for the scanner, and markers can carry a condition", "[window]") {
  Lab lab({.keep = Photodiode::Keep::nothing});
  const SerialStandIn scanner(lab.folder / "scanner");
  const SerialStandIn amplifier(lab.folder / "amplifier");
  lab.add_to_rig(
      "trigger = 5\n[box]\nport = 'scanner'\n[markers]\nserial = 'amplifier'\npulse_ms = 0");
  const std::string experiment =
      asking(lab, "repeats = 2, break_every = 1, repeat_invalid = false");
  CHECK(lab.run(experiment, {"--set", "code=256"}).wait().err == Mentions{"from 0 to 255"});
  CHECK(lab.run(experiment, {"--set", "question.keys=['5','6']"}).wait().status == 2);

  Process& program = lab.run(experiment);
  const ConsoleAddress console(program);
  for (int block = 0; block < 2; ++block) {
    REQUIRE(status_becomes(console, "Waiting for Space"));
    console.ask("POST", "resume");
    REQUIRE(status_becomes(console, "Waiting for the scanner"));
    REQUIRE(!lab.next_trial(Milliseconds{900}));
    block == 0 ? scanner.send("5") : static_cast<void>(lab.robot.tap('5'));
    REQUIRE(lab.next_trial());
    scanner.send("5f");
  }
  REQUIRE(program.wait().status == 0);
  CHECK(lab.folder.rows("SELECT block, response FROM responses") == Words{"1|f", "2|f"});
  CHECK(lab.folder.rows("SELECT (SELECT count(*) FROM run_log WHERE kind = 'trigger' AND time_s < "
                        "onset_s) FROM events") == Words{"1", "3"});
  REQUIRE(amplifier.received.all().size() == 2);
  CHECK(amplifier.received.all()[1].bytes == std::string{40});
}

TEST_CASE("A trial waits for the eyes, and comes again if they move or blink", "[window]") {
  Lab lab({.keep = Photodiode::Keep::nothing});
  GazeStandIn tracker;
  lab.add_to_rig(tracker.rig_lines());
  tracker.behave({.x = 0.75, .y = 0.5});
  Process& program =
      lab.run(asking(lab, "repeats = 1", "[[event]]\nname = 'cross'\nms = 100\ngaze = 'wait'\n"),
              {"--trials", "3"});
  const ConsoleAddress console(program);
  REQUIRE(status_becomes(console, "Waiting for Space"));
  console.ask("POST", "resume");
  REQUIRE(status_becomes(console, "Running"));
  REQUIRE(!lab.next_trial(Milliseconds{1200}));
  using Behaviour = GazeStandIn::Behaviour;
  for (const Behaviour& slip : {Behaviour{.y = 0.25}, Behaviour{.eye = false}, Behaviour{}}) {
    tracker.behave({.ragged = true});
    REQUIRE(lab.next_trial());
    tracker.behave(slip);
    sleep_ms(60);
    tracker.behave({.holding = true});
    lab.robot.tap('f');
    sleep_ms(100);
  }
  tracker.behave({});
  REQUIRE(program.wait().status == 0);
  CHECK(stories(lab, R"(["gaze_moved", "blink", "gaze_lost"])") ==
        Words{"f|gaze_moved", "f|blink", "f|"});
  CHECK(lab.folder.rows("SELECT valid FROM responses LIMIT 2") == Words{"0", "0"});
  CHECK(lab.folder.rows("SELECT planned_frames, shown_frames > 30 FROM events").at(0) == "|1");
  // A quarter of a screen that is 40 by 30 cm, at 40 cm.
  CHECK(lab.folder.number("SELECT max(x_deg) FROM gaze") == Approx(14.036).margin(0.01));
  CHECK(lab.folder.number("SELECT max(y_deg) FROM gaze") == Approx(10.620).margin(0.01));
  CHECK(lab.folder.number("SELECT count(*) FROM gaze WHERE x_deg IS NULL AND trial_index = 1") >
        20);
  CHECK(lab.folder.yoke({"simulate", "ask.toml", "--model", "guess", "--yoked", "R1"}).status == 0);
}

TEST_CASE("Feedback has a tone, and a run that lacks a loudspeaker for it stops", "[window]") {
  Lab lab({.keep = Photodiode::Keep::nothing});
  lab.add_to_rig("tones = true\n");
  const std::string experiment = asking(lab, "feedback = true, repeat_invalid = false");
  CHECK(lab.run(experiment, {}, without_sound(lab.folder)).wait().err ==
        Mentions{"no loudspeaker"});
  const Booth booth;
  Process& program = lab.run(experiment, {}, booth.environment());
  REQUIRE(lab.next_trial());
  lab.robot.tap('j');
  REQUIRE(program.wait().status == 0);
  CHECK(booth.played().count() == Approx(0.25).margin(0.08));
}

TEST_CASE("With everything on, the log agrees with the photodiode and every marker goes",
          "[window]") {
  const FullLab found = run_full_lab(5, Visitor::requests);
  CHECK(found.agreement.events == 25);
  CAPTURE(found.agreement.details);
  CHECK(found.agreement.unflagged == 0);
  CHECK(found.shadowed == 5);
  CHECK(found.samples_a_second == Approx(1000).epsilon(0.05));
  CHECK(found.serial.size() == 25);
  CHECK(found.udp.size() == 25);
  CHECK(found.lsl_markers == (has_lsl() ? 25 : 0));
}

TEST_CASE("Without the extra, asking for LSL says what to install", "[commands]") {
  const Folder folder;
  std::filesystem::copy_file(yoke_command({}).front(), folder / "yoke");
  folder.write("rig.toml", "width_cm = 40\ndistance_cm = 40\n[markers]\nlsl = 'yoke'\n");
  const Exit exit =
      Process({folder / "yoke", "rig", "devices"}, folder.path(), lsl_on_loopback(folder)).wait();
  CHECK(exit.status == 2);
  CHECK(exit.err == Mentions{"Install liblsl"});
}

TEST_CASE("A tracker on LSL is read by its channels' labels, and may drop out", "[window]") {
  if (!has_lsl()) return;
  Lab lab({.keep = Photodiode::Keep::nothing});
  lab.add_to_rig(
      "[gaze]\nlsl = 'eyes'\nx = 'pos_x'\ny = 3\nconfidence = 'confidence'\nunits = 'pixels'\n"
      "origin = 'bottom-left'\n");
  const Words environment = lsl_on_loopback(lab.folder);
  lab.folder.write("eyes", "1 512 384\n");
  std::optional<Process> tracker(std::in_place, lsl_stand_in("tracker", "eyes"), lab.folder.path(),
                                 environment);
  Process& program = lab.run(asking(lab, "repeats = 9"), {"--trials", "3"}, environment);
  const ConsoleAddress console(program);
  REQUIRE(lab.next_trial());
  lab.folder.write("eyes", "1 512 576\n");
  REQUIRE(status_becomes(console, R"("fixating":false)"));
  lab.folder.write("eyes", "0.1 512 384\n");
  sleep_ms(100);
  lab.robot.tap('f');
  REQUIRE(lab.next_trial());
  tracker.reset();
  REQUIRE(status_becomes(console, "Paused: the eye tracker"));
  tracker.emplace(lsl_stand_in("tracker", "eyes"), lab.folder.path(), environment);
  REQUIRE(lab.next_trial());
  lab.robot.tap('f');
  REQUIRE(program.wait().status == 0);
  CHECK(stories(lab, R"(["device_lost"])") == Words{"f|", "|device_lost", "f|"});
  CHECK(lab.folder.number("SELECT sum(valid) FROM responses") == 0);
  CHECK(lab.folder.number("SELECT max(y_deg) FROM gaze") == Approx(10.620).margin(0.01));
  CHECK(lab.folder.number("SELECT count(x_deg) FROM gaze WHERE trial_index = 2") == 0);
}

}  // namespace
}  // namespace yoke::rig
