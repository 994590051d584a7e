#include "runtime/presenter/dial_answer.hpp"
#include "tests/check.hpp"
#include "tests/rig/estimates.hpp"
#include "tests/rig/lab.hpp"

namespace yoke::rig {
namespace {

std::string adjustment(const Folder& folder, std::string_view range, int trials) {
  return folder.write(
      "adjust.toml",
      fmt::format("name = 'adjust'\nbackground = 1\ngap_ms = 100\nkeys = {{ right = 350.0 }}\n"
                  "design = {{ repeats = {}, repeat_invalid = false }}\n"
                  "measure = [{{ name = 'sd', kind = 'circular_sd' }}]\n"
                  "[question]\nby = 'adjustment'\nexpected = '$right'\n{}\n"
                  "picture = {{ kind = 'disc', size_deg = 2, luminance = 0.25 }}\n"
                  "[[event]]\nname = 'ask'\ntimed = true\nuntil = 'response'\n",
                  trials, range));
}

constexpr std::string_view kCircle = "min = 0\nmax = 360\ncircular = true";

/// Until its main thread hears that the dial is up, Yoke takes a move as a new resting place.
void wait_for_dial(Lab& lab) {
  REQUIRE(lab.next_trial());
  sleep_ms(100);
}

/// The disc's quarter of full light is 136 at a gamma of 2.2.
bool shows_disc(const Lab& lab) {
  const auto readings = lab.photodiode.readings();
  return !readings.empty() && std::abs(readings.back().centre - 136) <= 1;
}

TEST_CASE("A robot turns the dial with the mouse, and a click without moving is no answer",
          "[window]") {
  Lab lab;
  Process& program = lab.run(adjustment(lab.folder, kCircle, 2));
  wait_for_dial(lab);
  CHECK(lab.photodiode.readings().back().centre > 200);
  lab.robot.move(512 - 100, 384 - 100);
  CHECK(eventually([&] { return shows_disc(lab); }));
  lab.robot.click(512 - 100, 384 - 100);
  wait_for_dial(lab);
  lab.robot.click(512 - 100, 384 - 100);
  lab.robot.click(512 + 200, 384);
  REQUIRE(program.wait().status == 0);
  CHECK(lab.folder.rows("SELECT response, correct FROM responses") == Words{"135|0", "0|1"});
}

TEST_CASE("A click made before the mouse moved is no answer, though it is heard of after",
          "[unit]") {
  const Briefing briefing{.question = {.dial = {0, 360, true}},
                          .screen = {800, 600, Centimetres{40}, Centimetres{40}, Hertz{60}}};
  const PixelPoint rest{Pixels{400}, Pixels{100}};
  PixelPoint pointer = rest;
  const auto dial = dial_answer(briefing, [&] { return pointer; });
  const AnswerWindow window{now(), now()};
  Response response;
  const auto answers = [&](Instant clicked) {
    dial->take({.kind = InputEvent::Kind::click, .time = clicked, .place = rest});
    return dial->judge(window, response);
  };
  pointer = {Pixels{700}, Pixels{300}};
  const Instant heard = now();
  REQUIRE_FALSE(dial->judge(window, response));
  CHECK_FALSE(answers(window.onset));
  CHECK_FALSE(answers(heard + Milliseconds{3}));  // A stamp may be this late.
  CHECK(answers(now() + Seconds{1}));             // There and back again is a choice.
  CHECK(response.answer == "90");
}

TEST_CASE("A slip of the mouse between dials, with its button down, does not set the next",
          "[window]") {
  Lab lab;
  Process& program = lab.run(adjustment(lab.folder, kCircle, 2), {"--set", "gap_ms=1000"});
  wait_for_dial(lab);
  lab.robot.press(512, 384 - 100);
  REQUIRE(eventually([&] { return !lab.photodiode.readings().back().lit; }));
  sleep_ms(200);
  lab.robot.move(512 + 20, 384 - 100);
  lab.robot.let_go();
  wait_for_dial(lab);
  lab.robot.click(512 + 20, 384 - 100);
  lab.robot.click(512 - 200, 384);
  REQUIRE(program.wait().status == 0);
  CHECK(lab.folder.rows("SELECT response FROM responses") == Words{"90", "180"});
}

TEST_CASE("A click outside a pilot's window is no answer", "[window]") {
  Lab lab;
  Process& program = lab.run(adjustment(lab.folder, kCircle, 1), {"--pilot"});
  int wiggle = 10;
  REQUIRE(eventually([&] {
    lab.robot.tap(kSpace);
    lab.robot.move(512 + (wiggle = -wiggle), 300);
    return shows_disc(lab);
  }));
  lab.robot.click(5, 384);
  sleep_ms(100);
  lab.robot.click(512 + 200, 384);
  REQUIRE(program.wait().status == 0);
  CHECK(lab.folder.rows("SELECT response FROM responses") == Words{"0"});
}

TEST_CASE("A robot sets a linear scale, whose ends hold", "[window]") {
  Lab lab;
  Process& program =
      lab.run(adjustment(lab.folder, "min = 100\nmax = 400\nlabels = ['less', 'more']", 2));
  wait_for_dial(lab);
  lab.robot.click(512, 650);
  wait_for_dial(lab);
  lab.robot.click(1020, 650);
  REQUIRE(program.wait().status == 0);
  CHECK(lab.folder.rows("SELECT response FROM responses") == Words{"250", "400"});
}

TEST_CASE("guess spreads an adjustment evenly, and is right as often as the tolerance allows",
          "[commands]") {
  const Folder folder;
  folder.must({"simulate", adjustment(folder, kCircle, 4000), "--model", "guess"});
  CHECK(folder.number("SELECT avg(correct) FROM responses") == Approx(0.25).margin(0.03));
  CHECK(folder.number("SELECT avg(response + 0) FROM responses") == Approx(180).margin(8));
  CHECK(folder.number("SELECT count(DISTINCT response) FROM responses") > 3000);
}

TEST_CASE("Imported adjustments are scored and measured round the circle", "[commands]") {
  const Folder folder;
  const std::string file = adjustment(folder, kCircle, 1);
  std::string csv = "expected,response\n";
  for (int i = 0; i < 10; ++i) csv += "350.0,20\n10,340\n";
  folder.must({"import", folder.write("t.csv", csv), "--experiment", file, "--subject", "A"});
  CHECK(folder.number("SELECT min(correct) FROM responses") == 1);
  folder.must({"compare", file, "--table", "table.csv"});
  // Errors of 30 degrees each way have a mean vector of length cos 30.
  CHECK(from_table(folder, "A", "sd", {}).value ==
        Approx(degrees(std::sqrt(-std::log(0.75))).value).epsilon(0.001));

  const Exit word = folder.yoke({"import", folder.write("w.csv", "expected,response\n10,up\n"),
                                 "--experiment", file, "--subject", "B"});
  CHECK(word.status == 2);
}

TEST_CASE("An adjustment that cannot work is refused", "[commands]") {
  const auto [range, advice] =
      GENERATE(std::pair{"min = 5\nmax = 5", "above min"},
               std::pair{"min = 0\nmax = 100", "give a number from 0 to 100"},
               std::pair{"min = 0\nmax = 400\nlabels = ['one']", "two or more"},
               std::pair{"min = 0\nmax = 400\noptions = ['a', 'b']", "options"});
  const Folder folder;
  const Exit exit = folder.yoke({"simulate", adjustment(folder, range, 1), "--model", "guess"});
  CHECK(exit.status == 2);
  CHECK(exit.err == Mentions{advice});
}

}  // namespace
}  // namespace yoke::rig
