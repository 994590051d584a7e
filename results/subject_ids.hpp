// Keeping one person from becoming two.
#pragma once

#include <set>
#include <vector>

#include "results/records.hpp"

namespace yoke {

/// Without letter case or a number's leading zeros, since a spreadsheet saves 007 as 7.
std::string plainest_id(const std::string& id);

/// Refuses a new id that differs from a stored one, or from another new one, only in letter case,
/// letter width, a number's leading zeros or a final full stop.
void require_distinct_ids(const std::vector<Run>& stored, const std::set<std::string>& ids);

}  // namespace yoke
