#include <algorithm>

#include "paradigms/experiment_file.hpp"
#include "runtime/engine/replay.hpp"
#include "runtime/presenter/stage.hpp"
#include "tests/check.hpp"
#include "tests/rig/lab.hpp"
#include "tests/rig/reader.hpp"
#include "tests/rig/scenarios.hpp"

namespace yoke::rig {
namespace {

/// Every frame that a yoked model is given, up to the answer screen, as the rig would encode it.
class Camera : public Observer {
 public:
  void study(const Briefing& /*briefing*/) override {}
  Response respond(const Presentation& presentation) override {
    for (const Interval& interval : presentation.intervals) {
      const int count = interval.until_response ? 0 : interval.moving ? interval.frames->value : 1;
      for (int frame = 0; frame < count; ++frame) {
        EncodedPicture encoded;
        const auto picture = interval.film(Frames{frame});
        Encoding(2.2).encode(*picture, encoded, picture_hash(*picture));
        encoded.rects.push_back(kPhotodiodePatch);
        encoded.pixels.insert(encoded.pixels.end(), kPhotodiodePatch.area(),
                              interval.timed ? 0xFFFFFFFF : 0xFF000000);
        frames.push_back(
            encoded.flatten({0, 0, presentation.screen.width_px, presentation.screen.height_px}));
      }
    }
    return {};
  }

