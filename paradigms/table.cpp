#include "paradigms/table.hpp"

#include <csv.h>
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <boost/algorithm/string.hpp>
#include <charconv>
#include <cmath>
#include <functional>

#include "stimuli/error.hpp"
#include "stimuli/file.hpp"

namespace yoke {
namespace {

constexpr std::size_t kLimitMb = 512;
constexpr std::size_t kMostColumns = 2000;
constexpr int kMostTitleLines = 50;

using Row = std::vector<std::string>;

/// Splits text into rows, and says on which line each began.
class Splitter {
 public:
  explicit Splitter(char separator) {
    csv_init(&parser_, 0);
    csv_set_delim(&parser_, separator);
  }
  ~Splitter() { csv_free(&parser_); }
  Splitter(const Splitter&) = delete;
  Splitter& operator=(const Splitter&) = delete;

  /// Stops when `take` returns false. Returns the line of a quote that is never closed, if any.
  std::optional<int> split(std::string_view text,
                           const std::function<bool(const Row&, int)>& take) {
    int first = 1;
    // A last line may lack its end, so one is added.
    for (int line = 1; open_ || !text.empty(); ++line) {
      std::size_t end = std::min(text.find_first_of("\r\n"), text.size());
      csv_parse(&parser_, text.data(), end, on_cell, on_row, this);
      csv_parse(&parser_, "\n", 1, on_cell, on_row, this);
      open_ = !ended_ && (open_ || text.substr(0, end).find('"') != std::string_view::npos);
      end += text.substr(end).starts_with("\r\n") ? 2 : 1;
      text.remove_prefix(std::min(end, text.size()));
      if (open_ && text.empty()) return first;
      if (ended_ && !take(row_, first)) break;
      if (ended_) row_.clear();
      if (!open_) first = line + 1;
      ended_ = false;
    }
    return {};
  }

 private:
  static void on_cell(void* bytes, std::size_t size, void* self) {
    Row& row = static_cast<Splitter*>(self)->row_;
    if (row.size() > kMostColumns) return;
    std::string& cell = row.emplace_back(static_cast<const char*>(bytes), size);
    if (cell.find('\xC2') != std::string::npos) boost::replace_all(cell, "\u00A0", " ");
    cell.erase(cell.find_last_not_of(" \t\n") + 1).erase(0, cell.find_first_not_of(" \t\n"));
  }
  static void on_row(int /*terminator*/, void* self) {
    static_cast<Splitter*>(self)->ended_ = true;
  }

