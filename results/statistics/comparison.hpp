// Everything that `yoke compare` finds.
#pragma once

#include "results/statistics/measures.hpp"
#include "results/store/store.hpp"

namespace yoke {

struct CompareOptions {
  std::string subject;          ///< If set, the only person.
  std::vector<std::string> by;  ///< More keys to split by: condition keys, visit or rig.
  bool pool = false;            ///< Let runs with different fingerprints pool.
};

struct TrialCounts {
  int used = 0;
  int practice = 0;
  int invalid = 0;
  int unscored = 0;
  int reconstructed = 0;  ///< Of those used.
};

struct SubjectResult {
  std::string name;
  std::string follows;
  std::vector<Finding> findings;
};

struct GroupResult {
  std::string name;
  Kind kind = Kind::human;
  Run example;  ///< One of its runs.
  TrialCounts counts;
  std::vector<Finding> findings;
  std::vector<SubjectResult> subjects;
};

struct Comparison {
  std::unique_ptr<const Analysis> analysis;  ///< Findings point into it.
  std::vector<GroupResult> groups;
  std::vector<std::string> notes;  ///< What was left out or kept apart.
};

/// Uses valid test trials only. Pilots are left out if there are people, unless named.
Comparison compare(Store& store, const Experiment& experiment, const CompareOptions& options);

}  // namespace yoke
