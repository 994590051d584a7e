// The cells of an xlsx file (ECMA-376, part 1, section 18): a zip archive of XML parts.
#include <fmt/format.h>
#include <unzip.h>

#include <algorithm>
#include <array>
#include <boost/algorithm/string/erase.hpp>
#include <chrono>
#include <cmath>
#include <map>
#include <memory>
#include <pugixml.hpp>

#include "paradigms/sheets.hpp"
#include "stimuli/error.hpp"

namespace yoke {
namespace {

using Node = pugi::xml_node;

/// Some programs give every name a prefix: x:row.
std::string_view local_name(std::string_view name) { return name.substr(name.find(':') + 1); }

std::vector<Node> children(Node parent, std::string_view name) {
  std::vector<Node> all;
  for (const Node node : parent) {
    if (local_name(node.name()) == name) all.push_back(node);
  }
  return all;
}

Node child(Node parent, std::string_view name) {
  return parent.find_child([&](Node node) { return local_name(node.name()) == name; });
}

/// A string is plain, or in runs of different styles.
std::string text_in(Node string) {
  std::string text = child(string, "t").text().get();
  for (const Node run : children(string, "r")) text += child(run, "t").text().get();
  boost::erase_all(text, "_x000D_");  // The first half of a Windows line ending.
  return text;
}

/// What a cell's format changes in the meaning of its number.
struct Look {
  bool date = false;
  int digits = 0;  ///< For an id such as 007.
};

Look look_of(std::string_view code) {
  if (code.find_first_not_of('0') == std::string_view::npos) {
    return {.digits = static_cast<int>(code.size())};
  }
  for (std::size_t i = 0; i < code.size(); ++i) {
    if (code[i] == '"' || code[i] == '[') {
      i = std::min(code.find(code[i] == '"' ? '"' : ']', i + 1), code.size());
    } else if (code[i] == '\\' || code[i] == '_' || code[i] == '*') {
      ++i;
    } else if (std::string_view("dmyhsDMYHS").contains(code[i])) {
      return {.date = true};
    }
  }
  return {};
}

class Workbook {
 public:
  explicit Workbook(const std::string& file)
      : file_(file), zip_(unzOpen64(file.c_str()), unzClose) {
    if (!zip_) refuse("it is cut short, has a password, or is another kind of file");
  }

  std::vector<Sheet> sheets() {
    std::map<std::string, std::string> targets;
    const pugi::xml_document links = part("_rels/workbook.xml.rels");
    for (const Node link : links.document_element()) {
      const std::string_view type = link.attribute("Type").value();
      const std::string target = link.attribute("Target").value();
      if (type.ends_with("/worksheet")) targets[link.attribute("Id").value()] = target;
      if (type.ends_with("/styles")) read_looks(part(target).document_element());
      if (!type.ends_with("/sharedStrings")) continue;
      const pugi::xml_document strings = part(target);
      for (const Node string : children(strings.document_element(), "si")) {
        strings_.push_back(text_in(string));
      }
    }
    const pugi::xml_document book = part("workbook.xml");
    from_1904_ = child(book.document_element(), "workbookPr").attribute("date1904").as_bool();
    std::vector<Sheet> all;
    for (const Node sheet : children(child(book.document_element(), "sheets"), "sheet")) {
      const auto is_id = [](pugi::xml_attribute one) { return local_name(one.name()) == "id"; };
      const auto target = targets.find(sheet.find_attribute(is_id).value());
      if (target == targets.end()) continue;  // A chart.
      read_cells(part(target->second).document_element(),
                 all.emplace_back(Sheet{sheet.attribute("name").value()}));
    }
    if (all.empty()) refuse("it has no sheets");
    return all;
  }

 private:
  [[noreturn]] void refuse(std::string_view why) const {
    throw BadInput("{} is not a sound xlsx workbook: {}", file_, why);
  }

