#include "results/import_source.hpp"

#include <algorithm>
#include <boost/algorithm/string/predicate.hpp>

#include "results/import_programs.hpp"
#include "stimuli/error.hpp"
#include "stimuli/unicode.hpp"

namespace yoke {
namespace {

std::size_t required_column(const Table& table, const std::string& name, std::string_view option) {
  if (const auto column = table.column(name)) return *column;
  throw BadInput("{}: {}: {}", option, table.file(),
                 unknown_name("column", column_name(name), table.header()));
}

void keep_rows(ImportSource& source, const std::vector<std::string>& wheres) {
  for (std::size_t row = 0; row < source.table.rows(); ++row) source.rows.push_back(row);
  for (const std::string& where : wheres) {
    const auto [name, value] = split_assignment(where, "--where");
    const std::size_t column = required_column(source.table, name, "--where");
    std::erase_if(source.rows, [&, &value = value](std::size_t row) {
      return !boost::iequals(source.table.text(row, column), value);
    });
    if (source.rows.empty()) {
      throw BadInput("--where {}: that leaves no row of {}", where, source.table.file());
    }
  }
}

}  // namespace

std::optional<std::string> option_named(const Question& question, std::string_view cell) {
  for (const auto* spellings : {&question.options, &question.keys}) {
    auto found = std::ranges::find(*spellings, cell);
    if (found == spellings->end()) {
      found = std::ranges::find(*spellings, case_folded(cell), case_folded);
    }
    if (found != spellings->end()) return question.options[found - spellings->begin()];
  }
  // A program that took the key 1 for a number writes 1.0.
  if (!cell.ends_with(".0")) return {};
  return option_named(question, cell.substr(0, cell.size() - 2));
}

ImportSource open_import(const std::filesystem::path& file, const Experiment& experiment,
                         const ImportOptions& options) {
  std::vector<std::string> ours{"observer", "kind",    "visit", "phase", "practice", "expected",
                                "response", "correct", "rt_ms", "rt_s",  "valid"};
  ours.append_range(key_names(experiment.keys));
  std::vector<std::string> wanted = ours;
  std::map<std::string, std::string> mapped;
  for (const std::string& map : options.maps) {
    const auto [name, theirs] = split_assignment(map, "--map");
    mapped[require_known(ours, "field", name, fmt::format("--map {}", map))] = theirs;
    wanted.push_back(theirs);
  }
  wanted.append_range(kProgramHeaders);

  ImportSource source{Table(file, wanted)};
  for (const auto& [name, theirs] : mapped) {
    source.columns[name] =
        required_column(source.table, theirs, fmt::format("--map {}={}", name, theirs));
  }
  keep_rows(source, options.wheres);
  read_as_program(source, experiment.question, options);
  const bool timed = source.columns.contains("rt_ms") || source.columns.contains("rt_s");
  for (const std::string& name : ours) {
    if (source.columns.contains(name) || (timed && (name == "rt_ms" || name == "rt_s"))) continue;
    // In PsychoPy's files, a column of this name is the design's, and often holds the right key.
    if (name == "correct" && source.program == "PsychoPy") continue;
    if (const auto column = source.table.column(name)) source.columns[name] = *column;
  }
  if (!source.columns.contains("response") && !source.columns.contains("correct")) {
    throw BadInput("{} has no response or correct column; name one with --map response=COLUMN",
                   source.table.file());
  }
  if (source.columns.contains("observer") != options.subject.empty()) {
    throw BadInput("{} needs one of an observer column (--map observer=COLUMN) or --subject ID",
                   source.table.file());
  }
  return source;
}

}  // namespace yoke
