#include "results/report/trial_browser.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "paradigms/experiment_file.hpp"
#include "stimuli/png.hpp"
#include "stimuli/render.hpp"

namespace yoke {
namespace {

using Json = nlohmann::json;

constexpr std::size_t kMostSubjects = 3;
constexpr int kMostTrials = 48;

/// Cut to what it shows and the centre, and drawn smaller if that is large.
std::string picture_of(const Scene& scene, Screen screen) {
  constexpr int kWidest = 600;
  for (;;) {
    const Picture picture = render(scene, screen);
    const Rect box = enclose(picture.bounds(), {screen.width_px / 2, screen.height_px / 2, 1, 1});
    const int margin = static_cast<int>(screen.pixels_per_degree()) + 1;
    const int width = std::max(box.width, box.height * 3 / 2) + 2 * margin;
    const int height = width * 2 / 3;
    if (width <= kWidest) {
      return to_png(picture, {box.x + (box.width - width) / 2, box.y + (box.height - height) / 2,
                              width, height});
    }
    for (int* side : {&screen.width_px, &screen.height_px}) {
      *side = 1 + *side * (kWidest - 40) / width;
    }
  }
}

std::vector<std::string> answer_row(const std::string& observer, const Outcome& outcome) {
  return {observer, std::string(outcome.response),
          !outcome.correct   ? "unmarked"
          : *outcome.correct ? "right"
                             : "wrong",
          outcome.rt           ? fmt::format("{:.0f} ms", outcome.rt->count())
          : outcome.model_time ? fmt::format("{:.4g} (model time)", *outcome.model_time)
                               : "",
          fmt::format("{}{}", outcome.valid ? "" : "invalid: ", outcome.flags)};
}

void browse_run(const SubjectResult& subject, const Comparison& comparison, int most, Store& store,
                std::vector<BrowsedTrial>& all) {
  const Run& run = subject.runs.front();
  const Experiment experiment = stored_experiment(*run.definition);
  const int stride = (run.attempts / most) | 1;  // Odd, so as to meet both trials of a pair.
  std::map<int, std::size_t> chosen;
  int index = -1;
  store.each_outcome(run.id, [&](const Outcome& outcome) {
    if (++index % stride != 0 || outcome.phase != Phase::test || std::ssize(chosen) == most) return;
    const Condition condition = condition_from_json(outcome.condition);
    chosen[index] = all.size();
    all.push_back({fmt::format("{}, trial {}", subject.name, index),
                   picture_of(make_trial(experiment, condition).main_scene(), run.screen),
                   describe(condition),
                   {{"observer", "answer", "", "time", "flags"},
                    {"(expected)", std::string(outcome.expected)},
                    answer_row(subject.name, outcome)}});
  });
  for (const GroupResult& group : comparison.groups) {
    for (const SubjectResult& model : group.subjects) {
      const auto yoked = std::ranges::find(model.runs, run.id, &Run::yoked_to);
      if (yoked == model.runs.end()) continue;
      index = -1;
      store.each_outcome(yoked->id, [&](const Outcome& outcome) {
        if (chosen.contains(++index)) {
          all[chosen[index]].answers.push_back(answer_row(model.name, outcome));
        }
      });
    }
  }
}

}  // namespace

std::vector<BrowsedTrial> browse_trials(const Comparison& comparison, Store& store) {
  const GroupResult& group = comparison.groups.front();
  const std::size_t count =
      group.kind == Kind::model ? 1 : std::min(kMostSubjects, group.subjects.size());
  std::vector<BrowsedTrial> all;
  for (std::size_t i = 0; i < count; ++i) {
    browse_run(group.subjects[i], comparison, kMostTrials / static_cast<int>(count), store, all);
  }
  return all;
}

std::string replay_json(const Explanation& explanation) {
  const Rect stage = explanation.stage.bounds();
  if (explanation.moments.empty() || stage.empty()) return "null";
  const auto image = [](const Picture& picture) {
    return data_url(to_png(picture, picture.bounds()));
  };
  // As percentages of the stage's sides.
  const auto boxes = [across =
                          1.0 * stage.height / stage.width](const std::vector<LabelledBox>& all) {
    const auto percent = [](double share) { return std::round(share * 1000) / 10; };
    Json list = Json::array();
    for (const auto& [label, box] : all) {
      list.push_back({label, percent(box.left * across), percent(box.top),
                      percent(box.width * across), percent(box.height)});
    }
    return list;
  };
  Json replay{{"stage", image(explanation.stage)}};
  for (const Explanation::Moment& moment : explanation.moments) {
    Json maps = Json::array();
    for (const auto& [caption, picture] : moment.maps) {
      maps.push_back({{"caption", caption}, {"image", image(picture)}});
    }
    replay["moments"].push_back({{"caption", moment.caption},
                                 {"held", boxes(moment.held)},
                                 {"tried", boxes(moment.tried)},
                                 {"maps", std::move(maps)},
                                 {"levels", moment.levels}});
  }
  return replay.dump();
}

}  // namespace yoke
