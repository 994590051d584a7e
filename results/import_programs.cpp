#include "results/import_programs.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "stimuli/error.hpp"

namespace yoke {
namespace {

using Rows = std::vector<std::size_t>;

/// The first item of "['a', 'b']" or "[0.4, 0.7]", or else the cell. Empty for "None".
std::string first_item(std::string_view cell) {
  if (cell.size() > 1 && cell.starts_with('[') && cell.ends_with(']')) {
    cell = cell.substr(1, cell.size() - 2);
    if (cell.starts_with("u'")) cell.remove_prefix(1);
    const bool quoted = cell.starts_with('\'') || cell.starts_with('"');
    cell = quoted ? cell.substr(1, cell.find(cell.front(), 1) - 1) : cell.substr(0, cell.find(','));
  }
  return cell == "None" || cell == "undefined" || cell == "null" ? "" : std::string(cell);
}

/// Yoke's name for a key that PsychoPy, OpenSesame or a browser names otherwise.
std::string plain_key(const Question& question, std::string name) {
  static const std::map<std::string, std::string, std::less<>> others{
      {"slash", "/"},       {"comma", ","},          {"period", "."},      {"semicolon", ";"},
      {"minus", "-"},       {"equal", "="},          {"apostrophe", "'"},  {"backslash", "\\"},
      {"bracketleft", "["}, {"bracketright", "]"},   {"enter", "return"},  {"arrowleft", "left"},
      {"arrowup", "up"},    {"arrowright", "right"}, {"arrowdown", "down"}};
  if (question.by == Answering::typing || option_named(question, name)) return name;
  if (name.starts_with("num_")) return name.substr(4);
  const auto found = others.find(column_name(name));
  return found == others.end() ? name : found->second;
}

class ProgramReader {
 public:
  ProgramReader(ImportSource& source, const Question& question, const ImportOptions& options)
      : source_(source), table_(source.table), question_(question), options_(options) {}

  void read() {
    const auto has = [&](const char* name) { return std::ranges::contains(table_.header(), name); };
    if (!ending_in({".thistrialn", ".thisn"}).empty() || (has("expname") && has("participant"))) {
      read_psychopy();
    } else if (has("subject_nr") && (has("subject_parity") || has("response_time"))) {
      read_opensesame();
    } else if (has("trial_type") && has("trial_index") && has("time_elapsed")) {
      read_jspsych();
    } else {
      return;
    }
    if (source_.rows.empty()) throw BadInput("{}: no row has that response", table_.file());
    respell();
  }

 private:
  std::optional<std::size_t> field(std::string_view ours) const {
    const auto found = source_.columns.find(ours);
    return found == source_.columns.end() ? std::optional<std::size_t>() : found->second;
  }

  /// Takes the first of these columns that the file has, unless `ours` was mapped.
  void offer(const std::string& ours, const std::vector<std::string>& theirs) {
    if ((ours.starts_with("rt_") && (field("rt_ms") || field("rt_s"))) ||
        (ours == "observer" && !options_.subject.empty())) {
      return;
    }
    for (const std::string& name : theirs) {
      const auto column = field(ours) ? std::nullopt : table_.column(name);
      if (column) source_.columns[ours] = *column;
    }
  }

  std::vector<std::size_t> ending_in(const std::vector<std::string_view>& endings) const {
    std::vector<std::size_t> found;
    for (std::size_t column = 0; column < table_.header().size(); ++column) {
      const auto ends = [&](std::string_view end) {
        return table_.header()[column].ends_with(end);
      };
      if (std::ranges::any_of(endings, ends)) found.push_back(column);
    }
    return found;
  }

  Rows filled_rows(std::size_t column) const {
    Rows rows = source_.rows;
    std::erase_if(rows, [&](std::size_t row) { return table_.missing(row, column); });
    return rows;
  }

  /// Whether most of what was answered there answers this experiment's question.
  bool answers_question(std::size_t column, const Rows& rows) const {
    int balance = 0;
    for (const std::size_t row : rows) {
      const std::string answer = plain_key(question_, first_item(table_.text(row, column)));
      if (answer.empty()) continue;
      const bool numeric = question_.by == Answering::adjustment && number_in(answer);
      balance += numeric || option_named(question_, answer) ? 1 : -1;
    }
    return balance > 0;
  }

  void choose_component() {
    std::vector<std::string> all;
    std::vector<std::string> fitting;
    for (const std::size_t column : ending_in({".keys", ".response", ".clicked_name", ".text"})) {
      // Newer versions write each column a second time, after its loop's name.
      const std::string& name = table_.header()[column];
      const std::string inner = name.substr(name.find('.') + 1);
      if (inner.contains('.') && table_.column(inner)) continue;
      const Rows rows = filled_rows(column);
      all.push_back(fmt::format("{} ({} rows)", name, rows.size()));
      if (!answers_question(column, rows)) continue;
      fitting.push_back(all.back());
      source_.columns["response"] = column;
    }
    if (fitting.size() == 1) return;
    throw BadInput(
        "{}: {} of PsychoPy's components gave this experiment's answers; add --map "
        "response=COLUMN, from: {}",
        table_.file(), fitting.empty() ? "none" : "several",
        fmt::join(fitting.empty() ? all : fitting, ", "));
  }

  /// Online, a trial with no answer may leave its component's cells empty. It still has a row in
  /// the innermost loop that holds every answer.
  Rows rows_of_loop(const Rows& answered) const {
    std::optional<Rows> fewest;
    for (const std::size_t column : ending_in({".thisn"})) {
      Rows rows = filled_rows(column);
      if (std::ranges::includes(rows, answered) && (!fewest || rows.size() < fewest->size())) {
        fewest = std::move(rows);
      }
    }
    return fewest.value_or(answered);
  }

