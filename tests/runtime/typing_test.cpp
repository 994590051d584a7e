#include <algorithm>

#include "tests/check.hpp"
#include "tests/rig/lab.hpp"
#include "tests/rig/reader.hpp"

namespace yoke::rig {
namespace {

std::string type_now(const Lab& lab, int trials) {
  return lab.folder.write(
      "type.toml",
      fmt::format("name = 'type'\nbackground = 1\ngap_ms = 100\n"
                  "design = {{ repeats = {}, repeat_invalid = false }}\n"
                  "question = {{ by = 'typing', options = ['cat', 'dog'], expected = 'cat' }}\n"
                  "[[event]]\nname = 'ask'\ntimed = true\nuntil = 'response'\nms = 800\n",
                  trials));
}

void type(Lab& lab, std::string_view keys) {
  for (const char key : keys) lab.robot.tap(key);
}

/// Whether the screen comes to hold so many letters, besides the line that they stand on.
bool shows_letters(const Lab& lab, int count) {
  return eventually(
      [&] {
        const auto marks = dark_marks(*lab.photodiode.readings().back().capture);
        return std::ranges::count_if(marks, [](Rect r) { return r.y > 500 && r.height > 8; }) ==
               count;
      },
      Seconds{5});
}

TEST_CASE("A robot that types sees its letters, corrects them and is not timed out", "[window]") {
  Lab lab({.keep = Photodiode::Keep::all_frames});
  Process& program = lab.run(type_now(lab, 3));
  const Instant onset = lab.next_trial().value().time;
  type(lab, " \n");
  sleep_ms(200);
  const Instant first = lab.robot.tap('c');
  type(lab, "ou");
  CHECK(shows_letters(lab, 3));
  sleep_ms(900);
  type(lab, "\b\b");
  CHECK(shows_letters(lab, 1));
  type(lab, "at\n");
  lab.next_trial();
  lab.next_trial();
  type(lab, "a cow\n");
  REQUIRE(program.wait().status == 0);
  CHECK(with_flags(lab, "response, correct, valid OR flags LIKE '%mistimed%'") ==
        Words{"cat|1|1|", "|0|1|timeout", "a cow|0|1|"});
  CHECK(lab.folder.number("SELECT rt_ms FROM responses") ==
        Approx(Milliseconds(first - onset).count()).margin(50));
  lab.folder.must({"simulate", "type.toml", "--model", "guess", "--yoked", "R1"});
}

TEST_CASE("Typing follows the layout, with Shift, AltGr and dead keys", "[window]") {
  Lab lab;
  lab.robot.tap(kSpace);  // The server takes up the robot's keyboard at its first press.
  REQUIRE(lab.start({"setxkbmap", "de"}).wait().status == 0);
  Process& program = lab.run(type_now(lab, 1));
  lab.next_trial();
  lab.robot.hold(kShift);
  lab.robot.tap('y');
  lab.robot.release(kShift);
  lab.robot.hold(kAltGr);
  lab.robot.tap('q');
  lab.robot.release(kAltGr);
  type(lab, ";;\b=e\n");
  program.wait();
  CHECK(lab.folder.rows("SELECT response FROM responses") == Words{"Z@öé"});
}

TEST_CASE("Each drawing is shown with its name before naming begins", "[window]") {
  Lab lab({.keep = Photodiode::Keep::all_frames});
  std::filesystem::create_directory(lab.folder / "set");
  for (const auto& [name, path] : {std::pair{"bar", "M9 40H91V60H9Z"}, {"wedge", "M9 9V91H91Z"}}) {
    lab.folder.write(fmt::format("set/{}.svg", name),
                     fmt::format("<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 100 100'>"
                                 "<path d='{}' fill='none' stroke='black' stroke-width='3'/></svg>",
                                 path));
  }
  lab.run("naming", {"--set", "question.by=typing", "--set", "drawings.from=set"});
  const auto letters_of_name = [&] {
    const auto marks = dark_marks(*lab.photodiode.readings().back().capture);
    return std::ranges::count_if(marks, [](Rect r) { return r.y > 490 && r.y < 560; });
  };
  REQUIRE(eventually([&] { return lab.photodiode.count() > 0 && letters_of_name() > 20; }));
  for (const int letters : {3, 5}) {
    sleep_ms(100);
    lab.robot.tap(kSpace);
    CHECK(eventually([&] { return letters_of_name() == letters; }));
  }
  CHECK(lab.next_trial());
}

TEST_CASE("A study trial takes no answer, and is invalid if it is broken off", "[window]") {
  Lab lab({.keep = Photodiode::Keep::nothing});
  Process& program = lab.run(
      lab.folder.write("study.toml",
                       "name = 'study'\nbackground = 0\nquestion = { options = ['a', 'b'] }\n"
                       "keys = { part = 'study' }\ndesign = { repeats = 1 }\n"
                       "[[event]]\nname = 'look'\nwhen = { part = 'study' }\nstudy = true\n"
                       "ms = 1500\nshow = [{ kind = 'disc', size_deg = 9, luminance = 0.5 },\n"
                       "{ kind = 'gabor', x_deg = 2, size_deg = 1, sigma_deg = 0.3, period_deg = "
                       "0.3, drift_hz = 2 }]\n"
                       "[[event]]\nname = 'ask'\nwhen = { part = 'test' }\ntimed = true\n"
                       "until = 'response'\n"));
  const auto wait_for_disc = [&] {
    const std::size_t from = lab.photodiode.count();
    REQUIRE(eventually([&] {
      lab.robot.tap(kSpace);
      sleep_ms(50);
      const std::vector<Reading> readings = lab.photodiode.readings(from);
      return !readings.empty() && std::abs(readings.back().centre - 186) < 3;
    }));
  };
  wait_for_disc();
  lab.robot.tap(kEscape);
  sleep_ms(400);
  wait_for_disc();
  lab.robot.tap('a');
  REQUIRE(program.wait().status == 0);
  CHECK(lab.folder.rows("SELECT valid FROM responses").at(0) == "0");
  CHECK(lab.folder.rows("SELECT response, instr(flags, 'paused') > 0, instr(flags, 'timeout') "
                        "FROM responses") == Words{"|1|0", "|0|0"});
}

}  // namespace
}  // namespace yoke::rig