  csv_parser parser_{};
  Row row_;
  bool ended_ = false;
  bool open_ = false;
};

struct Layout {
  char separator = ',';
  int line = 0;
  std::ptrdiff_t matches = 0;
};

Layout find_header(std::string_view text, const std::vector<std::string>& wanted) {
  Layout best;
  for (const char separator : {',', ';', '\t', '|'}) {
    Splitter(separator).split(text.substr(0, 1 << 20), [&](const Row& row, int line) {
      const auto matches = std::ranges::count_if(row, [&](const std::string& cell) {
        return std::ranges::find(wanted, column_name(cell)) != wanted.end();
      });
      if (matches > best.matches) best = {separator, line, matches};
      return line < kMostTitleLines;
    });
  }
  return best;
}

std::optional<double> parse_number(std::string_view text) {
  if (text.starts_with('+')) text.remove_prefix(1);
  double number = 0;
  const auto [end, error] = std::from_chars(text.begin(), text.end(), number);
  if (error != std::errc{} || end != text.end() || !std::isfinite(number)) return {};
  return number + 0.0;  // -0 becomes 0.
}

/// Whether `mark` could be separating thousands, as in 1,234.
bool could_group(std::string_view text, char mark) {
  text.remove_prefix(std::min(text.size(), text.find_first_not_of("+-")));
  const std::size_t at = text.find(mark);
  return at >= 1 && at <= 3 && text.size() == at + 4 && text[0] != '0';
}

bool is_any(std::string_view text, std::initializer_list<std::string_view> words) {
  return std::ranges::any_of(words, [&](std::string_view word) {
    return text.size() == word.size() && boost::iequals(text, word, std::locale::classic());
  });
}

}  // namespace

std::string column_name(std::string_view header) {
  std::string name = boost::to_lower_copy(std::string(header), std::locale::classic());
  std::ranges::replace_if(name, [](char c) { return c == ' ' || c == '-'; }, '_');
  return name;
}

Table::Table(const std::filesystem::path& file, const std::vector<std::string>& wanted)
    : file_(file.string()) {
  const std::string text = read_text(file, kLimitMb);
  hash_ = hash_of(text);
  std::vector<std::string> names(wanted.size());
  std::ranges::transform(wanted, names.begin(), column_name);
  const Layout layout = find_header(text, names);
  if (layout.matches == 0) {
    throw BadInput("{}: found no header row; one of the first {} lines must name some of: {}",
                   file_, kMostTitleLines, fmt::join(wanted, ", "));
  }
  separator_ = layout.separator;
  Row written_header;
  const auto unclosed = Splitter(separator_).split(text, [&](const Row& row, int line) {
    if (line > layout.line && row != written_header) add_row(row, line);
    if (line != layout.line) return true;
    if (row.size() > kMostColumns) throw BadInput("{} has over {} columns", file_, kMostColumns);
    written_header = row;
    std::ranges::transform(row, std::back_inserter(header_), column_name);
    decimal_comma_.resize(row.size());
    decimal_point_.resize(row.size());
    return true;
  });
  if (unclosed) throw BadInput("{}:{}: a quote is opened and never closed", file_, *unclosed);
  if (lines_.empty()) throw BadInput("{} has a header but no rows", file_);
}

void Table::add_row(const Row& cells, int line) {
  const auto filled = [](const std::string& cell) { return !cell.empty(); };
  if (std::ranges::none_of(cells, filled)) return;
  if (cells.size() > header_.size() &&
      std::any_of(cells.begin() + std::ssize(header_), cells.end(), filled)) {
    throw BadInput(
        "{}:{}: this row has {} cells but the header has {}; quote any cell that holds '{}'", file_,
        line, cells.size(), header_.size(), separator_);
  }
  for (std::size_t column = 0; column < header_.size(); ++column) {
    const std::string_view cell = column < cells.size() ? std::string_view{cells[column]} : "";
    ends_.push_back(cells_.append(cell).size());
    const auto proves = [&](char mark) {
      return cell.find(mark) != std::string_view::npos && !could_group(cell, mark);
    };
    if (proves(',')) decimal_comma_[column] = true;
    if (proves('.')) decimal_point_[column] = true;
  }
  lines_.push_back(line);
}

std::optional<std::size_t> Table::column(std::string_view name) const {
  const std::string wanted = column_name(name);
  if (std::ranges::count(header_, wanted) > 1) {
    throw BadInput("{} has two columns called {}; rename one", file_, name);
  }
  const auto found = std::ranges::find(header_, wanted);
  if (found == header_.end()) return {};
  return found - header_.begin();
}

std::string_view Table::text(std::size_t row, std::size_t column) const {
  const std::size_t cell = row * header_.size() + column;
  return std::string_view{cells_}.substr(ends_[cell], ends_[cell + 1] - ends_[cell]);
}

bool Table::missing(std::size_t row, std::size_t column) const {
  return is_any(text(row, column), {"", "na", "n/a", "#n/a", "nan", "null"});
}

double Table::number(std::size_t row, std::size_t column) const {
  std::string cell(text(row, column));
  const bool comma_is_decimal =
      decimal_comma_[column] || (separator_ == ';' && !decimal_point_[column]);
  if ((could_group(cell, ',') && !comma_is_decimal) ||
      (could_group(cell, '.') && decimal_comma_[column])) {
    refuse(row, column, "that could be a decimal or thousands; write it with a decimal point only");
  }
  std::ranges::replace(cell, ',', '.');
  if (cell.starts_with("\u2212")) cell.replace(0, 3, "-");
  if (const auto number = parse_number(cell)) return *number;
  refuse(row, column, "give a plain number");
}

bool Table::flag(std::size_t row, std::size_t column) const {
  const std::string_view cell = text(row, column);
  if (is_any(cell, {"1", "1.0", "1,0", "true", "yes"})) return true;
  if (is_any(cell, {"0", "0.0", "0,0", "false", "no"})) return false;
  refuse(row, column, "give 1 or 0 (or true or false)");
}

std::string Table::where(std::size_t row) const { return fmt::format("{}:{}", file_, lines_[row]); }

void Table::refuse(std::size_t row, std::size_t column, std::string_view advice) const {
  const std::string_view cell = text(row, column);
  throw BadInput("{}: {} is {}; {}", where(row), header_[column],
                 cell.empty() ? "empty" : fmt::format("'{}'", cell.substr(0, 80)), advice);
}

}  // namespace yoke
