// Keeping one person from becoming two.
#pragma once

#include <set>
#include <vector>

#include "results/records.hpp"

namespace yoke {

/// Refuses a new id that differs only in letter case or a number's leading zeros from a stored
/// one, or from another new one.
void require_distinct_ids(const std::vector<Run>& stored, const std::set<std::string>& ids);

}  // namespace yoke
