// Finding a table's header and rows in each kind of file.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <boost/algorithm/string/replace.hpp>
#include <functional>

#include "paradigms/folders.hpp"
#include "paradigms/separated.hpp"
#include "paradigms/sheets.hpp"
#include "paradigms/table.hpp"
#include "stimuli/error.hpp"
#include "stimuli/file.hpp"

namespace yoke {
namespace {

constexpr std::size_t kMostTableMb = 512;
constexpr std::size_t kWorkbookLimitMb = 64;
constexpr std::size_t kJsonLimitMb = 128;
constexpr std::size_t kMostColumns = 2000;
constexpr std::size_t kMostTableCells = 200'000'000;
constexpr int kMostTitleLines = 50;

using Row = std::vector<std::string>;

void trim(std::string& cell) {
  if (cell.contains('\xC2')) boost::replace_all(cell, "\u00A0", " ");
  cell.erase(cell.find_last_not_of(" \t\r\n") + 1).erase(0, cell.find_first_not_of(" \t\r\n"));
}

void require_room(const std::string& file, std::size_t rows, std::size_t columns) {
  if (rows * columns <= kMostTableCells) return;
  throw BadInput("{} has over {} cells, empty ones included; split it", file, kMostTableCells);
}

std::optional<int> trimmed_rows(std::string_view text, char separator,
                                const std::function<bool(const Row&, int)>& take) {
  return split_rows(text, separator, kMostColumns + 1, [&](Row& row, int line) {
    std::ranges::for_each(row, trim);
    return take(row, line);
  });
}

/// The row that has the most wanted names so far.
class HeaderSearch {
 public:
  explicit HeaderSearch(const std::vector<std::string>& wanted) : wanted_(wanted) {
    std::ranges::transform(wanted, std::back_inserter(names_), run_together);
  }

  std::ptrdiff_t matches_in(const Row& row) const {
    return std::ranges::count_if(row, [&](const std::string& cell) {
      return std::ranges::count(names_, run_together(cell));
    });
  }

  /// Returns whether it is the best yet.
  bool offer(const Row& row, int line) {
    const std::ptrdiff_t matches = matches_in(row);
    if (matches <= matches_) return false;
    matches_ = matches;
    line_ = line;
    return true;
  }

  std::ptrdiff_t matches() const { return matches_; }

  int line(const std::string& file) const {
    if (matches_ > 0) return line_;
    throw BadInput("{}: found no header row; one of the first {} lines must name some of: {}", file,
                   kMostTitleLines, fmt::join(wanted_, ", "));
  }

