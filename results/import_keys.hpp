// Keeping an import from making up what the analysis rests on.
#pragma once

#include "results/import_rows.hpp"

namespace yoke {

/// Refuses a file that lacks a key which would then be wrong for all that anyone knows: one that a
/// measure uses and that would be drawn at random, or one that seems to be in an unused column.
/// `fixed` are the keys that --set gave.
void require_keys_logged(const LoggedFile& file, const std::string& file_name,
                         const Experiment& experiment, const std::vector<std::string>& fixed);

}  // namespace yoke
