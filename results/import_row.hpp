// One row of a table of trials, as what is stored of it.
#pragma once

#include "results/import_source.hpp"
#include "results/records.hpp"

namespace yoke {

/// The condition key that holds the right answer, if one does.
std::optional<std::string> answer_key(const Experiment& experiment);

/// What an Attempt needs of a row, in a third of the room, since every row is held until all have
/// been checked.
struct LoggedTrial {
  std::string condition;  ///< JSON.
  std::optional<std::string> expected;
  std::optional<std::string> response;
  std::optional<Milliseconds> rt;
  Seconds clock{};
  Phase phase = Phase::test;
  std::optional<bool> correct;
  bool valid = true;
  bool reconstructed = false;  ///< Part of the stimulus was drawn at random.
  bool answer_drawn = false;   ///< So was the right answer.
};

/// Moves `clock` on by the trial's nominal duration. Any thread may call it.
LoggedTrial read_trial(const ImportSource& source, const Experiment& experiment, std::size_t row,
                       Hash seed, Seconds& clock);

Attempt attempt_of(const Experiment& experiment, LoggedTrial trial, const std::string& run_id,
                   int index);

}  // namespace yoke