 private:
  Row wanted_;
  Row names_;
  std::ptrdiff_t matches_ = 0;
  int line_ = 0;
};

HeaderSearch search_in(Sheet& sheet, const std::vector<std::string>& wanted) {
  HeaderSearch search(wanted);
  for (int i = 0; i < std::min<std::ptrdiff_t>(kMostTitleLines, std::ssize(sheet.rows)); ++i) {
    std::ranges::for_each(sheet.rows[i], trim);
    search.offer(sheet.rows[i], i + 1);
  }
  return search;
}

/// The one whose header has the most wanted names.
Sheet& best_sheet(std::vector<Sheet>& sheets, const std::vector<std::string>& wanted,
                  const std::string& file) {
  std::map<std::ptrdiff_t, std::vector<Sheet*>> ranks;
  for (Sheet& sheet : sheets) ranks[search_in(sheet, wanted).matches()].push_back(&sheet);
  const auto& [matches, best] = *ranks.rbegin();
  if (matches == 0 || best.size() == 1) return *best.front();
  throw BadInput("{0}: the sheets {1} and {2} both have such a table; name one, as in '{0}#{1}'",
                 file, best[0]->name, best[1]->name);
}

}  // namespace

Table::Table(const std::filesystem::path& file, const std::vector<std::string>& wanted)
    : file_(file.string()), before_line_(file_ + ':') {
  const std::size_t mark = std::filesystem::exists(file) ? std::string::npos : file_.rfind('#');
  const std::string whole = file_.substr(0, mark);
  const std::string ending = ending_of(whole);
  if (ending == ".xls" || ending == ".ods" || ending == ".numbers" || ending == ".xlsb") {
    throw BadInput("{}: Yoke does not read {} files; save it as xlsx or CSV", whole, ending);
  }
  if (ending == ".xlsx" || ending == ".xlsm") {
    const std::string bytes = read_bytes(whole, kWorkbookLimitMb);
    std::vector<Sheet> sheets = read_workbook(whole);
    if (mark != std::string::npos) {
      sheets = {Sheet(find_named(sheets, "sheet", file_.substr(mark + 1), whole))};
    }
    Sheet& sheet = best_sheet(sheets, wanted, whole);
    if (sheets.size() > 1) before_line_ = fmt::format("{}#{}:", whole, sheet.name);
    hash_ = hash_of(bytes, sheet.name);
    take_sheet(sheet, search_in(sheet, wanted).line(file_), 0);
  } else if (ending == ".json") {
    const std::string text = read_text(file, kJsonLimitMb);
    hash_ = hash_of(text);
    before_line_ = fmt::format("{}, object ", file_);
    Sheet sheet = read_records(file_, text);
    take_sheet(sheet, 1, -1);
  } else {
    take_text(read_text(file, kMostTableMb), wanted);
  }
  if (lines_.empty()) throw BadInput("{} has a header but no rows", file_);
}

void Table::take_sheet(Sheet& sheet, int header_line, int offset) {
  // A note beside the table has a column with no name.
  std::size_t width = sheet.rows[header_line - 1].size();
  for (const Row& row : sheet.rows) width = std::max(width, std::min(row.size(), kMostColumns));
  require_room(file_, sheet.rows.size() - std::ranges::count_if(sheet.rows, &Row::empty), width);
  for (int line = header_line; line <= std::ssize(sheet.rows); ++line) {
    Row row = std::move(sheet.rows[line - 1]);
    if (row.empty()) continue;
    std::ranges::for_each(row, trim);
    row.resize(width);
    take_row(row, line + offset);
  }
}

void Table::take_text(const std::string& text, const std::vector<std::string>& wanted) {
  hash_ = hash_of(text);
  HeaderSearch search(wanted);
  for (const char separator : {',', ';', '\t', '|'}) {
    trimmed_rows(std::string_view{text}.substr(0, 1 << 20), separator,
                 [&](const Row& row, int line) {
                   if (search.offer(row, line)) separator_ = separator;
                   return line < kMostTitleLines;
                 });
  }
  const int header_line = search.line(file_);
  const std::size_t lines =
      std::max(std::ranges::count(text, '\n'), std::ranges::count(text, '\r'));
  int short_rows = 0;
  int last_short = 0;
  const auto unclosed = trimmed_rows(text, separator_, [&](const Row& row, int line) {
    if (line >= header_line) take_row(row, line);
    if (line == header_line) require_room(file_, lines, row.size());
    if (!lines_.empty() && lines_.back() == line && row.size() < header_.size()) ++short_rows;
    last_short = row.size() < header_.size() ? line : 0;
    return true;
  });
  if (unclosed) throw BadInput("{}:{}: a quote is opened and never closed", file_, *unclosed);
  if (short_rows == 1 && lines_.size() > 1 && last_short == lines_.back() &&
      !text.ends_with('\n') && !text.ends_with('\r')) {
    throw BadInput(
        "{}:{}: the file stops in the middle of this row; delete the row, or if it is whole, end "
        "its line",
        file_, last_short);
  }
}

void Table::take_row(const Row& row, int line) {
  if (!header_.empty()) {
    if (row != written_header_) add_row(row, line);
    return;
  }
  if (row.size() > kMostColumns) throw BadInput("{} has over {} columns", file_, kMostColumns);
  written_header_ = row;
  std::ranges::transform(row, std::back_inserter(header_), column_name);
  decimal_comma_.resize(row.size());
  decimal_point_.resize(row.size());
}

}  // namespace yoke
