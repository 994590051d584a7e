#include "paradigms/experiment.hpp"

#include <algorithm>
#include <set>

#include "stimuli/error.hpp"
#include "stimuli/srgb.hpp"

namespace yoke {
namespace {

constexpr double kLongestGapMs = 3'600'000;
constexpr std::size_t kMostArranged = 200'000;

Screen read_screen(const Settings& table) {
  table.allow({"width_px", "height_px", "width_cm", "distance_cm", "refresh_hz"});
  return {table.whole("width_px", {64, 16384}, 1920), table.whole("height_px", {64, 16384}, 1080),
          Centimetres{table.number("width_cm", {1, 2000}, 53)},
          Centimetres{table.number("distance_cm", {1, 5000}, 57)},
          Hertz{table.number("refresh_hz", {10, 2000}, 60)}};
}

Keys read_paradigm_keys(const Settings& table, const Paradigm& paradigm, const Drawings& drawings,
                        const std::shared_ptr<const Pictures>& pictures,
                        const Materials& materials) {
  Keys derived = paradigm.derived;
  for (Key& key : derived) {
    if (key.names == Key::Names::drawing) {
      for (const NamedDrawing& drawing : drawings) key.choices.emplace_back(drawing.name);
    } else if (key.names == Key::Names::category) {
      for (const std::string& name : pictures->categories()) key.choices.emplace_back(name);
    } else if (key.names == Key::Names::material) {
      for (const std::string& name : materials.names) key.choices.emplace_back(name);
    } else if (key.names == Key::Names::picture) {
      for (const NamedPicture& picture : pictures->shown()) key.choices.emplace_back(picture.name);
      key.spell = [pictures](std::string_view name) { return pictures->find(name).name; };
    }
  }
  Keys keys = read_keys(table, derived);
  for (const Key& needed : paradigm.required) {
    const auto found = std::ranges::find(keys, needed.name, &Key::name);
    if (found == keys.end() || found->type != needed.type) {
      table.refuse(needed.name,
                   fmt::format("the {} paradigm needs it under [keys], as {}", paradigm.name,
                               needed.type == KeyType::number ? "a number" : "text"));
    }
  }
  return keys;
}

std::map<std::string, std::string> defining_settings(const Settings& file,
                                                     const Paradigm& paradigm) {
  std::set<std::string> left_out{
      "title",    "screen",         "measure",       "published",     "figure",
      "analysis", "design.repeats", "drawings.from", "pictures.from", "pictures.examples"};
  const OwnTable own = paradigm.table.value_or(OwnTable{});
  for (const std::string& path : own.paths) left_out.insert(own.name + '.' + path);
  const auto top = [](const std::string& path) { return path.substr(0, path.find('.')); };
  std::map<std::string, std::string> settings = file.flatten();
  std::erase_if(settings, [&](const auto& entry) {
    return left_out.contains(entry.first) || left_out.contains(top(entry.first));
  });
  for (auto& [path, value] : settings) {
    const bool of_files = top(path) == "pictures" || top(path) == own.name;
    if (of_files && path.ends_with(".data")) value = hash_of(value).hex();
  }
  return settings;
}

void require_known_tables(const Settings& file, const Paradigm& paradigm) {
  std::vector<std::string> names{"name",        "title",   "paradigm",     "preset",   "background",
                                 "white_cd_m2", "gap_ms",  "instructions", "screen",   "drawings",
                                 "pictures",    "keys",    "practice",     "design",   "event",
                                 "question",    "measure", "figure",       "analysis", "published"};
  if (paradigm.table) names.push_back(paradigm.table->name);
  for (const Paradigm& other : paradigms()) {
    if (!other.table || !file.has(other.table->name) || other.table->name == names.back()) continue;
    throw BadInput(R"({}: [{}] needs paradigm = "{}")", file.where(other.table->name),
                   other.table->name, other.name);
  }
  file.allow(names);
}

Degrees read_example_size(const Settings& table, const Keys& keys) {
  if (!table.has("studied")) return {};
  const auto key = Binding::read(table, "example_deg", keys).key;
  if (!key) return Degrees{table.number("example_deg", {0.01, 170})};
  const Value size = value_of({}, *key, keys).value_or(0.0);
  if (!std::holds_alternative<double>(size) || std::get<double>(size) <= 0) {
    table.refuse("example_deg", "give a size, or a key whose default is one");
  }
  return Degrees{std::get<double>(size)};
}

void read_answers(const Settings& file, const std::vector<StimulusKind>& kinds, Experiment& e) {
  const Settings question = file.table("question");
  e.question = read_question(question, e.drawings, e.pictures->categories());
  e.familiarise = question.flag("familiarise", false);
  const bool open = e.question.by == Answering::typing || e.question.by == Answering::voice;
  if (!open && e.question.keys.empty() &&
      std::ranges::none_of(e.events, &EventPlan::until_response)) {
    question.refuse("by", "the mouse answers during an event with until = \"response\"");
  }
  if (open) {
    std::vector<Settings> synonyms{question.table("synonyms")};
    if (question.texts("options") == std::vector<std::string>{"drawings"}) {
      synonyms.push_back(file.table("drawings").table("synonyms"));
    }
    e.vocabulary = Vocabulary(e.question.options, synonyms);
  }
  if (question.has("expected")) e.expected = Binding::read(question, "expected", e.keys);
  if (question.has("picture")) {
    e.option_picture.emplace(question.table("picture"), kinds, Keys{{"option"}});
  }
}

Design read_phase(const Settings& file, std::string_view name, const Experiment& e) {
  const Settings table = file.table(name);
  Design design = read_design(table, e.keys, e.chance());
  if (design.adaptive || design.feedback) {
    if (!e.expected) {
      file.table("question")
          .refuse("expected", "staircases and feedback need to know the right answer");
    }
    if (e.question.by == Answering::voice) {
      file.table("question")
          .refuse("by", "staircases and feedback need a score at once, so use typing or keys");
    }
  }
  if (const auto keeps = e.paradigm->keeps) {
    design.left_out =
        std::erase_if(design.cells, [&](const Condition& cell) { return !keeps(cell, e); });
    if (design.cells.empty()) {
      throw BadInput("{}: the {} paradigm can show none of these conditions",
                     table.where("conditions"), e.paradigm->name);
    }
  }
  const bool practice = name == "practice";
  if (practice && table.has("between")) table.refuse("between", "give it under [design] alone");
  design.blocking =
      read_blocking(table, design, e.keys, file.table("design"), practice ? &e.design : nullptr);
  if (e.paradigm->arrange != nullptr && (design.adaptive || design.blocking)) {
    throw BadInput("{}: this paradigm orders its own trials, and takes no staircase or blocks",
                   table.where("method"));
  }
  if ((e.paradigm->arrange != nullptr || design.blocking) &&
      design.cells.size() * design.repeats > kMostArranged) {
    table.refuse("repeats", fmt::format("that makes over {} trials", kMostArranged));
  }
  return design;
}

void read_designs(const Settings& file, Experiment& e) {
  e.design = read_phase(file, "design", e);
  if (e.design.repeats == 0) file.table("design").refuse("repeats", "give at least 1");
  e.practice.repeats = 0;
  if (file.has("practice")) e.practice = read_phase(file, "practice", e);
  if (e.paradigm->groups != nullptr) e.groups = e.paradigm->groups(e);
  if (e.design.blocking) e.groups = e.design.blocking->groups();
  Random random({});
  for (const Phase phase : {Phase::test, Phase::practice}) {
    Design& design = phase == Phase::test ? e.design : e.practice;
    if (design.repeats == 0 || (e.paradigm->arrange == nullptr && !design.blocking)) continue;
    design.sample = e.arrange(phase, 0, random);
    if (design.double_pass &&
        std::ranges::contains(design.sample, Planned::Again::never, &Planned::again)) {
      file.table("design").refuse(
          "double_pass", "seeing these trials twice would spoil them; book a second visit instead");
    }
  }
}

Light read_background(const Settings& file) {
  if (!file.has_text("background")) {
    return Light::grey(static_cast<float>(file.number("background", {0, 1}, 0.5)));
  }
  try {
    return web_colour(file.text("background"));
  } catch (const BadInput& error) {
    throw BadInput("{}: {}", file.where("background"), error.what());
  }
}

}  // namespace

Arrangement Experiment::arrange(Phase phase, int group, Random& random) const {
  return design_of(phase).blocking ? arrange_blocks(design_of(phase), group, random)
                                   : paradigm->arrange(*this, phase, group, random);
}

const Paradigm& read_paradigm(const Settings& file) {
  return find_named(paradigms(), "paradigm", file.text("paradigm", "general"),
                    file.where("paradigm"));
}

Keys read_experiment_keys(const Settings& file) {
  const Paradigm& paradigm = read_paradigm(file);
  const bool named =
      paradigm.table && std::ranges::contains(paradigm.derived, Key::Names::material, &Key::names);
  return read_paradigm_keys(
      file.table("keys"), paradigm, {},
      std::make_shared<const Pictures>(file.table("pictures"), Audience::people),
      named ? paradigm.table->read(file) : Materials{});
}

Experiment read_experiment(const Settings& file, Audience audience) {
  const Paradigm& paradigm = read_paradigm(file);
  require_known_tables(file, paradigm);
  Experiment e{.name = file.text("name"),
               .title = file.text("title", file.text("name")),
               .instructions = file.text("instructions", ""),
               .paradigm = &paradigm,
               .background = read_background(file),
               .gap = Milliseconds{file.number("gap_ms", {0, kLongestGapMs}, 0)},
               .screen = read_screen(file.table("screen")),
               .drawings = read_drawings(file.table("drawings"), audience),
               .pictures = std::make_shared<const Pictures>(file.table("pictures"), audience),
               .materials = paradigm.table ? paradigm.table->read(file) : Materials{}};
  if (file.has("white_cd_m2")) e.white_cd_m2 = file.number("white_cd_m2", {0.001, 1e5});
  e.keys = read_paradigm_keys(file.table("keys"), paradigm, e.drawings, e.pictures, e.materials);
  e.example_size = read_example_size(file.table("pictures"), e.keys);

  std::vector<StimulusKind> kinds = basic_stimuli();
  kinds.push_back(drawing_stimulus(e.drawings));
  kinds.push_back(picture_stimulus(e.pictures));
  kinds.append_range(e.materials.stimuli);
  kinds.append_range(paradigm.stimuli);
  e.events = read_timeline(file, kinds, e.keys);
  read_answers(file, kinds, e);
  read_designs(file, e);
  e.analysis = read_analysis(file, e.keys, e.design, e.chance());
  for (const Settings& measure : file.tables("measure")) {
    if (!measure.has("answer")) continue;
    require_known(e.question.options, "option", measure.text("answer"), measure.where("answer"));
  }
  e.resolved = file.to_toml();
  e.defining = defining_settings(file, paradigm);
  for (const auto& [path, value] : e.defining) e.fingerprint = hash_of(e.fingerprint, path, value);
  return e;
}

}  // namespace yoke
