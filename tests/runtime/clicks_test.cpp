// Words, areas and rating scales to click on, in the real window.
#include <csignal>

#include "runtime/presenter/x_input.hpp"
#include "tests/check.hpp"
#include "tests/rig/lab.hpp"

namespace yoke::rig {
namespace {

Process& ask(Lab& lab, std::string_view question) {
  return lab.run(lab.folder.write(
      "ask.toml", fmt::format("name = 'ask'\nbackground = 1\ndesign.repeats = 2\ngap_ms = 100\n"
                              "design.repeat_invalid = false\nquestion = {}\n"
                              "[[event]]\nname = 'ask'\ntimed = true\nuntil = 'response'\n",
                              question)));
}

/// The middles of the grey faces in the first row of buttons, from the left.
std::vector<std::pair<int, int>> buttons_on(const Capture& screen) {
  std::vector<std::pair<int, int>> found;
  for (int y = screen.height / 2; y < screen.height && found.empty(); ++y) {
    for (int x = 0, run = 0; x < screen.width; ++x) {
      const bool face = screen.grey(x, y) > 225 && screen.grey(x, y) < 245;
      if (!face && run > 40) found.emplace_back(x - run / 2, y + 10);
      run = face ? run + 1 : 0;
    }
  }
  return found;
}

void click_button(Lab& lab, std::size_t index, std::size_t count) {
  const auto buttons = buttons_on(*lab.next_trial().value().capture);
  REQUIRE(buttons.size() == count);
  std::this_thread::sleep_for(Milliseconds{50});
  lab.robot.click(5, 300);
  lab.robot.click(buttons[index].first, buttons[index].second);
}

TEST_CASE("A rating is given by a click on its point, or by its digit", "[window]") {
  Lab lab;
  Process& program =
      ask(lab, "{ by = 'rating', max = 7, labels = ['Bad', 'Good'], prompt = 'How?' }");
  click_button(lab, 4, 7);
  lab.next_trial();
  std::this_thread::sleep_for(Milliseconds{50});
  lab.robot.tap('8');
  lab.robot.tap('2');
  program.wait();
  CHECK(lab.folder.rows("SELECT response, correct, detail ->> 'by' FROM responses") ==
        Words{"5||click", "2||key"});
}

TEST_CASE("A click on a word answers with it", "[window]") {
  Lab lab;
  Process& program =
      ask(lab, "{ by = 'click', options = ['cat', 'dog', 'owl'], expected = 'owl' }");
  click_button(lab, 2, 3);
  click_button(lab, 0, 3);
  program.wait();
  CHECK(lab.folder.rows("SELECT response, correct FROM responses") == Words{"owl|1", "cat|0"});
}

TEST_CASE("A click keeps its place when the program is held up and the mouse moves on",
          "[window]") {
  Lab lab;
  Process& program = ask(lab, "{ by = 'click', options = ['cat', 'dog', 'owl'] }");
  const auto buttons = buttons_on(*lab.next_trial().value().capture);
  REQUIRE(buttons.size() == 3);
  sleep_ms(200);
  program.signal(SIGSTOP);
  sleep_ms(20);
  lab.robot.click(buttons[0].first, buttons[0].second);
  lab.robot.move(buttons[2].first, buttons[2].second);
  program.signal(SIGCONT);
  click_button(lab, 1, 3);
  program.wait();
  CHECK(lab.folder.rows("SELECT response FROM responses") == Words{"cat", "dog"});
}

TEST_CASE("The click that gives the window back its focus is not reported", "[window]") {
  Lab lab({.keep = Photodiode::Keep::nothing});
  const Connection manager(lab.display);
  lab.robot.steal_focus();
  const xcb_window_t window = manager.sync();
  lab.robot.return_focus();
  setenv("DISPLAY", lab.display.c_str(), 1);
  XInput input({.id = window});
  unsetenv("DISPLAY");
  const auto clicks_reported = [&] {
    lab.robot.click(110, 10);
    sleep_ms(100);
    return std::ranges::count(input.read(), InputEvent::Kind::click, &InputEvent::kind);
  };
  xcb_set_input_focus(manager, XCB_INPUT_FOCUS_NONE, window, XCB_CURRENT_TIME);
  manager.sync();
  CHECK(clicks_reported() == 0);
  sleep_ms(50);
  CHECK(clicks_reported() == 1);
}

TEST_CASE("A click in an area answers with it, and its place is kept", "[window]") {
  Lab lab;
  Process& program = ask(lab,
                         "{ by = 'click', options = ['up', 'right'], areas = ["
                         "{ y_deg = 10, width_deg = 4, height_deg = 4 },"
                         "{ x_deg = 10, width_deg = 4, height_deg = 4 }] }");
  for (const auto& [x, y] : {std::pair{693, 384}, std::pair{512, 203}}) {  // 1024 tan(10°) = 181.
    lab.next_trial();
    std::this_thread::sleep_for(Milliseconds{50});
    lab.robot.click(512, 384);
    lab.robot.click(x, y);
  }
  program.wait();
  CHECK(lab.folder.rows("SELECT response, CAST(round(detail ->> 'x_deg') AS INT), "
                        "CAST(round(detail ->> 'y_deg') AS INT) FROM responses") ==
        Words{"right|10|0", "up|0|10"});
}

}  // namespace
}  // namespace yoke::rig
