#include "paradigms/analysis.hpp"

#include <algorithm>
#include <cmath>

#include <set>
#include "stimuli/error.hpp"

namespace yoke {
namespace {

/// In the order of MeasureKind.
const std::vector<std::string>& kind_names() {
  static const std::vector<std::string> names{"accuracy",    "error_rate", "threshold", "ratio",
                                              "d_prime",     "criterion",  "rt",        "contrast",
                                              "circular_sd", "rating",     "slope",     "source"};
  return names;
}

std::vector<std::string> read_key_names(const Settings& table, std::string_view name,
                                        const Keys& keys, bool numeric) {
  std::vector<std::string> names = table.texts(name);
  if (numeric && names.empty()) table.refuse(name, "name a numeric key");
  for (const std::string& key : names) {
    if (find_named(keys, "condition key", key, table.where(name)).type != KeyType::number &&
        numeric) {
      table.refuse(name, "name a numeric key");
    }
  }
  return names;
}

void read_ratio(const Settings& table, const Keys& keys, const std::vector<Measure>& earlier,
                Measure& measure) {
  table.allow({"name", "label", "kind", "of", "over", "over_label"});
  const Measure& base = find_named(earlier, "earlier measure", table.text("of"), table.where("of"));
  if (base.kind != MeasureKind::threshold) table.refuse("of", "name a threshold");
  if (!base.is_geometric()) table.refuse("of", "name a threshold whose sigmoid is of log level");
  measure.of = base.name;
  measure.over = read_key_names(table, "over", keys, true);
  measure.over_label = table.text("over_label", measure.over.front());
  for (const std::string& key : measure.over) {
    if (!std::ranges::contains(base.by, key)) {
      table.refuse("over", fmt::format("{} is not measured by {}", base.name, key));
    }
  }
}

/// `level` is the design's table of that name, whose scale and direction hold for its own key.
PsychometricForm read_form(const Settings& table, const Settings& level, double chance) {
  const bool designed = level.text("key", "") == table.text("of");
  const bool linear = designed && level.text("scale", "") == "linear";
  PsychometricForm form{
      &sigmoid_named(table.text("sigmoid", linear ? "normal" : "weibull"), table.where("sigmoid"))};
  form.reversed = table.has("easier") ? table.choice("easier", {"higher", "lower"}) == "lower"
                                      : designed && level.text("easier", "") == "lower";
  form.overdispersed = table.flag("overdispersion", true);
  if (table.has("guess_rate")) {
    const std::string guess = table.choice("guess_rate", {"chance", "free", "lapse"});
    if (guess != "chance") form.guess = guess == "free" ? GuessRate::free : GuessRate::lapse;
  } else if (table.has("answer")) {
    form.guess = GuessRate::free;
  }
  if (table.has("correct")) {
    const double least = form.guess == GuessRate::chance ? std::ceil(chance * 100 + 1) / 100 : 0.05;
    form.correct = table.number("correct", {least, 0.95});
  }
  return form;
}

Measure read_measure(const Settings& table, const Settings& level, const Keys& keys,
                     const std::vector<Measure>& earlier, double chance) {
  Measure measure{table.text("name"), table.text("label", table.text("name"))};
  if (std::ranges::contains(earlier, measure.name, &Measure::name)) {
    table.refuse("name", "another measure has that name");
  }
  using enum MeasureKind;
  const std::vector<std::string>& kinds = kind_names();
  measure.kind = static_cast<MeasureKind>(std::ranges::find(kinds, table.choice("kind", kinds)) -
                                          kinds.begin());
  if (measure.kind == ratio) {
    read_ratio(table, keys, earlier, measure);
    return measure;
  }
  std::vector<std::string> allowed{"name", "label", "kind", "by", "skip"};
  measure.by = read_key_names(table, "by", keys, false);
  measure.skip = read_condition(table.table("skip"), keys);
  if (measure.kind == threshold) {
    allowed.insert(allowed.end(), {"of", "correct", "sigmoid", "guess_rate", "easier", "answer",
                                   "overdispersion"});
    measure.of = read_key_names(table, "of", keys, true).front();
    measure.answer = table.text("answer", "");
    measure.form = read_form(table, level, chance);
  } else if (measure.kind == d_prime || measure.kind == criterion) {
    allowed.emplace_back("signal");
    measure.signal = read_condition(table.table("signal"), keys);
    if (chance != 0.5) table.refuse("kind", "it needs a question with two options");
    if (measure.signal.empty() && measure.kind == criterion) {
      table.refuse("signal", "give the condition of the trials that have the signal");
    }
  } else if (measure.kind == contrast) {
    allowed.emplace_back("baseline");
    for (const Settings& row : table.tables("baseline")) {
      measure.baseline.push_back(read_condition(row, keys));
      for (const std::string& key : row.names()) {
        require_known(measure.by, "key of this measure", key, row.where(key));
      }
    }
    if (measure.baseline.empty()) table.refuse("baseline", "give the condition to measure from");
  } else if (measure.kind == circular_sd) {
    allowed.emplace_back("period_deg");
    measure.period = Degrees{table.number("period_deg", {1, 360}, 360)};
  } else if (measure.kind == slope) {
    allowed.emplace_back("of");
    measure.of = read_key_names(table, "of", keys, true).front();
    if (std::ranges::contains(measure.by, measure.of)) {
      table.refuse("by", "leave out the key that the slope is over");
    }
  } else if (measure.kind == source) {
    allowed.emplace_back("from");
    measure.over = read_key_names(table, "from", keys, false);
    if (measure.over.empty()) table.refuse("from", "name the keys that an answer may come from");
    measure.by.emplace_back("source");
  }
  table.allow(allowed);
  return measure;
}

Figure read_figure(const Settings& table, const Keys& keys, const std::vector<Measure>& measures) {
  table.allow({"title", "measure", "x", "y", "x_label", "series", "rows", "only"});
  const Measure& measure =
      find_named(measures, "measure", table.text("measure"), table.where("measure"));
  const auto key = [&](std::string_view name) {
    return require_known(measure.by, "key of this measure", table.text(name), table.where(name));
  };
  Figure figure{table.text("title", measure.label),
                measure.name,
                key("x"),
                table.text("x_label", key("x")),
                table.has("series") ? key("series") : "",
                table.has("rows") ? key("rows") : "",
                table.has("y") ? key("y") : ""};
  if (table.has("y") && table.has("series")) {
    table.refuse("series", "a map has no series; use rows");
  }
  const Settings only = table.table("only");
  for (const std::string& name : only.names()) {
    const bool of_measure = measure.kind == MeasureKind::source && name == "source";
    const Key kept =
        of_measure ? Key{name} : find_named(keys, "condition key", name, only.where(name));
    for (const Value& value : only.list(name)) {
      figure.only[name].push_back(kept.accept(value, only.where(name)));
    }
  }
  return figure;
}

void read_sampling(const Settings& table, const Keys& keys, const Design& design,
                   Analysis& analysis) {
  table.allow({"item", "difficulty"});
  if (table.has("item")) {
    analysis.item = find_named(keys, "condition key", table.text("item"), table.where("item")).name;
  }
  analysis.difficulty = read_key_names(table, "difficulty", keys, false);
  if (table.has("difficulty")) return;
  std::set<std::string> varied;
  for (const Condition& cell : design.cells) {
    for (const auto& entry : cell) varied.insert(entry.first);
  }
  for (const Measure& measure : analysis.measures) {
    if (measure.kind == MeasureKind::threshold) varied.insert(measure.of);
  }
  varied.erase(analysis.item);
  analysis.difficulty.assign(varied.begin(), varied.end());
}

/// A table of one key's values, in their order.
std::vector<Condition> read_side(const Settings& map, std::string_view side, const Keys& keys) {
  const Settings table = map.table(side);
  if (table.names().size() != 1) map.refuse(side, "give one key and its values: { x = [1, 2] }");
  const std::string name = table.names().front();
  const Key& key = find_named(keys, "condition key", name, table.where(name));
  std::vector<Condition> all;
  for (const Value& value : table.list(name)) {
    all.push_back({{name, key.accept(value, table.where(name))}});
  }
  return all;
}

void read_published(const Settings& study, const Keys& keys, Analysis& analysis) {
  study.allow({"source", "citation", "note", "figures", "maps"});
  if (study.has("note")) analysis.notes.push_back(study.text("note"));
  const auto add = [&](const Settings& table, double value) -> Condition& {
    const Measure& measure =
        find_named(analysis.measures, "measure", table.text("measure"), table.where("measure"));
    analysis.published.push_back({study.text("source"), study.text("citation"), measure.name,
                                  read_condition(table.table("at"), keys), value});
    return analysis.published.back().at;
  };
  for (const Settings& figure : study.tables("figures")) {
    figure.allow({"measure", "value", "at"});
    add(figure, figure.number("value", {}));
  }
  for (const Settings& map : study.tables("maps")) {
    map.allow({"measure", "at", "columns", "rows", "values"});
    const std::vector<Condition> columns = read_side(map, "columns", keys);
    const std::vector<Condition> rows = read_side(map, "rows", keys);
    const std::vector<Value> values = map.list("values");
    if (values.size() != columns.size() * rows.size()) {
      map.refuse("values", fmt::format("give {} rows of {}", rows.size(), columns.size()));
    }
    for (std::size_t i = 0; i < values.size(); ++i) {
      if (to_text(values[i]) == "-") continue;
      const double* value = std::get_if<double>(&values[i]);
      if (value == nullptr) map.refuse("values", "give numbers, and \"-\" for an empty cell");
      Condition& at = add(map, *value);
      at.insert(*columns[i % columns.size()].begin());
      at.insert(*rows[i / columns.size()].begin());
    }
  }
}

}  // namespace

std::string_view to_text(MeasureKind kind) { return kind_names().at(std::to_underlying(kind)); }

Analysis read_analysis(const Settings& file, const Keys& keys, const Design& design,
                       double chance) {
  Analysis analysis;
  for (const Settings& table : file.tables("measure")) {
    analysis.measures.push_back(
        read_measure(table, file.table("design").table("level"), keys, analysis.measures, chance));
  }
  const Settings question = file.table("question");
  const bool rated = question.text("by", "") == "rating";
  if (analysis.measures.empty()) {
    analysis.measures.push_back(rated ? Measure{"rating", "Mean rating", MeasureKind::rating}
                                      : Measure{"accuracy", "Proportion correct"});
  }
  analysis.unscored =
      !question.has("expected") &&
      (rated || std::ranges::contains(analysis.measures, MeasureKind::rating, &Measure::kind));
  for (const Measure& measure : analysis.measures) {
    if (analysis.unscored && measure.kind != MeasureKind::rating && !measure.is_time()) {
      question.refuse("expected", fmt::format("the measure {} needs right answers", measure.name));
    }
  }
  for (const Settings& table : file.tables("figure")) {
    analysis.figures.push_back(read_figure(table, keys, analysis.measures));
  }
  read_sampling(file.table("analysis"), keys, design, analysis);
  for (const Settings& study : file.tables("published")) read_published(study, keys, analysis);
  return analysis;
}

}  // namespace yoke
