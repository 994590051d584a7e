#include <boost/algorithm/string/replace.hpp>

#include "paradigms/experiment_file.hpp"
#include "paradigms/situations/staging.hpp"
#include "paradigms/trial.hpp"
#include "tests/check.hpp"
#include "tests/rig/lab.hpp"

namespace yoke::rig {
namespace {

bool touch(const SceneBox& a, const SceneBox& b) {
  return a.left <= b.right() && b.left <= a.right() && a.top <= b.bottom() && b.top <= a.bottom();
}

std::vector<SceneBox> labelled(const std::vector<LabelledBox>& boxes, const Words& labels) {
  std::vector<SceneBox> found;
  for (const auto& [label, box] : boxes) {
    if (std::ranges::contains(labels, label)) found.push_back(box);
  }
  return found;
}

/// Whether a lead joins a person to an animal on the same ground.
bool shows_a_walk(const std::vector<LabelledBox>& boxes) {
  for (const SceneBox& person : labelled(boxes, {"person"})) {
    for (const SceneBox& pet : labelled(boxes, {"dog", "cat", "iguana"})) {
      for (const SceneBox& lead : labelled(boxes, {"leash", "rope"})) {
        if (touch(lead, person) && touch(lead, pet) && pet.bottom() > person.y()) return true;
      }
    }
  }
  return false;
}

TEST_CASE("A scrambled scene has the objects of a walk, and only an example has its relations",
          "[unit]") {
  const situations::Cast& cast = situations::casts().front();
  for (const auto& [kind, variants] : cast.variants) {
    for (int number = 0; number < 120; ++number) {
      const std::string& variant = variants[number % variants.size()];
      INFO(variant << ' ' << number);
      const std::vector<LabelledBox> boxes = stage(cast, variant, number).boxes;
      CHECK(shows_a_walk(boxes) == (kind == "typical" || kind == "slipped"));
      const bool all_there =
          std::ranges::none_of(Words{"person", "dog", "leash"},
                               [&](const auto& label) { return labelled(boxes, {label}).empty(); });
      if (kind != "slipped") CHECK(all_there == (kind != "absent"));
    }
  }
}

TEST_CASE("A rating from yes_from up is scored as yes", "[unit]") {
  const Experiment experiment = load_experiment({"situations", {"question.yes_from=2"}});
  CHECK(experiment.chance() == 0.5);
  CHECK(is_right(experiment.question, "2", "yes"));
  CHECK(is_right(experiment.question, "1.5", "no"));
  CHECK_FALSE(is_right(experiment.question, "5", "no"));
  CHECK_FALSE(is_right(experiment.question, {}, "no"));
}

TEST_CASE("A mistake in a situation's file is named with its line", "[unit]") {
  const std::string sound =
      "title = 'a dog'\ndrawn = 'dog-walking'\nconcepts = { objects = ['dog', 'cat'], actions = "
      "['sits'] }\n"
      "roles = [{ name = 'pet', is = 'dog' }, { name = 'foe', is = 'cat' }]\n"
      "relations = [{ subject = 'pet', is = 'above', object = 'foe' }]\n"
      "slips = [{ from = 'dog', to = 'cat', length = 0.5 }]\n";
  const auto [right, wrong, line, advice] =
      GENERATE(std::tuple{"is = 'dog'", "is = 'dogg'", 4, "did you mean 'dog'"},
               std::tuple{"is = 'dog'", "is = 'sits'", 4, "name one or more objects"},
               std::tuple{"'above'", "'under'", 5, "unknown relation 'under'"},
               std::tuple{"0.5", "2", 6, "length is 2"},
               std::tuple{"to = 'cat'", "to = 'sits'", 6, "from the same list"},
               std::tuple{"'dog-walking'", "'juggling'", 2, "kite-flying"});
  const Folder folder;
  const auto load = [&](const std::string& text) {
    return load_experiment({"situations", {"situation.from=" + folder.write("mine.toml", text)}});
  };
  CHECK(load(sound).instructions == Mentions{"show a dog, or"});
  const std::string message =
      refusal([&] { load(boost::replace_first_copy(sound, right, wrong)); });
  CHECK(message == Mentions{fmt::format("mine.toml:{}: ", line)});
  CHECK(message == Mentions{advice});
}

TEST_CASE("COCO files give the photographs to show and to study, and are stored with the run",
          "[unit]") {
  const Folder folder;
  for (const std::string colour : {"red", "green", "blue"}) {
    folder.write(colour + ".svg",
                 "<svg xmlns='http://www.w3.org/2000/svg' width='512' height='256'>"
                 "<rect width='512' height='256' fill='" +
                     colour + "'/></svg>");
  }
  const std::string shown = R"({"categories": [{"id": 3, "name": "person"}],
      "images": [{"id": 7, "file_name": "red.svg", "width": 512}, {"id": 9, "file_name": "green.svg"}],
      "annotations": [{"image_id": 7, "category_id": 3, "bbox": [128, 64, 32, 500]}]})";
  const std::string studied = boost::replace_first_copy(
      boost::replace_first_copy(shown, R"(, {"id": 9, "file_name": "green.svg"})", ""), "red",
      "blue");
  const auto load = [&](const std::string& trials) {
    return load_experiment(
        {"situations",
         {"situation.from=" + folder.write("s.toml",
                                           "title = 'someone'\nconcepts.objects = ['person']\n"
                                           "roles = [{ name = 'one', is = 'person' }]"),
          "situation.study=" + folder.write("train.json", studied),
          "situation.photographs=" + folder.write("test.json", trials)}});
  };
  const Experiment experiment = stored_experiment(load(shown).resolved);
  CHECK(experiment.fingerprint == load(shown).fingerprint);
  Words answers;
  for (Condition cell : experiment.design.cells) {
    complete_condition(experiment, cell, {});
    answers.push_back(to_text(cell.at("variant")) + ' ' + *make_trial(experiment, cell).expected);
  }
  CHECK(answers == Words{"red.svg yes", "green.svg no"});
  const auto album = brief(experiment, experiment.screen).album;
  REQUIRE(album->scenes == 1);
  const SceneBox box = album->boxes(0).at(0).box;  // In heights, and cut at the bottom.
  CHECK(std::array{box.left, box.top, box.width, box.height} == std::array{0.5, 0.25, 0.125, 0.75});

