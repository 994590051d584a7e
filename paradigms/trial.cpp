#include "paradigms/trial.hpp"

#include <algorithm>

#include "stimuli/error.hpp"
#include "stimuli/render.hpp"
#include "stimuli/solid.hpp"

namespace yoke {
namespace {

Landmarks landmarks_of(const Scene& scene, const Screen& screen) {
  return [scene, screen](Frames frame) { return seen_vertices(scene, screen.duration(frame)); };
}

std::string words_of(const Scene& scene) {
  std::string words;
  for (const Element& element : scene.elements) {
    const auto* text = std::get_if<Text>(&element);
    if (text != nullptr && text->told) words += (words.empty() ? "" : " ") + text->text;
  }
  return words;
}

Scene scene_of(const Stimulus& picture, const Value& option, Light background) {
  Scene scene{background, {}};
  picture.draw({{"option", option}}, scene);
  return scene;
}

void require_answer(const Question& question, const Trial& trial) {
  const std::string& expected = *trial.expected;
  if (question.by == Answering::adjustment) {
    const Dial& dial = question.dial;
    const auto number = number_in(expected);
    if (number && (dial.circular || (*number >= dial.low && *number <= dial.high))) return;
    throw BadInput("with {}: the expected answer is '{}'; give a number from {} to {}",
                   describe(trial.condition), expected, dial.low, dial.high);
  }
  const std::vector<std::string> yes_or_no{"yes", "no"};
  const std::vector<std::string>& answers = question.dial.yes_from ? yes_or_no : question.options;
  if (!std::ranges::contains(answers, expected)) {
    throw BadInput("with {}: {}", describe(trial.condition),
                   unknown_name("expected answer", expected, answers));
  }
}

}  // namespace

bool Trial::asks() const { return std::ranges::any_of(events, &EventPlan::timed); }

const Scene& Trial::main_scene() const {
  const auto main = [](const EventPlan* event) { return event->timed || event->study; };
  return scenes[std::ranges::find_if(events, main) - events.begin()];
}

bool complete_condition(const Experiment& experiment, Condition& condition, Hash seed) {
  bool by_chance = false;
  for (const Key& key : experiment.keys) {
    if (condition.contains(key.name)) continue;
    if (key.fallback) condition.emplace(key.name, *key.fallback);
    if (key.draw.empty()) continue;
    condition.emplace(key.name, key.draw[Random(seed.with(key.name)).below(key.draw.size())]);
    by_chance = true;
  }
  if (experiment.paradigm->derive == nullptr) return by_chance;
  Random random(seed.with("paradigm"));
  return experiment.paradigm->derive(condition, experiment, random) || by_chance;
}

Trial make_trial(const Experiment& experiment, Condition condition) {
  Trial trial{.condition = std::move(condition)};
  trial.events = events_of(experiment.events, trial.condition);
  for (const EventPlan* event : trial.events) {
    Scene& scene = trial.scenes.emplace_back(Scene{experiment.background, {}});
    for (const Stimulus& stimulus : event->show) stimulus.draw(trial.condition, scene);
  }
  if (experiment.expected && trial.asks()) {
    trial.expected = to_text(experiment.expected->in(trial.condition));
    require_answer(experiment.question, trial);
  }
  return trial;
}

std::string item_id(const Experiment& experiment, std::string_view condition_json) {
  return hash_of(experiment.name, condition_json).hex();
}

Film film_of(Scene scene, const Screen& screen) {
  const bool moving = moves(scene);
  return [scene = std::move(scene), screen, moving,
          still = std::shared_ptr<const Picture>()](Frames frame) mutable {
    if (moving) return std::make_shared<const Picture>(render(scene, screen, frame));
    if (!still) still = std::make_shared<const Picture>(render(scene, screen));
    return still;
  };
}

Presentation present(const Experiment& experiment, const Trial& trial, const Screen& screen,
                     Seconds clock, bool landmarks) {
  Presentation presentation{screen, {}, clock, {}, screen.frames(experiment.gap)};
  for (std::size_t i = 0; i < trial.scenes.size(); ++i) {
    const EventPlan& event = *trial.events[i];
    presentation.intervals.push_back({film_of(trial.scenes[i], screen), moves(trial.scenes[i]),
                                      event.frames(screen, trial.condition, trial.jitter),
                                      event.until_response, event.timed, event.study,
                                      landmarks ? landmarks_of(trial.scenes[i], screen) : nullptr,
                                      words_of(trial.scenes[i])});
  }
  return presentation;
}

std::vector<Scene> option_scenes(const Experiment& experiment) {
  std::vector<Scene> scenes;
  if (!experiment.option_picture) return scenes;
  for (const std::string& option : experiment.question.options) {
    const bool setting = experiment.question.by == Answering::adjustment;
    scenes.push_back(scene_of(*experiment.option_picture,
                              setting ? Value{*number_in(option)} : Value{option},
                              experiment.background));
  }
  return scenes;
}

Briefing brief(const Experiment& experiment, const Screen& screen) {
  Briefing briefing{experiment.instructions, experiment.question,   {}, screen,
                    experiment.background,   experiment.familiarise};
  for (const Scene& scene : option_scenes(experiment)) {
    briefing.examples.push_back(
        {render(scene, screen), experiment.question.options[briefing.examples.size()]});
  }
  for (const NamedPicture& example : experiment.pictures->examples()) {
    const Scene scene{experiment.background, {Photo{example.file, {}, experiment.example_size}}};
    briefing.examples.push_back({render(scene, screen), example.category});
  }
  if (experiment.question.by == Answering::adjustment && experiment.option_picture) {
    briefing.setting = [picture = *experiment.option_picture, background = experiment.background,
                        screen](double setting) {
      return render(scene_of(picture, setting, background), screen);
    };
  }
  if (const auto teach = experiment.paradigm->teach) teach(experiment, briefing);
  return briefing;
}

Seconds nominal_duration(const Experiment& experiment, const Condition& condition,
                         const Screen& screen) {
  constexpr Seconds kAnswer{1};
  Seconds total = screen.duration(screen.frames(experiment.gap));
  for (const EventPlan& event : experiment.events) {
    if (!event.occurs(condition)) continue;
    const auto frames = event.frames(screen, condition);
    const Seconds limit = frames ? screen.duration(*frames) : kAnswer;
    total += event.until_response ? std::min(limit, kAnswer) : limit;
  }
  return total;
}

}  // namespace yoke
