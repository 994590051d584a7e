// Storing trials that were collected elsewhere, once each.
#pragma once

#include "results/import_rows.hpp"
#include "results/store/store.hpp"

namespace yoke {

struct ImportCounts {
  int added = 0;
  int already_stored = 0;
  std::vector<std::string> withdrawn;       ///< Subjects whose trials were erased, and stay so.
  std::map<std::string, int> later_visits;  ///< Where the file did not number them.
};

/// Trials that are stored already are passed over, so a file that has grown, or whose import was
/// interrupted, adds only what is new. The same trials read another way are refused.
ImportCounts store_import(Store& store, const Experiment& experiment, const std::string& file_name,
                          LoggedFile logged, std::int64_t seed);

}  // namespace yoke
