#include "paradigms/drawings.hpp"

#include <algorithm>
#include <array>
#include <boost/algorithm/string/case_conv.hpp>
#include <set>

#include "paradigms/folders.hpp"
#include "stimuli/artwork.hpp"
#include "stimuli/error.hpp"
#include "stimuli/file.hpp"
#include "stimuli/png.hpp"
#include "stimuli/unicode.hpp"

extern "C" const char yoke_objects_toml[], yoke_geons_toml[];

namespace yoke {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t kMostDrawings = 5000;
constexpr std::size_t kMostDrawingMb = 16;
constexpr std::size_t kMostSetMb = 128;
constexpr std::string_view kSecond = "-2";

std::string lower(std::string text) {
  boost::to_lower(text, std::locale::classic());
  return text;
}

/// By name.
std::map<std::string, fs::path> list_pictures(const fs::path& folder) {
  const std::set<std::string> others{".jpg", ".jpeg", ".bmp", ".gif", ".tif", ".tiff", ".webp"};
  std::map<std::string, fs::path> found;
  for (const fs::path& file : visible_files(folder, kMostDrawings)) {
    const std::string ending = ending_of(file);
    if (others.contains(ending)) {
      throw BadInput("{}: drawings must be SVG or PNG; convert it, or move it out", file.string());
    }
    if (ending == ".svg" || ending == ".png") {
      std::string name = lower(composed(file.stem().string()));
      std::ranges::replace_if(name, [](char c) { return c == ' ' || c == '_'; }, '-');
      if (const auto [other, added] = found.emplace(name, file); !added) {
        throw BadInput("{} and {} both draw '{}'; keep one, or end the second's name in {}",
                       other->second.string(), file.string(), name, kSecond);
      }
    }
  }
  return found;
}

void gather_drawing_files(Settings& table) {
  const fs::path folder = table.path("from");
  if (!fs::is_directory(folder)) {
    table.refuse("from", "give objects, geons, or a folder of SVG or PNG files");
  }
  if (const fs::path names = folder / "names.toml"; fs::exists(names)) {
    table.merge(Settings::parse(read_text(names, 1), names.string()), Settings::Clash::keep);
  }
  Condition files;
  std::vector<std::string> symmetric;
  std::size_t bytes = 0;
  for (const auto& [name, file] : list_pictures(folder)) {
    const std::string source = ending_of(file) == ".png"
                                   ? data_url(read_bytes(file, kMostDrawingMb))
                                   : read_text(file, kMostDrawingMb);
    bytes += source.size();
    if (bytes > kMostSetMb << 20) {
      throw BadInput("the drawings in {} take over {} MB; save them smaller", folder.string(),
                     kMostSetMb);
    }
    if (Artwork(file.string(), source).symmetric()) symmetric.push_back(name);
    files.emplace(name, source);
  }
  if (files.size() < 2) table.refuse("from", "it must hold two or more SVG or PNG files");
  table.assign_table("files", files);
  if (!table.has("symmetric")) table.assign_list("symmetric", symmetric);
}

std::set<std::string> read_names(const Settings& table, std::string_view list,
                                 const std::vector<std::string>& known) {
  std::set<std::string> names;
  for (const std::string& name : table.texts(list)) {
    names.insert(require_known(known, "drawing", name, table.where(list)));
  }
  return names;
}

void draw(const Drawings& drawings, const Properties& p, Scene& scene) {
  static const std::vector<std::string> views{"identical", "trained", "rotated",   "translated",
                                              "scaled",    "split",   "reflected", "exemplar"};
  const std::string view = require_known(views, "view", p.text("view"));
  const NamedDrawing& named = find_named(drawings, "drawing", p.text("object"));
  if (view == "exemplar" && !named.second_exemplar) {
    throw BadInput("{0} has no second exemplar, which would be called {0}{1}", named.name, kSecond);
  }
  const Point shift{p.angle("shift_x_deg"), p.angle("shift_y_deg")};
  scene.elements.emplace_back(
      Drawing{view == "exemplar" ? named.second_exemplar : named.artwork,
              view == "translated" ? p.centre() + shift : p.centre(),
              p.angle("size_deg") * (view == "scaled" ? p.number("scale") : 1),
              p.angle("angle_deg"), view == "reflected", view == "split", p.light()});
}

}  // namespace

void gather_drawings(Settings table) {
  if (!table.has("from") || table.has("files")) return;
  const std::string from = table.text("from");
  if (from != "objects" && from != "geons") {
    gather_drawing_files(table);
    return;
  }
  table.merge(Settings::parse(from == "objects" ? yoke_objects_toml : yoke_geons_toml, from),
              Settings::Clash::keep);
}

Drawings read_drawings(const Settings& table, Audience audience) {
  table.allow({"from", "files", "synonyms", "symmetric", "models_only"});
  const Settings files = table.table("files");
  const std::vector<std::string> names = files.names();
  const std::set<std::string> symmetric = read_names(table, "symmetric", names);
  const std::set<std::string> models_only = read_names(table, "models_only", names);
  const auto artwork = [&](const std::string& name) {
    return files.has(name) ? std::make_shared<const Artwork>(name, files.text(name)) : nullptr;
  };
  Drawings drawings;
  for (const std::string& name : names) {
    if (name.ends_with(kSecond) && files.has(name.substr(0, name.size() - kSecond.size()))) {
      continue;
    }
    if (audience == Audience::people && models_only.contains(name)) continue;
    drawings.push_back({name, artwork(name), artwork(fmt::format("{}{}", name, kSecond)),
                        symmetric.contains(name)});
  }
  return drawings;
}

StimulusKind drawing_stimulus(Drawings drawings) {
  const auto shared = std::make_shared<const Drawings>(std::move(drawings));
  return {"drawing",
          {{"object", KeyType::text},
           size_property("size_deg"),
           {"view", KeyType::text, std::string("identical")},
           {"angle_deg", KeyType::number, 0.0},
           size_property("scale", 1.5),
           {"shift_x_deg", KeyType::number, 0.0},
           {"shift_y_deg", KeyType::number, 4.0},
           luminance_property()},
          [shared](const Properties& p, Scene& scene) { draw(*shared, p, scene); }};
}

}  // namespace yoke