  /// `name` counts from the workbook's folder, unless it begins with a slash.
  pugi::xml_document part(const std::string& name) const {
    constexpr std::size_t kMostMb = 256;
    const std::string path = name.starts_with('/') ? name.substr(1) : fmt::format("xl/{}", name);
    if (unzLocateFile(zip_.get(), path.c_str(), 2) != UNZ_OK ||
        unzOpenCurrentFile(zip_.get()) != UNZ_OK) {
      refuse(fmt::format("it lacks {}", path));
    }
    std::string xml;
    std::array<char, 65536> block{};
    int size = 0;
    while ((size = unzReadCurrentFile(zip_.get(), block.data(), block.size())) > 0) {
      if (xml.append(block.data(), size).size() <= kMostMb << 20) continue;
      throw BadInput("{} has a sheet of over {} MB; save it as CSV", file_, kMostMb);
    }
    pugi::xml_document document;
    if (unzCloseCurrentFile(zip_.get()) != UNZ_OK || size < 0 ||
        !document.load_buffer(xml.data(), xml.size(),
                              pugi::parse_default | pugi::parse_ws_pcdata_single)) {
      refuse(fmt::format("{} is damaged", path));
    }
    return document;
  }

  void read_looks(Node styles) {
    std::map<int, Look> own;
    for (const Node format : child(styles, "numFmts")) {
      own[format.attribute("numFmtId").as_int()] = look_of(format.attribute("formatCode").value());
    }
    for (const Node style : child(styles, "cellXfs")) {
      const int id = style.attribute("numFmtId").as_int();
      const bool date = (id >= 14 && id <= 22) || (id >= 27 && id <= 36) ||
                        (id >= 45 && id <= 47) ||
                        (id >= 50 && id <= 58);  // The built-in formats, 18.8.30.
      looks_.push_back(own.contains(id) ? own[id] : Look{date});
    }
  }

  std::string date_of(double serial) const {
    using namespace std::chrono;
    const sys_days origin = from_1904_ ? year{1904} / 1 / 1 : year{1899} / 12 / 30;
    const long second = std::lround(std::clamp(serial, 0.0, 3e6) * 86400);
    const year_month_day date{origin + days{second / 86400}};
    const std::string day = fmt::format("{}-{:02}-{:02}", int{date.year()}, unsigned{date.month()},
                                        unsigned{date.day()});
    return second % 86400 == 0 ? day
                               : fmt::format("{} {:02}:{:02}:{:02}", day, second / 3600 % 24,
                                             second / 60 % 60, second % 60);
  }

  std::string text_of(Node cell) const {
    const std::string_view type = cell.attribute("t").as_string("n");
    if (type == "inlineStr") return text_in(child(cell, "is"));
    const pugi::xml_text value = child(cell, "v").text();
    if (type == "e" || (value.empty() && type != "str" && !child(cell, "f").empty())) {
      return std::string(std::string_view(value.get()) == "#N/A" ? "#N/A" : Sheet::kNoResult);
    }
    if (value.empty()) return "";
    if (type == "b") return value.as_bool() ? "TRUE" : "FALSE";
    if (type == "s") {
      if (value.as_uint() >= strings_.size()) refuse("a cell's text is missing");
      return strings_[value.as_uint()];
    }
    if (type != "n") return value.get();
    const std::size_t style = cell.attribute("s").as_uint();
    const Look look = style < looks_.size() ? looks_[style] : Look{};
    return look.date ? date_of(value.as_double())
                     : fmt::format("{:0{}.15g}", value.as_double(), std::max(look.digits, 1));
  }

  /// A row or a cell that gives no place comes after the last.
  void read_cells(Node page, Sheet& sheet) {
    constexpr std::size_t kSheetRows = 1 << 20;
    constexpr std::size_t kSheetColumns = 1 << 14;
    std::size_t number = 0;
    for (const Node row : child(page, "sheetData")) {
      number = row.attribute("r").as_ullong(number + 1);
      std::size_t column = 0;
      for (const Node cell : children(row, "c")) {
        std::size_t named = 0;
        for (const char* at = cell.attribute("r").value(); *at >= 'A' && *at <= 'Z'; ++at) {
          named = named * 26 + (*at - 'A' + 1);
        }
        column = named > 0 ? named : column + 1;
        if (number == 0 || number > kSheetRows || column > kSheetColumns) {
          refuse("a cell has no place");
        }
        std::string text = text_of(cell);
        if (!text.empty()) filler_.put(sheet, number - 1, column - 1, std::move(text));
      }
    }
  }

  std::string file_;
  std::unique_ptr<void, decltype(&unzClose)> zip_;
  std::vector<std::string> strings_;
  std::vector<Look> looks_;  ///< By the index of a cell's style.
  bool from_1904_ = false;
  SheetFiller filler_{file_};
};

}  // namespace

std::vector<Sheet> read_workbook(const std::string& file) { return Workbook(file).sheets(); }

}  // namespace yoke
