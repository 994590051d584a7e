#include "paradigms/showable.hpp"

#include <algorithm>
#include <set>

#include "stimuli/error.hpp"
#include "stimuli/figures.hpp"
#include "stimuli/text.hpp"

namespace yoke {
namespace {

Trial trial_of(const Experiment& experiment, Condition cell, Hash seed) {
  complete_condition(experiment, cell, seed);
  return make_trial(experiment, std::move(cell));
}

void require_frames(const Trial& trial, const Screen& screen) {
  for (const EventPlan* event : trial.events) {
    const auto frames = event->frames(screen, trial.condition);
    if (!frames || *frames > Frames{screen.frames(event->jitter).value / 2}) continue;
    throw BadInput("{}: {} lasts {} ms, which rounds to no frames at {:.4g} Hz; one is {:.3g} ms",
                   event->where, event->name,
                   event->duration_key ? std::get<double>(trial.condition.at(*event->duration_key))
                                       : std::get<Milliseconds>(event->duration).count(),
                   screen.refresh.value, 1000 / screen.refresh.value);
  }
}

/// The words round the trials need fonts too. Every font has ASCII, and loading them takes time.
void require_readable(const Experiment& experiment) {
  const Question& question = experiment.question;
  std::set<std::string> texts{experiment.instructions, question.prompt};
  texts.insert(question.options.begin(), question.options.end());
  texts.insert(question.dial.labels.begin(), question.dial.labels.end());
  for (const Design* design : {&experiment.practice, &experiment.design}) {
    if (!design->blocking) continue;
    for (const Blocking::Arm& arm : design->blocking->arms) {
      for (const Blocking::Block& block : arm.blocks) texts.insert(block.instructions);
    }
  }
  for (const std::string& text : texts) {
    if (std::ranges::any_of(text, [](unsigned char c) { return c > 0x7F; })) {
      require_glyphs(text, Text{}.font);
    }
  }
}

/// The distances that suit everything seen so far, and what sets each limit.
class Survey {
 public:
  explicit Survey(const Screen& screen) : screen_(screen) {}

  void add(const ViewingRange& range, const Condition& condition) {
    if (range.too_bright) {
      throw BadInput(
          "a Gabor peaks above the screen's brightest (with {}); lower its contrast, or "
          "the background to 0.5",
          describe(condition));
    }
    if (range.nearest > range_.nearest) thinnest_ = condition;
    if (range.farthest < range_.farthest) widest_ = condition;
    range_.narrow_to(range);
  }

  void require() const {
    if (range_.allows(screen_)) return;
    const bool too_far = screen_.distance > range_.farthest;
    const double nearest = std::ceil(range_.nearest.value * 10) / 10;
    const double farthest = std::floor(range_.farthest.value * 10) / 10;
    throw BadInput(
        "at a viewing distance of {:g} cm, the stimulus {} (with {}); {}", screen_.distance.value,
        too_far ? "does not fit on the screen" : "has strokes under a pixel wide",
        describe(too_far ? widest_ : thinnest_),
        nearest <= farthest
            ? fmt::format("a distance from {:g} to {:g} cm would work", nearest, farthest)
            : fmt::format("no distance works on this screen, since fitting needs {:g} cm or less "
                          "and the thinnest strokes need {:g} cm or more",
                          farthest, nearest));
  }

 private:
  Screen screen_;
  ViewingRange range_;
  Condition thinnest_;
  Condition widest_;
};

/// The cell, and the cell with each value that could be drawn for one of its keys. Words that are
/// drawn, unlike numbers, are tried in the first cells only.
std::vector<Condition> variations(const Condition& cell, const Keys& keys, bool words) {
  std::vector<Condition> all{cell};
  for (const Key& key : keys) {
    if (cell.contains(key.name) || (key.type == KeyType::text && !words)) continue;
    // Of a long range of numbers, the two ends stand for the rest.
    constexpr std::size_t kMostNumbers = 20;
    const auto [least, most] = std::ranges::minmax_element(key.draw);
    const bool ends = key.type == KeyType::number && key.draw.size() > kMostNumbers && !words;
    for (const Value& value : ends ? std::vector{*least, *most} : key.draw) {
      all.emplace_back(cell)[key.name] = value;
    }
  }
  return all;
}

/// Finds the levels at which a cell can be shown.
struct LevelSearch {
  const Experiment& experiment;
  const Adaptive& adaptive;
  const Condition& cell;
  Hash seed;
  const Screen& screen;

  /// Where the level is a duration, the nearest that the screen can give.
  double in_whole_frames(double level) const {
    const auto event = std::ranges::find(experiment.events, adaptive.key, &EventPlan::duration_key);
    if (event == experiment.events.end()) return level;
    if (std::holds_alternative<Frames>(event->duration)) return std::max(1.0, std::round(level));
    const Frames frames = std::max(Frames{1}, screen.frames(Milliseconds{level}));
    return std::round(Milliseconds(screen.duration(frames)).count() * 100) / 100;
  }

