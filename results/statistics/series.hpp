// Who is compared: which runs pool into one observer, and which observers into a group.
#pragma once

#include "results/records.hpp"

namespace yoke {

struct Subject {
  std::string name;
  std::string follows;  ///< For a yoked model, the name of its person.
  std::vector<const Run*> runs;
};

/// The people, one pilot, or one model with one set of parameters.
struct Group {
  std::string name;
  Kind kind = Kind::human;
  std::vector<Subject> subjects;
};

/// "design 053cbd"
std::string variant_name(const Run& run);

/// Runs that differ in kind or fingerprint stay apart, as do a model's that differ in parameters,
/// program version or nominal screen. `pool` lets fingerprints and screens mix. People come first.
std::vector<Group> group_runs(const std::vector<Run>& runs, bool pool);

}  // namespace yoke
