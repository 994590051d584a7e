// Which columns and rows of a file hold its trials, whichever program wrote it.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "paradigms/experiment.hpp"
#include "paradigms/table.hpp"

namespace yoke {

struct ImportOptions {
  std::vector<std::string> maps;    ///< OURS=THEIRS.
  std::vector<std::string> wheres;  ///< COLUMN=VALUE: only such rows are trials.
  std::vector<std::string> fixed;   ///< The keys that --set gave.
  std::string subject;              ///< For a file with no observer column.
  std::string people;               ///< If set, observers who do not match it are models.
  std::int64_t seed = 0;
};

struct ImportSource {
  Table table;  ///< With the program's spellings of answers and times made plain.
  std::map<std::string, std::size_t, std::less<>> columns;  ///< By our name for each.
  std::vector<std::size_t> rows;
  std::string program;  ///< "PsychoPy", or empty for a plain table.

  std::optional<std::size_t> column(std::string_view name) const {
    const auto found = columns.find(name);
    return found == columns.end() ? std::optional<std::size_t>() : found->second;
  }
};

ImportSource open_import(const std::filesystem::path& file, const Experiment& experiment,
                         const ImportOptions& options);

/// The option that a cell names, as itself or as its key, in any letter case.
std::optional<std::string> option_named(const Question& question, std::string_view cell);

}  // namespace yoke
