#include "tests/rig/workbook.hpp"

#include <fmt/format.h>

#include <boost/crc.hpp>
#include <sstream>

namespace yoke::rig {
namespace {

constexpr std::string_view kSchemas = "http://schemas.openxmlformats.org";

std::string little_endian(std::size_t number, int bytes) {
  std::string text;
  for (int i = 0; i < bytes; ++i, number >>= 8) text += static_cast<char>(number & 0xFF);
  return text;
}

/// With no compression.
std::string zip(const std::vector<std::pair<std::string, std::string>>& files) {
  std::string body;
  std::string index;
  for (const auto& [name, xml] : files) {
    const std::string bytes = fmt::format(R"(<?xml version="1.0" encoding="UTF-8"?>{})", xml);
    boost::crc_32_type crc;
    crc.process_bytes(bytes.data(), bytes.size());
    const std::string facts = little_endian(20, 2) + std::string(8, 0) +
                              little_endian(crc.checksum(), 4) + little_endian(bytes.size(), 4) +
                              little_endian(bytes.size(), 4) + little_endian(name.size(), 4);
    index += fmt::format("PK\1\2{}{}{}{}{}", little_endian(20, 2), facts, std::string(10, 0),
                         little_endian(body.size(), 4), name);
    body += fmt::format("PK\3\4{}{}{}", facts, name, bytes);
  }
  return fmt::format("{0}{1}PK\5\6{2}{3}{3}{4}{5}", body, index, std::string(4, 0),
                     little_endian(files.size(), 2), little_endian(index.size(), 4),
                     little_endian(body.size(), 6));
}

std::string part(std::string_view tag, std::string_view content) {
  return fmt::format(
      R"(<{0} xmlns="{1}/spreadsheetml/2006/main" xmlns:r="{1}/officeDocument/2006/relationships">{2}</{0}>)",
      tag, kSchemas, content);
}

std::string link(int id, std::string_view type, std::string_view target) {
  return fmt::format(
      R"(<Relationship Id="rId{}" Type="{}/officeDocument/2006/relationships/{}" Target="{}"/>)",
      id, kSchemas, type, target);
}

std::string links(std::string_view all) {
  return fmt::format(R"(<Relationships xmlns="{}/package/2006/relationships">{}</Relationships>)",
                     kSchemas, all);
}

/// Adds its texts to `strings`.
std::string sheet_part(const WorkbookSheet& sheet, std::string& strings, int& count) {
  std::string rows;
  for (int number = 1; const std::string& row : sheet.rows) {
    rows += fmt::format(R"(<row r="{}">)", number);
    std::istringstream cells(row);
    char column = 'A';
    for (std::string cell; std::getline(cells, cell, ','); ++column) {
      if (cell.empty()) continue;
      if (cell.find_first_not_of("-.0123456789") == std::string::npos) {
        cell = fmt::format("><v>{}</v>", cell);
      } else if (!cell.contains('>')) {
        strings += fmt::format(R"(<si><t xml:space="preserve">{}</t></si>)", cell);
        cell = fmt::format(R"( t="s"><v>{}</v>)", count++);
      }
      rows += fmt::format(R"(<c r="{}{}"{}</c>)", column, number, cell);
    }
    rows += "</row>";
    ++number;
  }
  return part("worksheet", fmt::format("<sheetData>{}</sheetData>", rows));
}

}  // namespace

std::string workbook(const std::vector<WorkbookSheet>& sheets) {
  std::vector<std::pair<std::string, std::string>> files{
      {"[Content_Types].xml",
       fmt::format(R"(<Types xmlns="{}/package/2006/content-types"></Types>)", kSchemas)},
      {"_rels/.rels", links(link(1, "officeDocument", "xl/workbook.xml"))},
      {"xl/styles.xml",
       part(
           "styleSheet",
           R"(<numFmts count="1"><numFmt numFmtId="164" formatCode="000"/></numFmts>)"
           R"(<cellXfs count="3"><xf numFmtId="0"/><xf numFmtId="14"/><xf numFmtId="164"/></cellXfs>)")}};
  std::string targets =
      link(98, "styles", "styles.xml") + link(99, "sharedStrings", "sharedStrings.xml");
  std::string names;
  std::string strings;
  int count = 0;
  for (int id = 1; const WorkbookSheet& sheet : sheets) {
    const std::string file = fmt::format("worksheets/sheet{}.xml", id);
    files.emplace_back(fmt::format("xl/{}", file), sheet_part(sheet, strings, count));
    targets += link(id, "worksheet", file);
    names += fmt::format(R"(<sheet name="{0}" sheetId="{1}" r:id="rId{1}"/>)", sheet.name, id++);
  }
  files.emplace_back("xl/sharedStrings.xml", part("sst", strings));
  files.emplace_back("xl/_rels/workbook.xml.rels", links(targets));
  files.emplace_back("xl/workbook.xml",
                     part("workbook", fmt::format("<sheets>{}</sheets>", names)));
  return zip(files);
}

}  // namespace yoke::rig