  for (const auto& [right, wrong, advice] :
       {std::tuple{"[128,", "[900,",
                   "test.json: annotations[0]: bbox is [900,64,32,500]; it lies outside"},
        std::tuple{"\"category_id\": 3", "\"category_id\": 4", "category_id is 4"},
        std::tuple{"128, 64, 32, 500", "0.2, 0.2, 0.1, 0.7", "give pixels"},
        std::tuple{"person", "Person", "no picture has a box for each required role"},
        std::tuple{"green.svg", "gone.svg", "images[1]: file_name is \"gone.svg\""},
        std::tuple{"green.svg", "blue.svg", "a model would be told"},
        std::tuple{"\"width\": 512", "\"width\": 640", "misplaced"},
        std::tuple{"\"images\"", "images", "line 2"}}) {
    CHECK(refusal([&, r = right, w = wrong] { load(boost::replace_first_copy(shown, r, w)); }) ==
          Mentions{advice});
  }
  const std::string deep = std::string(200'000, '[') + std::string(200'000, ']');
  CHECK(refusal([&] { load(boost::replace_first_copy(shown, "[128, 64, 32, 500]", deep)); }) ==
        Mentions{"test.json:3"});
}

TEST_CASE("A robot completes a run of situations, and its ratings are scored", "[window]") {
  Lab lab;
  Process& program = lab.run("situations", {"--repeats", "1", "--set", "practice.repeats=0",
                                            "--set", "design.repeat_invalid=false", "--set",
                                            "scene_ms=100", "--set", "event.fixation.ms=100"});
  while (const auto reading = lab.next_trial()) {
    const Capture& screen = *reading->capture;
    CHECK(std::set(screen.pixels.begin(), screen.pixels.end()).size() > 200);  // A scene is up.
    std::this_thread::sleep_for(Milliseconds{50});
    lab.robot.tap('4');
  }
  CHECK(program.wait().status == 0);
  CHECK(lab.folder.rows(
            "SELECT condition ->> 'scene', response, correct FROM responses ORDER BY 1") ==
        Words{"absent|4|0", "scrambled|4|0", "slipped|4|1", "typical|4|1"});
}

}  // namespace
}  // namespace yoke::rig
