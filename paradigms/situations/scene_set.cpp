#include "paradigms/situations/scene_set.hpp"

#include <algorithm>
#include <boost/algorithm/string/replace.hpp>

#include "paradigms/situations/situation_file.hpp"
#include "paradigms/situations/staging.hpp"
#include "stimuli/error.hpp"
#include "stimuli/file.hpp"
#include "stimuli/render.hpp"

extern "C" const char yoke_dog_walking_toml[], yoke_kite_flying_toml[];

namespace yoke {
namespace {

using namespace situations;

/// Scenes to study are this many pixels high, whatever the rig.
constexpr int kStudyPixels = 420;

Settings situation_named(const Settings& table) {
  const std::string name = table.text("from");
  if (name == "dog-walking") return Settings::parse(yoke_dog_walking_toml, name);
  if (name == "kite-flying") return Settings::parse(yoke_kite_flying_toml, name);
  if (!std::filesystem::is_regular_file(table.path("from"))) {
    table.refuse("from", "give dog-walking, kite-flying, or a situation's TOML file");
  }
  return Settings::parse(read_text(table.path("from"), 1), table.path("from").string());
}

/// `draw` is given the size of the screen, which is so far off as to be flat.
Picture fill_screen(double aspect, const auto& draw) {
  const int width = std::clamp(static_cast<int>(std::lround(kStudyPixels * aspect)), 1, 16384);
  const Screen screen{width, kStudyPixels, Centimetres{1}, Centimetres{100}, Hertz{60}};
  const Degrees pixel{1 / screen.pixels_per_degree()};
  Scene scene{Light::grey(0.5), {}};
  draw(Point{pixel * width, pixel * kStudyPixels}, scene);
  return render(scene, screen);
}

void study_drawings(const Cast& cast, Album& album) {
  album.boxes = [&cast](int number) { return stage_for_study(cast, number).boxes; };
  album.picture = [&cast](int number) {
    return fill_screen(kSceneWidth, [&](Point size, Scene& scene) {
      stage_for_study(cast, number).sketch.draw({}, size.x, scene);
    });
  };
}

void study_photographs(const Photographs& photographs, Album& album) {
  const auto list = std::make_shared<std::vector<Photograph>>();
  for (const auto& entry : photographs) list->push_back(entry.second);
  album.scenes = static_cast<int>(list->size());
  album.boxes = [list](int number) { return list->at(number).boxes; };
  album.picture = [list](int number) {
    const auto& file = list->at(number).file;
    return fill_screen(1.0 * file->width_px / file->height_px, [&](Point size, Scene& scene) {
      scene.elements.emplace_back(Photo{file, {}, std::max(size.x, size.y)});
    });
  };
}

void require_unseen(const Photographs& studied, const Photographs& shown, const Settings& table) {
  std::map<std::string_view, std::string_view> names;
  for (const auto& [id, photograph] : shown) names[photograph.file->base64] = photograph.file->name;
  for (const auto& [id, photograph] : studied) {
    const auto same = names.find(photograph.file->base64);
    if (same == names.end()) continue;
    table.refuse("study", fmt::format("its {} is the trials' {}, so a model would be told that "
                                      "answer; use other pictures",
                                      photograph.file->name, same->second));
  }
}

/// Whether some box is a usual filler of each required role that objects fill.
bool has_usual_objects(const Photograph& photograph, const Situation& situation) {
  return std::ranges::all_of(situation.roles, [&](const Situation::Role& role) {
    return !role.required || std::ranges::any_of(role.usual, [&](int node) {
      const auto& [name, kind] = situation.concepts[node];
      return kind != Situation::Kind::object ||
             std::ranges::contains(photograph.boxes, name, &LabelledBox::label);
    });
  });
}

/// Gives a kind to each photograph that came without one.
void sort_by_boxes(Photographs& shown, const Situation& situation, const Settings& table) {
  bool unsorted = false;
  bool any_example = false;
  for (auto& [id, photograph] : shown) {
    if (photograph.scene.empty()) {
      unsorted = true;
      photograph.scene = has_usual_objects(photograph, situation) ? "typical" : "absent";
    }
    any_example = any_example || photograph.scene == "typical" || photograph.scene == "slipped";
  }
  if (unsorted && !any_example) {
    table.refuse("photographs",
                 "no picture has a box for each required role; name the categories as the "
                 "situation names its concepts, or give each image a \"scene\"");
  }
}

StimulusKind situation_stimulus(std::shared_ptr<const SceneSet> scenes) {
  return {
      "situation",
      {{"variant", KeyType::text},
       {"number", KeyType::number, {}, {0, 1e9}},
       size_property("size_deg")},
      [scenes = std::move(scenes)](const Properties& p, Scene& scene) {
        const int number = static_cast<int>(p.number("number"));
        if (scenes->shown.empty()) {
          stage(*scenes->cast, p.text("variant"), number)
              .sketch.draw(p.centre(), p.angle("size_deg"), scene);
        } else if (const auto found = scenes->shown.find(number); found != scenes->shown.end()) {
          scene.elements.emplace_back(Photo{found->second.file, p.centre(), p.angle("size_deg")});
        } else {
          throw BadInput("no photograph has the id {}", number);
        }
      }};
}

}  // namespace

void gather_situation(Settings& file) {
  Settings table = file.table("situation");
  if (!file.has("situation")) throw BadInput("the situations paradigm needs a [situation] table");
  if (table.has("network")) return;
  const Settings network = situation_named(table);
  read_situation(network);  // So that its errors name its own file.
  std::string instructions = file.text("instructions", "");
  boost::replace_all(instructions, "{situation}", network.text("title"));
  file.assign_table("filled", {{"instructions", instructions}});
  file.merge(file.table("filled"), Settings::Clash::replace);
  file.erase("filled");
  table.assign_table("network", {});
  table.table("network").merge(network, Settings::Clash::replace);

  if (table.has("study")) gather_coco(table, "study", "studied");
  if (!table.has("photographs")) return;
  gather_coco(table, "photographs", "shown");
  std::vector<Condition> rows;
  for (const auto& entry : read_photographs(table.table("shown"))) {
    rows.push_back({{"number", 1.0 * entry.first}});
  }
  file.erase("practice");
  file.assign("design.repeats", "1");
  Settings design = file.table("design");
  design.table("factors").erase("scene");
  design.assign_rows("conditions", rows);
}

Materials read_scene_set(const Settings& file) {
  const Settings table = file.table("situation");
  table.allow({"from", "study_scenes", "study", "photographs", "network", "studied", "shown"});
  const Settings network = table.table("network");
  Album album{read_situation(network), {}, table.whole("study_scenes", {20, 5000}, 300)};
  SceneSet set{nullptr, read_photographs(table.table("shown"))};
  if (network.has("drawn")) {
    set.cast =
        &find_named(casts(), "drawn situation", network.text("drawn"), network.where("drawn"));
  } else if (set.shown.empty()) {
    table.refuse("from", "it says nothing of what is drawn, so give situation.photographs");
  }
  sort_by_boxes(set.shown, album.situation, table);

  if (const Photographs studied = read_photographs(table.table("studied")); !studied.empty()) {
    require_unseen(studied, set.shown, table);
    study_photographs(studied, album);
  } else if (set.cast != nullptr) {
    study_drawings(*set.cast, album);
  } else {
    album.scenes = 0;
  }
  for (const auto& [path, value] : table.flatten()) {
    if (!path.starts_with("shown.")) album.identity = hash_of(album.identity, path, value);
  }
  set.album = std::make_shared<const Album>(std::move(album));
  const auto scenes = std::make_shared<const SceneSet>(std::move(set));
  return {scenes, {situation_stimulus(scenes)}};
}

const SceneSet& scenes_of(const Experiment& experiment) {
  return *std::any_cast<const std::shared_ptr<const SceneSet>&>(experiment.materials.held);
}

}  // namespace yoke
