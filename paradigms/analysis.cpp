#include "paradigms/analysis.hpp"

#include <algorithm>
#include <cmath>

#include "stimuli/error.hpp"

namespace yoke {
namespace {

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
  measure.kind = MeasureKind::ratio;
  measure.of = base.name;
  measure.over = read_key_names(table, "over", keys, true);
  measure.over_label = table.text("over_label", measure.over.front());
  for (const std::string& key : measure.over) {
    if (std::ranges::find(base.by, key) == base.by.end()) {
      table.refuse("over", fmt::format("{} is not measured by {}", base.name, key));
    }
  }
}

Measure read_measure(const Settings& table, const Keys& keys, const std::vector<Measure>& earlier,
                     double chance) {
  Measure measure{table.text("name"), table.text("label", table.text("name"))};
  if (std::ranges::find(earlier, measure.name, &Measure::name) != earlier.end()) {
    table.refuse("name", "another measure has that name");
  }
  const std::string kind = table.choice("kind", {"accuracy", "threshold", "ratio"});
  if (kind == "ratio") {
    read_ratio(table, keys, earlier, measure);
    return measure;
  }
  if (kind == "threshold") {
    table.allow({"name", "label", "kind", "by", "skip", "of", "correct"});
    measure.kind = MeasureKind::threshold;
    measure.of = read_key_names(table, "of", keys, true).front();
    measure.correct = table.number("correct", {std::ceil(chance * 100 + 1) / 100, 0.95});
  } else {
    table.allow({"name", "label", "kind", "by", "skip"});
  }
  measure.by = read_key_names(table, "by", keys, false);
  measure.skip = read_condition(table.table("skip"), keys);
  return measure;
}

}  // namespace

Analysis read_analysis(const Settings& file, const Keys& keys, double chance) {
  Analysis analysis;
  for (const Settings& table : file.tables("measure")) {
    analysis.measures.push_back(read_measure(table, keys, analysis.measures, chance));
  }
  if (analysis.measures.empty()) analysis.measures.push_back({"accuracy", "Proportion correct"});
  for (const Settings& study : file.tables("published")) {
    study.allow({"source", "citation", "note", "figures"});
    if (study.has("note")) analysis.notes.push_back(study.text("note"));
    for (const Settings& figure : study.tables("figures")) {
      figure.allow({"measure", "value", "at"});
      analysis.published.push_back(
          {study.text("source"), study.text("citation"),
           find_named(analysis.measures, "measure", figure.text("measure"), figure.where("measure"))
               .name,
           read_condition(figure.table("at"), keys), figure.number("value", {})});
    }
  }
  return analysis;
}

}  // namespace yoke
