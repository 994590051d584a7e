// Keeping one person from becoming two.
#pragma once

#include <set>
#include <vector>

#include "results/records.hpp"

namespace yoke {

/// Without letter case or a number's leading zeros, since a spreadsheet saves 007 as 7.
std::string plainest_id(const std::string& id);

/// What the ways of typing one id have in common: the same, with letters in their ordinary forms
/// and no final full stop.
std::string gist_of(const std::string& id);

/// Refuses a new id that has the gist of a stored one, or of another new one.
void require_distinct_ids(const std::vector<Run>& stored, const std::set<std::string>& ids);

}  // namespace yoke
