#include "paradigms/timeline.hpp"

#include <algorithm>

#include "stimuli/error.hpp"
#include "stimuli/random.hpp"

namespace yoke {
namespace {

constexpr double kLongestEventMs = 3'600'000;
constexpr double kMostFrames = 1e6;
constexpr std::size_t kMostEvents = 1000;
constexpr double kHighestMarker = 255;

GazeRule read_gaze_rule(const Settings& table) {
  const std::string rule = table.choice("gaze", {"free", "wait", "hold"});
  if (rule != "wait") return rule == "hold" ? GazeRule::hold : GazeRule::free;
  if (table.has("until") || table.flag("timed", false)) {
    table.refuse("gaze", "wait for the eyes in an event of its own, before the timed one");
  }
  return GazeRule::wait;
}

void read_duration(const Settings& table, const Keys& keys, EventPlan& event) {
  const bool in_frames = table.has("frames");
  const std::string_view unit = in_frames ? "frames" : "ms";
  if (in_frames && table.has("ms")) table.refuse("frames", "give ms or frames, not both");
  if (!table.has(unit)) {
    if (event.until_response && !table.has("jitter_ms")) return;
    table.refuse("ms", "give ms, frames or until = \"response\"");
  }
  event.where = table.where(unit);
  event.jitter = Milliseconds{table.number("jitter_ms", {0, kLongestEventMs}, 0)};
  event.duration_key = Binding::read(table, unit, keys).key;
  const bool keyed = event.duration_key.has_value();
  if (keyed && find_named(keys, "key", *event.duration_key).type != KeyType::number) {
    table.refuse(unit, "name a numeric key");
  }
  if (in_frames) {
    event.duration = Frames{keyed ? 0 : table.whole("frames", {1, kMostFrames})};
  } else {
    event.duration = Milliseconds{keyed ? 0 : table.number("ms", {0, kLongestEventMs})};
  }
}

EventPlan read_event(const Settings& table, const std::vector<StimulusKind>& kinds,
                     const Keys& keys) {
  table.allow({"name", "ms", "frames", "jitter_ms", "until", "timed", "study", "when", "show",
               "gaze", "marker"});
  EventPlan event{
      .name = table.text("name"),
      .when = read_condition(table.table("when"), keys),
      .until_response = table.has("until") && table.choice("until", {"response"}) == "response",
      .timed = table.flag("timed", false),
      .study = table.flag("study", false),
      .where = table.where("ms"),
      .gaze = read_gaze_rule(table)};
  read_duration(table, keys, event);
  for (const Settings& item : table.tables("show")) event.show.emplace_back(item, kinds, keys);
  return event;
}

}  // namespace

std::optional<Frames> EventPlan::frames(const Screen& screen, const Condition& condition,
                                        std::optional<Hash> seed) const {
  if (std::holds_alternative<std::monostate>(duration)) return {};
  const auto* time = std::get_if<Milliseconds>(&duration);
  Frames least = time != nullptr ? screen.frames(*time) : std::get<Frames>(duration);
  if (duration_key) {
    const double value = std::get<double>(condition.at(*duration_key));
    least = time != nullptr ? screen.frames(Milliseconds{value}) : Frames{static_cast<int>(value)};
  }
  // Each whole number of frames is equally likely.
  const int most = screen.frames(jitter).value;
  return least + Frames{seed && most > 0
                            ? static_cast<int>(Random(seed->with(name)).below(most + 1))
                            : most / 2};
}

bool EventPlan::occurs(const Condition& condition) const {
  if (!matches(condition, when)) return false;
  if (!duration_key) return true;
  const double value = std::get<double>(condition.at(*duration_key));
  const bool in_frames = std::holds_alternative<Frames>(duration);
  const bool needed = timed || until_response || study || jitter > Milliseconds{};
  if (value < 0 || (value == 0 && needed) || value > (in_frames ? kMostFrames : kLongestEventMs) ||
      (in_frames && value != std::trunc(value))) {
    throw BadInput("{}: {} is {}, which cannot be the {} of event {}{}", where, *duration_key,
                   value, in_frames ? "frames" : "ms", name,
                   value == 0
                       ? ": one that is timed, waits, is for study or has jitter cannot be left out"
                       : "");
  }
  return value > 0;
}

std::string EventPlan::duration_text(const std::optional<Screen>& screen) const {
  if (std::holds_alternative<std::monostate>(duration)) return "";
  const auto* time = std::get_if<Milliseconds>(&duration);
  std::string text;
  if (duration_key) {
    text = fmt::format("{} from {}", time != nullptr ? "ms" : "frames", *duration_key);
  } else if (screen) {
    const Frames shown = time != nullptr ? screen->frames(*time) : std::get<Frames>(duration);
    text = fmt::format("{:.0f} ms", Milliseconds(screen->duration(shown)).count());
  } else if (time != nullptr) {
    text = fmt::format("{:g} ms", time->count());
  } else {
    const int count = std::get<Frames>(duration).value;
    text = fmt::format("{} frame{}", count, count == 1 ? "" : "s");
  }
  return jitter > Milliseconds{} ? fmt::format("{} + up to {:g} ms", text, jitter.count()) : text;
}

int EventPlan::marker_code(const Condition& condition) const {
  const Value value = marker.in(condition);
  const double* code = std::get_if<double>(&value);
  if (code == nullptr || *code < 0 || *code > kHighestMarker || *code != std::trunc(*code)) {
    throw BadInput("{}: the marker of event {} is {}; give a whole number from 0 to {}", where,
                   name, to_text(value), kHighestMarker);
  }
  return static_cast<int>(*code);
}

Timeline read_timeline(const Settings& file, const std::vector<StimulusKind>& kinds,
                       const Keys& keys) {
  Timeline events;
  for (const Settings& table : file.tables("event")) {
    EventPlan event = read_event(table, kinds, keys);
    if (events.size() == kMostEvents) {
      table.refuse("name", fmt::format("a trial has at most {} events", kMostEvents));
    }
    if (std::ranges::contains(events, event.name, &EventPlan::name)) {
      table.refuse("name", "another event has that name");
    }
    const double number = std::min(static_cast<double>(events.size() + 1), kHighestMarker);
    event.marker = table.has("marker") ? Binding::read(table, "marker", keys) : Binding{number};
    if (!event.marker.key) event.marker_code({});
    events.push_back(std::move(event));
  }
  if (std::ranges::none_of(events, &EventPlan::timed)) {
    throw BadInput("{}: one [[event]] needs timed = true; answers count from its onset",
                   file.where("event"));
  }
  if (std::ranges::all_of(events, [](const EventPlan& event) {
        return event.when.empty() && !event.duration_key;
      })) {
    events_of(events, {});
  }
  return events;
}

std::vector<const EventPlan*> events_of(const Timeline& timeline, const Condition& condition) {
  std::vector<const EventPlan*> events;
  bool timed = false;
  bool waits = false;
  bool study = false;
  for (const EventPlan& event : timeline) {
    if (!event.occurs(condition)) continue;
    const auto refuse_if = [&](bool fault, std::string_view advice) {
      if (fault) throw BadInput("{}: event {}: {}", event.where, event.name, advice);
    };
    refuse_if(event.timed && timed, "only one event can be timed");
    timed = timed || event.timed;
    refuse_if(event.until_response && (waits || !timed),
              "only one event can wait: the one with timed = true, or a later one");
    waits = waits || event.until_response;
    study = study || event.study;
    refuse_if(study && timed, "a trial is either timed or for study; part them with `when`");
    events.push_back(&event);
  }
  if (!timed && !study) {
    throw BadInput("with {}, no event is timed or for study; check each one's `when`",
                   describe(condition));
  }
  return events;
}

}  // namespace yoke
