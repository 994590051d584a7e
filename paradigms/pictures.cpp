#include "paradigms/pictures.hpp"

#include <algorithm>
#include <set>

#include "paradigms/folders.hpp"
#include "stimuli/base64.hpp"
#include "stimuli/error.hpp"
#include "stimuli/file.hpp"
#include "stimuli/photo.hpp"
#include "stimuli/unicode.hpp"

namespace yoke {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t kMostFiles = 20'000;
constexpr std::size_t kMostFileMb = 32;
constexpr std::size_t kMostFolderMb = 256;

/// `path` is the file's place in its folder.
void embed(Settings& files, const std::string& path, const PictureFile& file) {
  files.assign_table(path, {{"width_px", 1.0 * file.width_px},
                            {"height_px", 1.0 * file.height_px},
                            {"data", file.base64}});
}

void gather_folder(Settings& table, std::string_view setting, std::string_view into) {
  const std::set<std::string> endings{".png",  ".jpg", ".jpeg", ".bmp",  ".gif", ".tif",
                                      ".tiff", ".svg", ".webp", ".heic", ".avif"};
  const fs::path folder = table.path(setting);
  if (!fs::is_directory(folder)) table.refuse(setting, "give a folder of picture files");
  std::vector<fs::path> found = visible_files(folder, kMostFiles);
  std::erase_if(found, [&](const fs::path& file) { return !endings.contains(ending_of(file)); });
  if (found.empty()) table.refuse(setting, "it holds no PNG, JPEG, BMP, GIF, TIFF or SVG file");
  std::uintmax_t bytes = 0;
  for (const fs::path& file : found) bytes += fs::file_size(file);
  if (bytes > kMostFolderMb << 20) {
    throw BadInput("the pictures in {} take over {} MB; save them smaller, or as JPEG",
                   folder.string(), kMostFolderMb);
  }
  table.assign_table(into, {});
  Settings files = table.table(into);
  for (const fs::path& file : found) {
    embed(files, composed(file.lexically_relative(folder).string()),
          read_picture_file(file.string(), read_bytes(file, kMostFileMb)));
  }
}

/// Of each built-in object that has two drawings, one is shown and the other is the example.
void gather_objects(Settings& table) {
  constexpr int kSide = 512;  // Their pages are square.
  Settings objects = Settings::parse("from = 'objects'", "objects");
  gather_drawings(objects);
  const Settings drawn = objects.table("files");
  for (const auto& [into, ending] : {std::pair{"files", "-2"}, std::pair{"studied", ""}}) {
    table.assign_table(into, {});
    Settings files = table.table(into);
    for (const std::string& object : drawn.names()) {
      if (!drawn.has(object + "-2")) continue;
      embed(files, fmt::format("{0}/{0}{1}.svg", object, ending),
            {"", to_base64(drawn.text(object + ending)), kSide, kSide});
    }
  }
}

std::string category_of(const std::string& path) {
  if (const std::size_t slash = path.find('/'); slash != std::string::npos) {
    return path.substr(0, slash);
  }
  const std::string stem = fs::path(path).stem().string();
  std::string start = stem.substr(0, stem.find_first_of("0123456789"));
  start.erase(start.find_last_not_of(" _-.(") + 1);
  return start.empty() ? stem : start;
}

/// Each is named by its path.
std::vector<NamedPicture> read_files(const Settings& files) {
  std::vector<NamedPicture> all;
  for (const std::string& path : files.names()) {
    const Settings file = files.table(path);
    all.push_back({path, category_of(path),
                   std::make_shared<const PictureFile>(
                       PictureFile{path, file.text("data"), file.whole("width_px", {1, 1e9}),
                                   file.whole("height_px", {1, 1e9})})});
  }
  return all;
}

void check_examples(const Pictures& pictures, const Settings& table) {
  std::map<std::string_view, std::string_view> shown;
  for (const NamedPicture& picture : pictures.shown()) shown[picture.file->base64] = picture.name;
  const std::vector<std::string> categories = pictures.categories();
  std::set<std::string> lacking(categories.begin(), categories.end());
  for (const NamedPicture& example : pictures.examples()) {
    lacking.erase(require_known(categories, "category", example.category, table.where("examples")));
    if (const auto same = shown.find(example.file->base64); same != shown.end()) {
      table.refuse("examples", fmt::format("its {} is the trials' {}, so a model would be told "
                                           "that answer; use other pictures",
                                           example.name, same->second));
    }
  }
  if (!lacking.empty()) {
    table.refuse("examples", fmt::format("it has no picture of {}", *lacking.begin()));
  }
}

}  // namespace