  std::vector<std::vector<std::uint32_t>> frames;
};

/// How many of a yoked model's frames there were, and how many the X server held, in that order.
std::pair<int, int> frames_matched(Lab& lab, const std::string& name) {
  Store store(lab.folder / "results.db", Store::Use::existing);
  const std::vector<Run> runs = store.runs(name);
  const Run& person = *std::ranges::find(runs, Kind::pilot, &Run::kind);
  const Experiment experiment = stored_experiment(*person.definition);
  Replay replay(store, experiment, person, "camera");
  Camera camera;
  run_trials(experiment, person.screen, replay, camera, [](const Attempt&) {});

  int matched = 0;
  for (const Reading& reading : lab.photodiode.readings()) {
    if (matched < std::ssize(camera.frames) && reading.capture &&
        reading.capture->pixels == camera.frames[matched]) {
      ++matched;
    }
  }
  return {static_cast<int>(camera.frames.size()), matched};
}

Words two_places() {
  return {"--set", "design.conditions=[{x_deg=10},{x_deg=-4,y_deg=-7}]", "--set",
          "design.level.min=1.5"};
}

TEST_CASE("A robot reads its way through a run, and a yoked model gets the same pixels",
          "[window]") {
  Lab lab({.keep = Photodiode::Keep::all_frames});
  Process& program = lab.run(
      "crowding", two_places() + Words{"--repeats", "3", "--set", "design.break_every=4", "--set",
                                       "practice.conditions=[{axis='none'}]", "--set",
                                       "event.fixation.ms=100", "--set", "event.blank.ms=100"});
  const std::string letters = lab.answer_letters(100);
  const Exit exit = program.wait();
  REQUIRE(exit.status == 0);
  CHECK(exit.out == Mentions{"6 valid of 6 planned"});
  CHECK(exit.out == Mentions{"this is a pilot run"});
  CHECK(exit.err == Mentions{"letters (timed)  150 ms"});
  CHECK(lab.folder.rows(
            "SELECT lower(group_concat(expected, '')), min(correct), kind, rig FROM responses") ==
        Words{letters + "|1|pilot|rig"});

  const auto [frames, matched] = frames_matched(lab, "crowding");
  CHECK(frames == 3 * std::ssize(letters));
  CHECK(matched == frames);

  lab.folder.must({"simulate", "crowding", "--model", "poder", "--yoked", "R1"});
  CHECK(lab.folder.number("SELECT count(*) FROM side_by_side WHERE human_response = expected AND"
                          " human_rt_ms > 0 AND model_response IS NOT NULL") ==
        std::ssize(letters));
  CHECK(lab.folder.must({"compare", "crowding", "--report", "report.html"}).out ==
        Mentions{"R1, pilot"});
  CHECK(lab.folder.read("report.html") == Mentions{"poder:R1"});

  SECTION("A picture that is not the one shown is refused") {
    lab.folder.rows("UPDATE stills SET zstd = (SELECT zstd FROM stills LIMIT 1)");
    CHECK(lab.folder
              .yoke({"simulate", "crowding", "--model", "poder", "--yoked", "R1", "--seed", "2"})
              .err == Mentions{"has changed"});
    lab.folder.rows("DELETE FROM stills");
    CHECK(frames_matched(lab, "crowding").second == frames);
    lab.folder.rows("UPDATE runs SET distance_cm = 41");
    CHECK_THROWS(frames_matched(lab, "crowding"));
  }
}

TEST_CASE("Every frame of a moving stimulus reaches the screen and the model", "[window]") {
  const std::string toml = GENERATE(
      drifting_gabors(12),
      std::string("name = 'gabors'\nquestion = { options = ['a', 'b'] }\ndesign = { repeat_invalid "
                  "= false }\n"
                  "[[event]]\nname = 'turn'\nframes = 12\ntimed = true\n"
                  "show = { kind = 'wire', object = 4, size_deg = 12, turn_deg_per_s = 90 }\n"));
  Lab lab({.hz = 20 / kSlowdown});
  Process& program = lab.run(lab.folder.write("moving.toml", toml));
  lab.next_trial();
  REQUIRE(program.wait().status == 0);
  CHECK(frames_matched(lab, "gabors") == std::pair{12, 12});
  CHECK(lab.folder.rows("SELECT planned_frames, shown_frames = 12 OR NOT valid FROM events JOIN "
                        "responses USING (run_id)") == Words{"12|1"});
}

/// How much a lit frame, `shift` pixels right of its centre, differs from the centre of the most
/// similar unlit one.
int strangeness(const Capture& test, int shift, const std::vector<Reading>& seen) {
  constexpr int kReach = 50;
  int least = std::numeric_limits<int>::max();
  for (const Reading& reading : seen) {
    if (reading.lit || !reading.capture) continue;
    int difference = 0;
    for (int y = test.height / 2 - kReach; y < test.height / 2 + kReach; y += 2) {
      for (int x = test.width / 2 - kReach; x < test.width / 2 + kReach; x += 2) {
        difference += std::abs(test.grey(x + shift, y) - reading.capture->grey(x, y));
      }
    }
    least = std::min(least, difference);
  }
  return least;
}

TEST_CASE("A robot learns an object from its motion, and passes both tasks of views", "[window]") {
  const bool paired = GENERATE(false, true);
  Lab lab({.hz = 20, .size = "800x600", .keep = Photodiode::Keep::all_frames});
  Process& program = lab.run(
      "views", {"--set", paired ? "preset=2afc" : "form=blob", "--set", "arc=inter", "--set",
                "angle_deg=75", "--repeats", "2", "--set", "event.first_view.ms=600", "--set",
                "event.second_view.ms=600", "--set", "event.fixation.ms=100"});
  while (const auto trial = lab.next_trial()) {
    const auto at = [&](int shift) {
      return strangeness(*trial->capture, shift, lab.photodiode.readings());
    };
    // A pair's centres are at 4.2 degrees, which is 59 px.
    lab.robot.tap(paired ? (at(-59) < at(59) ? 'f' : 'j') : (at(0) == 0 ? 'y' : 'n'));
  }
  INFO(program.wait().err);
  REQUIRE(program.wait().status == 0);
  CHECK(lab.folder.rows("SELECT count(*), min(correct) FROM responses WHERE phase = 'test' AND "
                        "valid") == Words{"4|1"});

  const auto [frames, matched] = frames_matched(lab, "views");
  CHECK(frames >= 24);
  CHECK(matched == frames);
  CHECK(lab.folder.rows("SELECT DISTINCT planned_frames, shown_frames = 12 OR NOT valid FROM events"
                        " JOIN responses USING (run_id, trial_index) WHERE name LIKE '%_view'") ==
        Words{"12|1"});
  if (!paired) return;
  lab.folder.must({"simulate", "views", "--model", "alignment", "--yoked", "R1", "--param",
                   "lapse=0", "--param", "noise=0"});
  CHECK(lab.folder.number("SELECT sum(model_correct) FROM side_by_side WHERE valid") == 4);
}

TEST_CASE("What is drawn has its stated size in degrees, even on a scaled desktop", "[window]") {
  Lab lab({.more_server_options = {"-dpi", "192"}});
  lab.start(
      yoke_command(Words{"run", "crowding", "--subject", "R1"} + quick_crowding() +
                   Words{"--conditions",
                         lab.folder.write("c.csv", "x_deg,size_deg,axis,target\n15,4,none,H\n")}),
      {"GDK_SCALE=2", "QT_SCALE_FACTOR=2"});
  const Rect letter = middle_mark(*lab.next_trial().value().capture);
  CHECK(letter.x == Approx(512 + 1024 * std::tan(radians(Degrees{13}))).margin(1));
  CHECK(letter.right() == Approx(512 + 1024 * std::tan(radians(Degrees{17}))).margin(1));
}

TEST_CASE("Quitting and resuming continues the run; running again starts a new visit", "[window]") {
  Lab lab;
  const Words design = quick_crowding() + two_places() + Words{"--repeats", "3"};
  Process& first = lab.run("crowding", design);
  lab.answer_letters(2);
  const auto cut_short = lab.next_trial();
  lab.robot.tap(kEscape);
  CHECK(eventually([&] { return lab.robot.tap('q'), !first.running(); }));
  CHECK(first.wait().status == 0);
  CHECK(first.wait().out == Mentions{"continue it with --resume"});
  CHECK(lab.folder.number("SELECT count(*) FROM responses") == 2);

  CHECK(lab.run("crowding", {"--visit", "1"}).wait().err == Mentions{"has a visit 1 already"});
  CHECK(lab.run("crowding", {"--resume", "--repeats", "9"}).wait().err ==
        Mentions{"other settings"});
  for (const char* change : {"distance_cm = 50", "distance_cm = 40\ngamma = 1"}) {
    lab.folder.write("far.toml", fmt::format("width_cm = 40\nvirtual = true\n{}\n", change));
    CHECK(lab.run("crowding", {"--resume", "--rig", "far.toml"}).wait().err ==
          Mentions{"same rig"});
  }

  Process& second = lab.run("crowding", {"--resume"});
  const auto again = lab.next_trial();
  CHECK((again.value().capture->pixels == cut_short.value().capture->pixels));
  lab.robot.tap('d');
  lab.answer_letters(100);
  CHECK(second.wait().out == Mentions{"6 valid of 6 planned"});
  CHECK(lab.run("crowding", {"--resume"}).wait().err == Mentions{"is finished"});

  const Words visit_one = lab.folder.rows("SELECT * FROM responses");
  lab.run("crowding", design + Words{"--trials", "4"});
  lab.answer_letters(100);
  CHECK(lab.folder.rows("SELECT * FROM responses WHERE visit = 1") == visit_one);
  CHECK(
      lab.folder.rows(
          "SELECT count(*), count(DISTINCT condition) > 6 FROM responses WHERE trial_index < 4") ==
      Words{"8|1"});
}

}  // namespace
}  // namespace yoke::rig
