#include "runtime/engine/preview.hpp"

#include <fmt/ranges.h>
#include <fnmatch.h>

#include <algorithm>
#include <set>

#include "paradigms/showable.hpp"
#include "results/parallel.hpp"
#include "results/report/tables.hpp"
#include "runtime/engine/summary.hpp"
#include "stimuli/canvas.hpp"
#include "stimuli/error.hpp"
#include "stimuli/file.hpp"
#include "stimuli/png.hpp"
#include "stimuli/render.hpp"
#include "stimuli/text.hpp"

namespace yoke {
namespace {

constexpr std::size_t kMostStoryboards = 16;

std::string asked_duration(const EventPlan& event) {
  std::string limit = event.duration_text();
  if (!event.until_response) return limit;
  return limit.empty() ? "until response" : "until response, or " + limit;
}

/// Each event's first frame, scaled down, in rows of panels under the condition.
std::string storyboard(const Experiment& experiment, const Trial& trial, const Screen& screen) {
  constexpr int kMargin = 44;
  constexpr int kMostPanels = 24;
  Screen small = screen;
  small.width_px = 720;
  small.height_px = std::clamp(screen.height_px * small.width_px / screen.width_px, 64, 1200);
  const int panels = std::min<int>(kMostPanels, static_cast<int>(trial.scenes.size()));
  const int columns = panels <= 4 ? 2 : 3;
  const int rows = (panels + columns - 1) / columns;
  const Screen sheet{columns * (small.width_px + kMargin) + kMargin,
                     rows * (small.height_px + kMargin) + 2 * kMargin, Centimetres{1},
                     Centimetres{100}};
  Canvas canvas(Light::grey(0.75F));
  const auto label = [&](const std::string& text, int x, int y) {
    const Degrees pixel{1 / sheet.pixels_per_degree()};
    const Point centre = sheet.to_degrees({Pixels(x), Pixels(y)});
    canvas.paint(
        text_coverage({text, centre, pixel * 16, pixel * (sheet.width_px - 2 * kMargin)}, sheet),
        {});
  };
  Condition title = trial.condition;
  std::erase_if(title, [](const auto& entry) { return to_text(entry.second).empty(); });
  label(describe(title), sheet.width_px / 2, kMargin * 2 / 3);
  for (int i = 0; i < panels; ++i) {
    const Rect panel{kMargin + i % columns * (small.width_px + kMargin),
                     2 * kMargin + i / columns * (small.height_px + kMargin), small.width_px,
                     small.height_px};
    const int top = panel.y - kMargin / 2;
    canvas.paint({{panel.x, top, panel.width, panel.height}, std::vector<float>(panel.area(), 1)},
                 experiment.background);
    canvas.paste(render(trial.scenes[i], small), panel.x, top);
    const EventPlan& event = *trial.events[i];
    const Question& question = experiment.question;
    const bool buttons = event.until_response && question.buttons < Buttons::areas &&
                         (question.by == Answering::keys || question.by == Answering::rating);
    label(fmt::format("{}. {}: {}{}", i + 1, event.name, asked_duration(event),
                      buttons ? " (a person also sees the answers, to click on)" : ""),
          panel.x + panel.width / 2, top + panel.height + kMargin / 3);
  }
  return to_png(std::move(canvas).finish(), {0, 0, sheet.width_px, sheet.height_px});
}

void write_pictures(const Experiment& experiment, const Trial& trial, const Screen& screen,
                    const std::filesystem::path& folder, std::size_t number) {
  write_file(folder / fmt::format("storyboard-{:02}.png", number),
             storyboard(experiment, trial, screen));
  write_file(folder / fmt::format("stimulus-{:02}.png", number),
             to_png(render(trial.main_scene(), screen), {0, 0, screen.width_px, screen.height_px}));
}

/// An earlier preview's pictures go, since they may show cells that the design no longer has.
void prepare_folder(const std::filesystem::path& folder) {
  std::error_code error;
  std::filesystem::create_directories(folder, error);
  if (error) throw BadInput("cannot make the folder {}: {}", folder.string(), error.message());
  require_replaceable(folder / "timing.txt", "frames at");
  const bool earlier = exists(folder / "timing.txt");
  for (const auto& entry : std::filesystem::directory_iterator(folder)) {
    const std::string name = entry.path().filename();
    if (fnmatch("@(storyboard|stimulus)-+([0-9]).png", name.c_str(), FNM_EXTMATCH) != 0) continue;
    if (!earlier) {
      throw BadInput("{} is not of an earlier preview; give --out another folder",
                     entry.path().string());
    }
    std::filesystem::remove(entry);
  }
}

Seconds running_time(const Experiment& experiment, const Screen& screen) {
  Seconds total{};
  for (const Design* design : {&experiment.practice, &experiment.design}) {
    const std::vector<Condition> kinds = design->kinds_of_trial();
    for (Condition cell : kinds) {
      complete_condition(experiment, cell, {});
      total += nominal_duration(experiment, cell, screen) * design->trials() / kinds.size();
    }
  }
  return total;
}

/// Those that the design's cells give the event, with its least and its most jitter.
std::set<Frames> durations_of(const Experiment& experiment, const EventPlan& event,
                              const Screen& screen) {
  std::vector<Condition> cells{{}};
  if (const auto& key = event.duration_key) {
    cells = experiment.design.kinds_of_trial();
    for (const Value& value : find_named(experiment.keys, "key", *key).draw) {
      if (!cells.front().contains(*key)) cells.push_back({{*key, value}});
    }
    for (Condition& cell : cells) complete_condition(experiment, cell, {});
  }
  const Frames jitter = screen.frames(event.jitter);
  std::set<Frames> all;
  for (const Condition& cell : cells) {
    const Frames least = event.frames(screen, cell).value() - jitter / 2;
    all.insert({least, least + jitter});
  }
  return all;
}

/// "Group 2: hand=right; hand=left", for each group.
std::string group_table(const Experiment& experiment) {
  constexpr int kMostGroups = 24;
  const Blocking& blocking = *experiment.design.blocking;
  std::string text;
  for (int group = 0; group < std::min(experiment.groups, kMostGroups); ++group) {
    Random random({});
    std::vector<std::string> blocks;
    for (const auto* block : blocking.blocks_of(group, random)) {
      blocks.push_back(describe(block->shared));
    }
    if (blocks.front().empty()) continue;
    const bool any_order = blocking.order == Blocking::Order::random;
    text += fmt::format("Group {}: {}{}\n", group + 1, any_order ? "in random order, " : "",
                        fmt::join(blocks, "; "));
  }
  return text;
}

}  // namespace

std::string timing_table(const Experiment& experiment, const Screen& screen) {
  TextTable table{
      {"event", "asked", fmt::format("frames at {:.2f} Hz", screen.refresh.value), "shown"}};
  for (const EventPlan& event : experiment.events) {
    table.push_back({fmt::format("{}{}{}{}", event.name, event.timed ? " (timed)" : "",
                                 event.when.empty() ? "" : ", if ", describe(event.when)),
                     asked_duration(event)});
    if (event.duration_text().empty()) continue;
    std::vector<int> counts;
    std::vector<std::string> times;
    for (const Frames frames : durations_of(experiment, event, screen)) {
      counts.push_back(frames.value);
      times.push_back(fmt::format("{:.1f}", Milliseconds(screen.duration(frames)).count()));
    }
    constexpr std::size_t kMostListed = 8;
    const bool span = event.jitter > Milliseconds{} || counts.size() > kMostListed;
    if (span && counts.size() > 2) {
      counts = {counts.front(), counts.back()};
      times = {times.front(), times.back()};
    }
    table.back().push_back(fmt::format("{}", fmt::join(counts, span ? " to " : ", ")));
    table.back().push_back(fmt::format("{} ms", fmt::join(times, span ? " to " : ", ")));
  }
  return aligned(table);
}

std::string preview(const Experiment& experiment, const Screen& screen, Hash seed,
                    const std::filesystem::path& folder) {
  require_showable(experiment, screen);
  prepare_folder(folder);
  std::string text = timing_table(experiment, screen);
  write_file(folder / "timing.txt", text);  // It marks the folder, should the rest be cut short.

  const Design& design = experiment.design;
  TextTable cells{{"cell", "repeats", "condition"}};
  for (const Condition& cell : design.cells) {
    cells.push_back({std::to_string(cells.size()), std::to_string(design.repeats), describe(cell)});
  }
  // An arranged design shows its first trials in order; any other, cells from all over it.
  const std::vector<Condition> kinds = design.kinds_of_trial();
  const bool by_cell = design.sample.empty() || design.blocking;
  const std::size_t stride = by_cell ? (kinds.size() + kMostStoryboards - 1) / kMostStoryboards : 1;
  const std::size_t count = std::min(kMostStoryboards, (kinds.size() + stride - 1) / stride);
  in_parallel(count, usable_cores(), [&](std::size_t nth) {
    const std::size_t i = nth * stride;
    write_pictures(experiment,
                   trial_of_cell(experiment, design, kinds[i], {}, seed.with(i), screen), screen,
                   folder, i + 1);
  });
  text += fmt::format("\n{}\n", aligned(cells));
  text += by_cell ? "Each storyboard has the number of its cell.\n"
                  : "The storyboards are the first trials of a run, in order.\n";
  if (design.adaptive) {
    text += fmt::format("Each cell has its own {} staircase on {}.\n", design.adaptive->title,
                        design.adaptive->key);
  }
  if (experiment.groups > 1) {
    text += fmt::format("Subjects fall into {} groups.\n", experiment.groups);
  }
  if (design.blocking) text += group_table(experiment);
  const int tests = test_trials(experiment);
  text += fmt::format(
      "{} practice{} and {} test trials. Running time: about {:.1f} min at 1 s an answer, without "
      "breaks.\n",
      experiment.practice.trials(),
      tests < design.trials() ? fmt::format(", {} study", design.trials() - tests) : "", tests,
      running_time(experiment, screen).count() / 60);
  write_file(folder / "timing.txt", text);
  return text;
}

}  // namespace yoke
