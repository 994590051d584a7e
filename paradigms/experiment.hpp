// An experiment: one TOML file, checked and ready to run. docs/experiments.md gives the format.
#pragma once

#include <optional>
#include <vector>

#include "paradigms/analysis.hpp"
#include "paradigms/design.hpp"
#include "paradigms/observer.hpp"
#include "paradigms/paradigm.hpp"

namespace yoke {

struct EventPlan {
  std::string name;
  std::vector<Stimulus> show;
  std::variant<std::monostate, Milliseconds, Frames> duration;
  bool until_response = false;
  bool timed = false;
  std::string where;

  /// Empty where only an answer ends it.
  std::optional<Frames> frames(const Screen& screen) const;
};

struct Experiment {
  std::string name;
  std::string title;
  std::string instructions;
  const Paradigm* paradigm = nullptr;
  Light background;
  Milliseconds gap{};
  Screen screen;  ///< Nominal.
  Keys keys;
  Design practice;
  Design design;
  std::vector<EventPlan> events;
  Question question;
  std::optional<Binding> expected;
  std::optional<Stimulus> option_picture;  ///< Drawn with the one key `option`.
  Analysis analysis;

  /// The whole experiment as TOML, with every option applied: what a run stores.
  std::string resolved;

  /// The settings that must agree for trials to be pooled: all but the title, the nominal screen,
  /// the analysis and the design's repeats. The fingerprint is their hash.
  std::map<std::string, std::string> defining;
  Hash fingerprint;

  /// The position of the one event that RT counts from.
  std::size_t timed_event() const;

  double chance() const { return 1.0 / static_cast<double>(question.options.size()); }
};

Experiment read_experiment(const Settings& file);

/// The keys that a question may use besides single characters.
inline const std::vector<std::string> kNamedKeys{"space", "return", "left", "right", "up", "down"};

}  // namespace yoke
