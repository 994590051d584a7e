// Reading the rows of a table of trials, as runs.
#pragma once

#include "results/import_row.hpp"

namespace yoke {

/// One observer's trials on one visit, in the file's order.
struct LoggedRun {
  std::string observer;
  Kind kind = Kind::human;
  std::optional<int> visit;
  std::vector<LoggedTrial> trials;
};

struct LoggedFile {
  Hash hash;
  Condition columns;  ///< Our name for each column that was used, and theirs.
  std::vector<LoggedRun> runs;
  std::vector<std::string> unused_columns;
  std::vector<std::string> unlogged_keys;
  std::string program;         ///< If any, the one whose output it is.
  std::size_t other_rows = 0;  ///< Those that are not trials.
  int reconstructed = 0;
  std::vector<std::string> odd_scores;  ///< Rows whose `correct` does not follow from the answers.
};

/// Refuses the whole file at its first bad row.
LoggedFile read_trials(const std::filesystem::path& file, const Experiment& experiment,
                       const ImportOptions& options);

}  // namespace yoke
