// The one interface that people and models share, and all that they may know of a trial.
// No scene, condition or expected answer can be reached from here.
#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <stdexcept>
#include <string>
#include <vector>

#include "stimuli/picture.hpp"
#include "stimuli/screen.hpp"

namespace yoke {

/// A forced choice. `keys[i]` is the key that answers `options[i]`.
struct Question {
  std::vector<std::string> options;
  std::vector<std::string> keys;
};

/// A picture, centred on the screen, and the option that names it.
struct Example {
  Picture picture;
  std::string label;
};

/// What a subject is told and shown before the first trial.
struct Briefing {
  std::string instructions;
  Question question;
  std::vector<Example> examples;
  Screen screen;
  Light background;
};

/// The picture on a given frame, counted from the interval's onset.
using Film = std::function<std::shared_ptr<const Picture>(Frames)>;

/// One event of a trial, as it is seen.
struct Interval {
  Film film;
  bool moving = false;
  std::optional<Frames> frames;  ///< For a yoked model, those that the person got.
  bool until_response = false;   ///< An answer ends it; `frames`, if any, is the time limit.
  bool timed = false;            ///< Answers and RT count from its onset.
};

struct Presentation {
  Screen screen;
  Point fixation;
  Seconds clock{};  ///< Since the run began.
  std::vector<Interval> intervals;
  Frames gap;  ///< The least time of blank screen after the last interval.
};

enum class Timing { as_planned, mistimed, dropped_frame };

/// How an interval reached a real screen.
struct Shown {
  Instant onset;
  Instant offset;
  Frames frames;
  Timing timing = Timing::as_planned;
  int pictures = 0;  ///< 1 for a still.
  Hash hash;         ///< Of the pictures' hashes, in order.
};

struct Response {
  std::optional<std::string> answer;
  std::optional<Milliseconds> rt;
  std::optional<double> model_time;
  std::string detail;  ///< JSON: what the observer reports of itself.
  bool valid = true;
  std::vector<std::string> flags;
  std::vector<std::optional<Shown>> shown;  ///< By interval; empty for a model.
};

struct Feedback {
  std::optional<std::string> answer;
  bool correct = false;
};

/// A pause between trials.
struct Notice {
  std::string text;
  double progress = 0;  ///< From 0 to 1.
};

/// Thrown by an observer that leaves before the end. The trial under way is not stored.
class RunStopped : public std::runtime_error {
 public:
  explicit RunStopped(const std::string& reason, bool by_choice = false)
      : std::runtime_error(reason), chosen(by_choice) {}

  bool chosen;  ///< Someone at the screen asked for it.
};

/// One thread calls study() once, then respond() for each trial, each time followed by learn() if
/// the trial gives feedback. Each call blocks until the observer is done.
class Observer {
 public:
  virtual ~Observer() = default;

  virtual void study(const Briefing& briefing) = 0;
  virtual Response respond(const Presentation& presentation) = 0;
  virtual void learn(const Feedback& /*feedback*/) {}
  virtual void rest(const Notice& /*notice*/) {}
};

}  // namespace yoke
