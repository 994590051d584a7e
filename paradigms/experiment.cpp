#include "paradigms/experiment.hpp"

#include <algorithm>
#include <boost/algorithm/string/case_conv.hpp>
#include <set>

#include "stimuli/error.hpp"

namespace yoke {
namespace {

constexpr double kLongestEventMs = 3'600'000;
constexpr std::size_t kMostEvents = 1000;

Screen read_screen(const Settings& table) {
  table.allow({"width_px", "height_px", "width_cm", "distance_cm", "refresh_hz"});
  return {table.whole("width_px", {64, 16384}, 1920), table.whole("height_px", {64, 16384}, 1080),
          Centimetres{table.number("width_cm", {1, 2000}, 53)},
          Centimetres{table.number("distance_cm", {1, 5000}, 57)},
          Hertz{table.number("refresh_hz", {10, 2000}, 60)}};
}

Keys read_paradigm_keys(const Settings& table, const Paradigm& paradigm) {
  Keys keys = read_keys(table, paradigm.derived);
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

EventPlan read_event(const Settings& table, const std::vector<StimulusKind>& kinds,
                     const Keys& keys) {
  table.allow({"name", "ms", "frames", "until", "timed", "show"});
  EventPlan event{
      .name = table.text("name"),
      .until_response = table.has("until") && table.choice("until", {"response"}) == "response",
      .timed = table.flag("timed", false),
      .where = table.where("ms")};
  if (table.has("frames")) {
    if (table.has("ms")) table.refuse("frames", "give ms or frames, not both");
    event.duration = Frames{table.whole("frames", {1, 1e6})};
  } else if (table.has("ms")) {
    event.duration = Milliseconds{table.number("ms", {0, kLongestEventMs})};
  } else if (!event.until_response) {
    table.refuse("ms", "give ms, frames or until = \"response\"");
  }
  for (const Settings& item : table.tables("show")) event.show.emplace_back(item, kinds, keys);
  return event;
}

std::vector<EventPlan> read_timeline(const Settings& file, const std::vector<StimulusKind>& kinds,
                                     const Keys& keys) {
  std::vector<EventPlan> events;
  const auto any = [&](bool EventPlan::* member) { return std::ranges::any_of(events, member); };
  for (const Settings& table : file.tables("event")) {
    EventPlan event = read_event(table, kinds, keys);
    if (events.size() == kMostEvents) {
      table.refuse("name", fmt::format("a trial has at most {} events", kMostEvents));
    }
    if (std::ranges::find(events, event.name, &EventPlan::name) != events.end()) {
      table.refuse("name", "another event has that name");
    }
    if (event.timed && any(&EventPlan::timed)) table.refuse("timed", "only one event can be timed");
    if (event.until_response &&
        (any(&EventPlan::until_response) || !(event.timed || any(&EventPlan::timed)))) {
      table.refuse("until", "only one event can wait: the one with timed = true, or a later one");
    }
    events.push_back(std::move(event));
  }
  if (!any(&EventPlan::timed)) {
    throw BadInput("{}: one [[event]] needs timed = true; answers count from its onset",
                   file.where("event"));
  }
  return events;
}

Question read_question(const Settings& table) {
  Question question{table.texts("options"), table.texts(table.has("keys") ? "keys" : "options")};
  if (std::set(question.options.begin(), question.options.end()).size() !=
          question.options.size() ||
      question.options.size() < 2) {
    table.refuse("options", "give two or more different answers under [question]");
  }
  for (std::string& key : question.keys) {
    boost::to_lower(key, std::locale::classic());
    const auto characters = std::ranges::count_if(key, [](char c) { return (c & 0xC0) != 0x80; });
    if (characters != 1 && std::ranges::find(kNamedKeys, key) == kNamedKeys.end()) {
      throw BadInput("{}: {}, or a single character; list one for each option in keys = [...]",
                     table.where("keys"), unknown_name("key", key, kNamedKeys));
    }
  }
  if (question.keys.size() != question.options.size() ||
      std::set(question.keys.begin(), question.keys.end()).size() != question.keys.size()) {
    table.refuse("keys", "give a different key for each option");
  }
  return question;
}

std::map<std::string, std::string> defining_settings(const Settings& file) {
  std::map<std::string, std::string> settings = file.flatten();
  std::erase_if(settings, [](const auto& entry) {
    const std::string top = entry.first.substr(0, entry.first.find('.'));
    return top == "title" || top == "screen" || top == "measure" || top == "published" ||
           entry.first == "design.repeats";
  });
  return settings;
}

}  // namespace

std::optional<Frames> EventPlan::frames(const Screen& screen) const {
  if (const auto* time = std::get_if<Milliseconds>(&duration)) return screen.frames(*time);
  if (const auto* count = std::get_if<Frames>(&duration)) return *count;
  return {};
}

std::size_t Experiment::timed_event() const {
  return std::ranges::find_if(events, &EventPlan::timed) - events.begin();
}

Experiment read_experiment(const Settings& file) {
  file.allow({"name", "title", "paradigm", "background", "gap_ms", "instructions", "screen", "keys",
              "practice", "design", "event", "question", "measure", "published"});
  Experiment e{
      .name = file.text("name"),
      .title = file.text("title", file.text("name")),
      .instructions = file.text("instructions", ""),
      .paradigm = &find_named(paradigms(), "paradigm", file.text("paradigm", "general"),
                              file.where("paradigm")),
      .background = Light::grey(static_cast<float>(file.number("background", {0, 1}, 0.5))),
      .gap = Milliseconds{file.number("gap_ms", {0, kLongestEventMs}, 0)},
      .screen = read_screen(file.table("screen"))};
  e.keys = read_paradigm_keys(file.table("keys"), *e.paradigm);

  std::vector<StimulusKind> kinds = basic_stimuli();
  std::ranges::copy(e.paradigm->stimuli, std::back_inserter(kinds));
  e.events = read_timeline(file, kinds, e.keys);

  const Settings question = file.table("question");
  question.allow({"options", "keys", "expected", "picture"});
  e.question = read_question(question);
  if (question.has("expected")) e.expected = Binding::read(question, "expected", e.keys);
  if (question.has("picture")) {
    e.option_picture.emplace(question.table("picture"), kinds, Keys{{"option"}});
  }

  if (file.has("practice")) e.practice = read_design(file.table("practice"), e.keys, e.chance());
  e.design = read_design(file.table("design"), e.keys, e.chance());
  if (e.design.repeats == 0) file.table("design").refuse("repeats", "give at least 1");
  for (const Design* design : {&e.practice, &e.design}) {
    if (!e.expected && (design->adaptive || design->feedback)) {
      question.refuse("expected", "staircases and feedback need to know the right answer");
    }
  }
  e.analysis = read_analysis(file, e.keys, e.chance());
  e.resolved = file.to_toml();
  e.defining = defining_settings(file);
  for (const auto& [path, value] : e.defining) e.fingerprint = hash_of(e.fingerprint, path, value);
  return e;
}

}  // namespace yoke