  void read_psychopy() {
    source_.program = "PsychoPy";
    offer("observer", {"observer", "participant"});
    if (!field("response") && ending_in({".keys"}).empty()) offer("response", {"response"});
    if (!field("response")) choose_component();
    const std::size_t response = *field("response");
    const std::string& name = table_.header()[response];
    const std::string component = name.substr(0, name.rfind('.'));
    offer("correct", {component + ".corr"});
    offer("rt_s", {component + ".rt", component + ".time"});

    Rows rows = filled_rows(response);
    bool misses_logged = std::ranges::any_of(
        rows, [&](std::size_t row) { return table_.text(row, response) == "None"; });
    for (const char* part : {".corr", ".started"}) {
      const auto column = table_.column(component + part);
      if (!column) continue;
      misses_logged = true;
      Rows both;
      std::ranges::set_union(rows, filled_rows(*column), std::back_inserter(both));
      rows = std::move(both);
    }
    source_.rows = misses_logged || rows.empty() ? rows : rows_of_loop(rows);
    const auto session = table_.column("session");
    if (session && std::ranges::all_of(source_.rows, [&](std::size_t row) {
          return number_in(table_.text(row, *session)).has_value();
        })) {
      offer("visit", {"visit", "session"});
    }
  }

  void read_opensesame() {
    source_.program = "OpenSesame";
    offer("observer", {"observer", "subject_nr"});
    offer("response", {"response"});
    // An item's own columns end in its name: response_choice, correct_choice.
    const std::string name = field("response") ? table_.header()[*field("response")] : "";
    const std::string item = name.starts_with("response_") ? name.substr(name.find('_')) : "";
    offer("correct", {fmt::format("correct{}", item)});
    offer("rt_ms", {fmt::format("response_time{}", item)});
    offer("expected", {"expected", "correct_response"});
  }

  /// A row is any screen. The trials are the scored rows, or else those of the plugin that gave
  /// the experiment's answers.
  void choose_screens(std::size_t type, std::size_t response) {
    if (field("correct")) {
      source_.rows = filled_rows(*field("correct"));
      return;
    }
    std::map<std::string_view, Rows> plugins;
    for (const std::size_t row : source_.rows) plugins[table_.text(row, type)].push_back(row);
    std::erase_if(plugins,
                  [&](const auto& one) { return !answers_question(response, one.second); });
    if (plugins.size() == 1) source_.rows = plugins.begin()->second;
    // So many without an answer are more likely fixation crosses than trials that timed out.
    if (plugins.size() == 1 && filled_rows(response).size() * 3 >= source_.rows.size() * 2) return;
    throw BadInput(
        "{}: cannot tell which of jsPsych's rows are trials; pick them out with --where "
        "COLUMN=VALUE, such as --where task=response",
        table_.file());
  }

  void read_jspsych() {
    source_.program = "jsPsych";
    offer("observer", {"observer", "subject", "subject_id", "participant", "participant_id"});
    offer("response", {"response", "key_press", "button_pressed"});
    offer("correct", {"correct"});
    offer("rt_ms", {"rt"});
    offer("expected", {"expected", "correct_response"});
    const auto response = field("response");
    if (!response) return;
    const std::size_t type = table_.column("trial_type").value();
    const std::string& name = table_.header()[*response];
    for (const std::size_t row : source_.rows) {
      const std::string_view cell = table_.text(row, *response);
      const std::string_view plugin = table_.text(row, type);
      const double code = number_in(cell).value_or(-1);
      if (plugin.ends_with("button-response") && (name == "response" || name == "button_pressed")) {
        // The button's place, from 0.
        if (code < 0 || code >= static_cast<double>(question_.options.size())) continue;
        table_.replace(row, *response, question_.options[static_cast<std::size_t>(code)]);
      } else if (name == "key_press" && code > 9 && code < 128) {
        table_.replace(row, *response, key_of_code(static_cast<int>(code)));
      } else if (cell.empty() && plugin.ends_with("keyboard-response") && field("rt_ms") &&
                 !table_.missing(row, *field("rt_ms"))) {
        table_.replace(row, *response, "space");  // It is written as itself, and so was trimmed.
      }
    }
    if (options_.wheres.empty()) choose_screens(type, *response);
  }

  /// Before version 6.3, jsPsych gave a browser's key codes.
  static std::string key_of_code(int code) {
    static const std::map<int, std::string> named{{13, "return"}, {32, "space"}, {37, "left"},
                                                  {38, "up"},     {39, "right"}, {40, "down"}};
    const bool plain = (code >= '0' && code <= '9') || (code >= 'A' && code <= 'Z');
    return named.contains(code) ? named.at(code)
           : plain              ? std::string(1, static_cast<char>(code))
                                : fmt::format("code {}", code);
  }

  /// Of several presses the first counts. A trial with no answer has no time, whatever was logged.
  void respell() {
    for (const std::size_t row : source_.rows) {
      for (const std::string_view name : {"response", "expected", "correct", "rt_ms", "rt_s"}) {
        const auto column = field(name);
        if (!column) continue;
        std::string cell = first_item(table_.text(row, *column));
        if (name == "response" || name == "expected") cell = plain_key(question_, cell);
        if (name.starts_with("rt_") && field("response") &&
            table_.missing(row, *field("response"))) {
          cell.clear();
        }
        if (cell != table_.text(row, *column)) table_.replace(row, *column, cell);
      }
    }
  }

  ImportSource& source_;
  Table& table_;
  const Question& question_;
  const ImportOptions& options_;
};

}  // namespace

void read_as_program(ImportSource& source, const Question& question, const ImportOptions& options) {
  ProgramReader(source, question, options).read();
}

}  // namespace yoke
