#include <algorithm>
#include <csignal>

#include "tests/check.hpp"
#include "tests/rig/lab.hpp"
#include "tests/rig/reader.hpp"

namespace yoke::rig {
namespace {

Words trials(int count) { return quick_crowding() + Words{"--trials", std::to_string(count)}; }

TEST_CASE("A press before onset is an anticipation, and a held key never answers", "[window]") {
  Lab lab;
  Process& program = lab.run("crowding", trials(2) + Words{"--set", "event.fixation.ms=700"});
  lab.next_trial();
  lab.robot.tap('d');
  sleep_ms(350);
  lab.robot.hold('h');
  const auto second = lab.next_trial();
  lab.robot.hold('h');
  sleep_ms(800);  // Long enough for the server to repeat it.
  const Instant pressed = lab.robot.tap('k');
  program.wait();
  CHECK(lab.folder.rows("SELECT response, instr(flags, 'anticipation') > 0 FROM responses") ==
        Words{"D|0", "K|1"});
  CHECK(lab.folder.number("SELECT rt_ms FROM responses WHERE trial_index = 1") ==
        Approx(Milliseconds(pressed - second.value().time).count()).margin(50));
}

TEST_CASE("A press keeps its time when the program is held up", "[window]") {
  Lab lab;
  Process& program = lab.run("crowding", trials(1));
  const auto trial = lab.next_trial();
  sleep_ms(200);
  program.signal(SIGSTOP);
  sleep_ms(20);
  const Instant pressed = lab.robot.tap('d');
  sleep_ms(400);
  program.signal(SIGCONT);
  program.wait();
  CHECK(lab.folder.number("SELECT rt_ms FROM responses") ==
        Approx(Milliseconds(pressed - trial.value().time).count()).margin(50));
}

TEST_CASE("A click on a letter answers with it", "[window]") {
  Lab lab({.keep = Photodiode::Keep::all_frames});
  Process& program = lab.run("crowding", trials(1));
  lab.next_trial();
  std::vector<Rect> buttons;
  std::shared_ptr<const Capture> screen;
  REQUIRE(eventually([&] {
    screen = lab.photodiode.readings().back().capture;
    buttons = dark_marks(*screen);
    std::erase_if(buttons, [](Rect mark) { return mark.width < 18; });
    return buttons.size() == 9;
  }));
  lab.robot.click(5, 700);
  const Rect r =
      *std::ranges::find(buttons, 'r', [&](Rect box) { return read_letter(*screen, box); });
  lab.robot.click(r.x + 5, r.y + 5);
  program.wait();
  CHECK(lab.folder.rows("SELECT response, detail ->> 'by' FROM responses") == Words{"R|click"});
}

TEST_CASE("Keys mean what the layout says", "[window]") {
  const auto [layout, place, meaning] =
      GENERATE(std::tuple{"de", 'y', "z"}, std::tuple{"fr", 'w', "z"}, std::tuple{"fr", '1', "1"},
               std::tuple{"ru", 'f', "а"});
  Lab lab;
  lab.robot.tap(kSpace);  // The server takes up the robot's keyboard at its first press.
  REQUIRE(lab.start({"setxkbmap", layout}).wait().status == 0);
  Process& program = lab.run(
      lab.folder.write("keys.toml",
                       "name = 'keys'\ndesign.repeat_invalid = false\n"
                       "question = { options = ['y', 'w', 'z', '1', 'а'] }\n"
                       "[[event]]\nname = 'ask'\ntimed = true\nuntil = 'response'\nms = 3000\n"));
  lab.next_trial();
  sleep_ms(20);
  lab.robot.tap(place);
  program.wait();
  CHECK(lab.folder.rows("SELECT response FROM responses") == Words{meaning});
  CHECK(lab.folder.number("SELECT offset_s - onset_s FROM events") < 2);
}

TEST_CASE("With no answer in the time allowed, the trial is wrong and still valid", "[window]") {
  Lab lab({.hz = 20});
  Process& program = lab.run("crowding", trials(1) + Words{"--set", "event.blank.ms=50", "--set",
                                                           "event.response.ms=200"});
  lab.next_trial();
  CHECK(program.wait().out == Mentions{"got no answer"});
  CHECK(lab.folder.rows("SELECT response, correct, flags LIKE '%timeout', flags LIKE 'mistimed%' "
                        "OR (valid AND flags = 'timeout') FROM responses") == Words{"|0|1|1"});
}

TEST_CASE("A pause or another window spoils the trial, and its condition comes again", "[window]") {
  const std::string flag = GENERATE("paused", "covered", "focus_lost");
  Lab lab;
  Process& program =
      lab.run("crowding",
              quick_crowding() + Words{"--conditions", lab.folder.write("c.csv", "x_deg\n7\n9\n")});
  lab.next_trial();
  if (flag == "paused") {
    lab.robot.tap(kEscape);
  } else if (flag == "covered") {
    lab.robot.cover_part_of_screen();
  } else {
    lab.robot.steal_focus();
    lab.robot.tap('d');  // Typed into the other window.
    CHECK_FALSE(lab.next_trial(Seconds{1}));
    lab.robot.return_focus();
  }
  lab.answer_letters(100);
  CHECK(program.wait().out == Mentions{"over 10% of the trials were invalid"});
  CHECK(
      lab.folder.rows("SELECT response, correct, valid, flags FROM responses WHERE trial_index = 0")
          .at(0) == Mentions{"||0|"});
  CHECK(lab.folder.rows("SELECT flags FROM responses WHERE trial_index = 0").at(0) ==
        Mentions{flag});
  CHECK(lab.folder.rows("SELECT condition ->> 'x_deg' FROM responses WHERE valid ORDER BY 1") ==
        Words{"7", "9"});
  lab.folder.must({"simulate", "crowding", "--model", "poder", "--yoked", "R1"});
  CHECK(lab.folder.number("SELECT count(*) FROM side_by_side WHERE NOT valid") >= 1);
}

}  // namespace
}  // namespace yoke::rig