  Condition at(double level) const {
    Condition condition = cell;
    condition[adaptive.key] = in_whole_frames(adaptive.levels.nearest(level));
    complete_condition(experiment, condition, seed);
    return condition;
  }

  std::optional<Trial> admitted_at(double level) const {
    Condition condition = at(level);
    const auto admits = experiment.paradigm->admits;
    if (admits != nullptr && !admits(condition)) return {};
    return make_trial(experiment, std::move(condition));
  }

  std::optional<Trial> allowed_at(double level) const {
    std::optional<Trial> trial = admitted_at(level);
    if (trial && !viewing_range(*trial, screen).allows(screen)) return {};
    return trial;
  }

  /// Each level is 5% from the last, or on a linear scale a hundredth of the range. The first
  /// step past a limit is the last.
  std::optional<double> stepped(double level, int steps) const {
    const auto [low, high] = adaptive.levels.limits;
    const auto moved = [&, range = high - low](int count) {
      return adaptive.levels.scale.log ? level * std::pow(1.05, count)
                                       : level + range * count / 100;
    };
    if (steps > 0 ? moved(steps - 1) >= high : moved(steps + 1) <= low) return {};
    return moved(steps);
  }

  /// Steps out both ways to a level that is allowed, then halves the last step back to the edge.
  std::optional<Trial> nearest(double level) const {
    if (auto trial = allowed_at(level)) return trial;
    for (int steps = 1; stepped(level, steps) || stepped(level, -steps); ++steps) {
      for (const int way : {1, -1}) {
        const std::optional<double> reached = stepped(level, way * steps);
        auto trial = reached ? allowed_at(*reached) : std::nullopt;
        if (!trial) continue;
        double good = *reached;
        double bad = stepped(level, way * (steps - 1)).value_or(level);
        for (int halving = 0; halving < 6; ++halving) {
          const double middle = (good + bad) / 2;
          auto closer = allowed_at(middle);
          (closer ? good : bad) = middle;
          if (closer) trial = std::move(closer);
        }
        return trial;
      }
    }
    return {};
  }

  /// The nearest trial that can be shown; failing that, one that shows why not.
  Trial best(double level) const {
    const Range limits = adaptive.levels.limits;
    level = std::clamp(level, limits.low, limits.high);
    if (auto trial = nearest(level)) return std::move(*trial);
    if (auto trial = admitted_at(level)) return std::move(*trial);
    for (const int way : {1, -1}) {
      for (int steps = way; const auto next = stepped(level, steps); steps += way) {
        if (auto trial = admitted_at(*next)) return std::move(*trial);
      }
    }
    throw BadInput(
        "no {} up to {} keeps the stimuli apart (with {}); make them smaller, or raise the "
        "staircase's max",
        adaptive.key, limits.high, describe(at(level)));
  }
};

}  // namespace

ViewingRange viewing_range(const Trial& trial, const Screen& screen) {
  ViewingRange range;
  for (const Scene& scene : trial.scenes) range.narrow_to(viewing_range(scene, screen));
  return range;
}

void require_showable(const Experiment& experiment, const Screen& screen) {
  require_readable(experiment);
  Survey survey(screen);
  for (const Scene& scene : option_scenes(experiment)) {
    survey.add(viewing_range(scene, screen), {{"picture", std::string("an answer")}});
  }
  for (const Area& area : experiment.question.areas) {
    const Scene scene{{}, {rectangle(area.centre, area.width, area.height, {})}};
    survey.add(viewing_range(scene, screen), {{"area", std::string("one to click on")}});
  }
  for (const Design* design : {&experiment.practice, &experiment.design}) {
    constexpr std::size_t kThoroughCells = 100;
    const std::vector<Condition> cells = design->kinds_of_trial();
    for (std::size_t i = 0; i < cells.size(); ++i) {
      for (const Condition& cell : variations(cells[i], experiment.keys, i < kThoroughCells)) {
        const Trial trial = trial_of_cell(experiment, *design, cell, {}, {}, screen);
        require_frames(trial, screen);
        survey.add(viewing_range(trial, screen), trial.condition);
      }
    }
  }
  survey.require();
}

Trial trial_of_cell(const Experiment& experiment, const Design& design, const Condition& cell,
                    std::optional<double> level, Hash seed, const Screen& screen) {
  if (!design.adaptive || matches_with_defaults(cell, design.adaptive->skip, experiment.keys)) {
    return trial_of(experiment, cell, seed);
  }
  return LevelSearch{experiment, *design.adaptive, cell, seed, screen}.best(
      level.value_or(design.adaptive->fresh.next()));
}

}  // namespace yoke
