// The one reader of tables: CSV and TSV as people and spreadsheets save them.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "stimuli/hash.hpp"

namespace yoke {

/// Lower case, with spaces and hyphens as underscores: "Spacing deg" is "spacing_deg".
std::string column_name(std::string_view header);

/// Cells are trimmed. Empty rows and repeats of the header are dropped.
class Table {
 public:
  /// The header is the early row with the most `wanted` names in it, which also tells the
  /// separator (comma, semicolon, tab or bar). Rows above it are titles.
  Table(const std::filesystem::path& file, const std::vector<std::string>& wanted);

  /// As column_name() gives them.
  const std::vector<std::string>& header() const { return header_; }
  std::optional<std::size_t> column(std::string_view name) const;
  std::size_t rows() const { return lines_.size(); }
  const std::string& file() const { return file_; }
  Hash hash() const { return hash_; }

  std::string_view text(std::size_t row, std::size_t column) const;

  /// Empty, or a usual word for no value: NA, NaN, n/a, null.
  bool missing(std::size_t row, std::size_t column) const;

  /// With a decimal point or comma. Refuses one that could be read two ways.
  double number(std::size_t row, std::size_t column) const;

  /// 1, true or yes; 0, false or no.
  bool flag(std::size_t row, std::size_t column) const;

  /// "trials.csv:12"
  std::string where(std::size_t row) const;

  /// "trials.csv:12: x_deg is 'left'; " and the advice.
  [[noreturn]] void refuse(std::size_t row, std::size_t column, std::string_view advice) const;

 private:
  void add_row(const std::vector<std::string>& cells, int line);

  std::string file_;
  Hash hash_;
  char separator_ = ',';
  std::vector<std::string> header_;
  std::string cells_;                 ///< Every cell's text, end to end.
  std::vector<std::size_t> ends_{0};  ///< Where each one ends.
  std::vector<int> lines_;
  std::vector<bool> decimal_comma_;  ///< By column: some cell can only be read with a comma.
  std::vector<bool> decimal_point_;
};

}  // namespace yoke
