#include "results/report/tables.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <boost/algorithm/string/replace.hpp>

namespace yoke {
namespace {

std::string cell_text(const Finding& finding) {
  if (!finding.estimate) return finding.why_not;
  const auto [value, low, high] = *finding.estimate;
  const int decimals = value >= 100 ? 0 : value >= 1 ? 2 : value >= 0.01 || value == 0 ? 3 : 5;
  return fmt::format("{1:.{0}f} [{2:.{0}f}, {3:.{0}f}]{4}", decimals, value, low, high,
                     finding.caveat.empty() ? "" : fmt::format(" ({})", finding.caveat));
}

bool is_main(const Finding& finding) {
  return finding.summary || finding.measure->kind == MeasureKind::accuracy;
}

/// A row for each person and yoked model.
TextTable subject_table(const Comparison& comparison) {
  constexpr std::size_t kMostColumns = 6;
  TextTable table{{"observer"}};
  for (const GroupResult& group : comparison.groups) {
    for (const SubjectResult& subject : group.subjects) {
      if (group.kind == Kind::model && subject.follows.empty()) continue;
      table.push_back({subject.name + (group.kind == Kind::pilot ? ", pilot" : "")});
      for (const Finding& finding : subject.findings) {
        const std::string title = finding.measure->name + " " + describe(finding.at);
        const std::size_t column = std::ranges::find(table[0], title) - table[0].begin();
        if (!is_main(finding) || column >= kMostColumns) continue;
        if (column == table[0].size()) table[0].push_back(title);
        table.back().resize(table[0].size());
        table.back()[column] = cell_text(finding);
      }
    }
  }
  return table;
}

/// Quoted, and kept from being run as a formula by a spreadsheet.
std::string csv_text(std::string text) {
  if (text.find_first_of("=+-@\t\r") == 0) text = fmt::format("'{}", text);
  if (text.find_first_of(",;\"\n") == std::string::npos) return text;
  return fmt::format("\"{}\"", boost::replace_all_copy(text, "\"", "\"\""));
}

}  // namespace

std::string aligned(const TextTable& table) {
  std::vector<std::size_t> widths;
  for (const auto& row : table) {
    widths.resize(std::max(widths.size(), row.size()));
    for (std::size_t i = 0; i < row.size(); ++i) widths[i] = std::max(widths[i], row[i].size());
  }
  std::string text;
  for (const auto& row : table) {
    for (std::size_t i = 0; i < row.size(); ++i) {
      text += fmt::format("{:{}}", row[i], widths[i] + 2);
    }
    text.erase(text.find_last_not_of(' ') + 1) += '\n';
  }
  return text;
}

std::string group_title(const GroupResult& group) {
  const std::size_t count = group.subjects.size();
  if (group.kind == Kind::pilot) return group.name + ", pilot";
  if (group.kind == Kind::human) {
    return fmt::format("{}, {} {}", group.name, count, count == 1 ? "person" : "people");
  }
  const bool yoked = !group.example.yoked_to.empty();
  if (group.example.origin == Origin::imported) return group.name + ", imported model";
  return fmt::format("{}, {} {} model{}", group.name, count, yoked ? "yoked" : "fresh",
                     count == 1 ? "" : "s");
}

TextTable group_table(const Comparison& comparison) {
  TextTable table{{"measure", "at"}};
  std::map<std::tuple<const Measure*, bool, Condition>, std::vector<std::string>> rows;
  for (const GroupResult& group : comparison.groups) {
    table[0].push_back(group_title(group));
    for (const Finding& finding : group.findings) {
      auto& row = rows[{finding.measure, !finding.summary, finding.at}];
      row.resize(table[0].size());
      row[0] = finding.measure->name;
      row[1] = describe(finding.at);
      row.back() = cell_text(finding);
    }
  }
  for (const PublishedFigure& figure : comparison.analysis->published) {
    for (auto& [place, row] : rows) {
      if (row[0] != figure.measure || std::get<Condition>(place) != figure.at) continue;
      const std::size_t column = std::ranges::find(table[0], figure.source) - table[0].begin();
      if (column == table[0].size()) table[0].push_back(figure.source);
      row.resize(table[0].size());
      row[column] = to_text(Value{figure.value});
    }
  }
  for (auto& entry : rows) table.push_back(std::move(entry.second));
  for (auto& row : table) row.resize(table[0].size());
  return table;
}

std::string comparison_text(const Comparison& comparison) {
  std::string text = aligned(group_table(comparison));
  if (const TextTable subjects = subject_table(comparison); subjects.size() > 1) {
    text += fmt::format("\n{}", aligned(subjects));
  }
  text += "\nBrackets hold 95% intervals; a model's shows simulation error only.\n";
  for (const GroupResult& group : comparison.groups) {
    const TrialCounts& n = group.counts;
    text += fmt::format("{}: {} trials used; left out: {} practice, {} invalid, {} unscored.\n",
                        group.name, n.used, n.practice, n.invalid, n.unscored);
  }
  for (const std::string& note : comparison.notes) text += note + "\n";
  return text;
}

std::string comparison_csv(const Comparison& comparison) {
  std::string csv = "observer,versus,measure,at,value,low,high,n,kind,caveat\n";
  const auto add = [&](const std::string& name, Kind kind, const std::vector<Finding>& findings) {
    for (const Finding& finding : findings) {
      if (!finding.estimate) continue;
      const auto [value, low, high] = *finding.estimate;
      csv += fmt::format("{},,{},{},{:.6g},{:.6g},{:.6g},{},{},{}\n", csv_text(name),
                         csv_text(finding.measure->name), csv_text(to_json(finding.at)), value, low,
                         high, finding.n, to_text(kind), finding.caveat);
    }
  };
  for (const GroupResult& group : comparison.groups) {
    if (group.name != group.subjects.front().name) add(group.name, group.kind, group.findings);
    for (const SubjectResult& subject : group.subjects) {
      add(subject.name, group.kind, subject.findings);
    }
  }
  return csv;
}

}  // namespace yoke