Pictures::Pictures(const Settings& table, Audience audience)
    : shown_(read_files(table.table("files"))), examples_(read_files(table.table("studied"))) {
  table.allow({"from", "examples", "example_deg", "files", "studied"});
  if (!examples_.empty()) check_examples(*this, table);
  if (audience == Audience::people) examples_.clear();
  std::set<std::string> file_names;
  for (std::size_t i = 0; i < shown_.size(); ++i) {
    const fs::path path = case_folded(shown_[i].name);
    if (const auto [other, added] = paths_.emplace(path.string(), i); !added) {
      throw BadInput("the pictures {} and {} differ only in letter case; rename one",
                     shown_[other->second].name, shown_[i].name);
    }
    for (const fs::path& name :
         std::set{path.filename(), path.stem(), path.parent_path() / path.stem()}) {
      short_names_.emplace(name.string(), i);
    }
    file_names.insert(path.filename().string());
  }
  if (file_names.size() < shown_.size()) return;
  for (NamedPicture& picture : shown_) picture.name = fs::path(picture.name).filename().string();
}

std::vector<std::string> Pictures::categories() const {
  std::set<std::string> all;
  for (const NamedPicture& picture : shown_) all.insert(picture.category);
  return {all.begin(), all.end()};
}

const NamedPicture& Pictures::find(std::string_view spelling) const {
  if (shown_.empty()) throw BadInput("there are no pictures; name their folder in pictures.from");
  std::string name = case_folded(spelling);
  std::ranges::replace(name, '\\', '/');
  for (std::string rest = name;; rest.erase(0, rest.find('/') + 1)) {
    if (const auto found = paths_.find(rest); found != paths_.end()) return shown_[found->second];
    if (!rest.contains('/')) break;
  }
  const auto [first, last] = short_names_.equal_range(name);
  if (first == last) {
    std::vector<std::string> names(shown_.size());
    std::ranges::transform(shown_, names.begin(), &NamedPicture::name);
    throw BadInput("{} (those in pictures.from)", unknown_name("picture", spelling, names));
  }
  if (std::next(first) == last) return shown_[first->second];
  throw BadInput("'{}' could be the picture {} or {}; write it in full", spelling,
                 shown_[first->second].name, shown_[std::next(first)->second].name);
}

void gather_pictures(Settings table) {
  if (!table.has("from") || table.has("files")) return;
  if (table.text("from") == "objects") {
    gather_objects(table);
  } else {
    gather_folder(table, "from", "files");
  }
  if (table.has("examples")) gather_folder(table, "examples", "studied");
}

StimulusKind picture_stimulus(std::shared_ptr<const Pictures> pictures) {
  return {"picture",
          {{"file", KeyType::text},
           size_property("size_deg"),
           {"mirrored", KeyType::flag, false},
           {"upside_down", KeyType::flag, false},
           {"opacity", KeyType::number, 1.0, {0, 1}}},
          [pictures = std::move(pictures)](const Properties& p, Scene& scene) {
            scene.elements.emplace_back(Photo{pictures->find(p.text("file")).file, p.centre(),
                                              p.angle("size_deg"), p.flag("mirrored"),
                                              p.flag("upside_down"), p.number("opacity")});
          }};
}

}  // namespace yoke
