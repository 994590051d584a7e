// The ways in which a person answers a trial: by key or click, by typing, or aloud.
#pragma once

#include <algorithm>

#include "paradigms/observer.hpp"
#include "runtime/presenter/input_event.hpp"

namespace yoke {

/// The moments of a trial that have come so far.
struct AnswerWindow {
  Instant onset;                    ///< Of the timed interval.
  std::optional<Instant> waiting;   ///< The onset of the interval that an answer ends.
  std::optional<Instant> deadline;  ///< Nothing later is an answer.
};

/// One trial's answer, as it comes in. For the main thread.
class Answer {
 public:
  virtual ~Answer() = default;

  /// Input waits for judge(), since a flip is reported a moment after it happens.
  virtual void take(const InputEvent& /*event*/) {}

  /// Called every few milliseconds until the waiting interval is up.
  virtual void stand_by() {}

  /// Called every few milliseconds from the timed onset, until it returns that there is an answer.
  virtual bool judge(const AnswerWindow& window, Response& response) = 0;

  /// Drawn over the waiting interval. A new one is put up as soon as may be.
  virtual std::shared_ptr<const Picture> overlay() const { return nullptr; }

  virtual bool takes_clicks() const { return false; }

  /// For an answer that takes time to give, whether it has begun. That lifts the time limit.
  virtual std::optional<bool> begun() const { return {}; }

  /// Whether it wants more of the blank after the trial.
  virtual bool lingers() { return false; }

  /// Called last, unless the trial was broken off.
  virtual void finish(const AnswerWindow& /*window*/, Response& /*response*/) {}
};

inline bool has_flag(const Response& response, const std::string& name) {
  return std::ranges::contains(response.flags, name);
}

inline void add_flag(Response& response, const std::string& name) {
  if (!has_flag(response, name)) response.flags.push_back(name);
}

}  // namespace yoke
