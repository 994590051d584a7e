#include "paradigms/keys.hpp"

#include <algorithm>
#include <array>
#include <boost/algorithm/string/predicate.hpp>
#include <cmath>

#include "paradigms/table.hpp"
#include "stimuli/error.hpp"

namespace yoke {
namespace {

const Value& automatic() {
  static const Value word{std::string("auto")};
  return word;
}

KeyType type_of(const Value& value) { return static_cast<KeyType>(value.index()); }

/// Any other unknown column may be a misspelt key, which must not quietly take its default.
bool holds_notes(std::string_view column) {
  return column.empty() ||
         std::ranges::any_of(std::array{"#", "note", "remark", "comment", "description", "label"},
                             [&](const char* start) { return column.starts_with(start); });
}

/// From `min` to `max` in even steps.
std::vector<Value> read_steps(const Settings& table) {
  constexpr double kMostSteps = 10'000;
  if (table.has("draw")) table.refuse("draw", "give a list, or min and max, but not both");
  const double low = table.number("min", {});
  const double range = table.number("max", {}) - low;
  if (range < 1e-6) table.refuse("max", "give a number above min");
  const double step = table.number("step", {range / kMostSteps, range}, range / 100);
  std::vector<Value> values;
  for (int i = 0; i * step <= range * (1 + 1e-9); ++i) {
    values.emplace_back(std::round((low + i * step) * 1e9) / 1e9 + 0.0);
  }
  return values;
}

Key read_long_form(const std::string& name, const Settings& table) {
  table.allow({"default", "choices", "draw", "min", "max", "step"});
  const bool stepped = table.has("min") || table.has("max") || table.has("step");
  Key key{name, {}, {}, table.list("choices"), stepped ? read_steps(table) : table.list("draw")};
  if (key.draw.empty() && !table.has("default")) {
    table.refuse("default", "give a default, a list to draw from, or min and max");
  }
  key.type = type_of(key.draw.empty() ? table.value("default") : key.draw.front());
  if (key.choices.empty() && key.type == KeyType::text) key.choices = key.draw;
  for (Value& value : key.draw) value = key.accept(value, table.where("draw"));
  if (table.has("default")) {
    key.fallback = key.accept(table.value("default"), table.where("default"));
    key.draw.clear();
  }
  return key;
}

}  // namespace

Value Key::accept(const Value& value, std::string_view where) const {
  if (type != KeyType::text && type != type_of(value)) {
    throw BadInput("{}: {} is '{}'; give {}", where, name, to_text(value),
                   type == KeyType::number ? "a number" : "true or false");
  }
  try {
    if (spell) return spell(to_text(value));
  } catch (const BadInput& error) {
    throw BadInput("{}: {}", where, error.what());
  }
  if (choices.empty()) return type == KeyType::text ? to_text(value) : value;
  if (std::ranges::contains(choices, value)) return value;
  std::vector<std::string> texts;
  for (const Value& choice : choices) {
    if (boost::iequals(texts.emplace_back(to_text(choice)), to_text(value))) return choice;
  }
  throw BadInput("{}: {}", where, unknown_name(name, to_text(value), texts));
}

bool is_free_text(const Key& key) {
  return key.type == KeyType::text && key.fallback && key.choices.empty() && !key.spell;
}

std::optional<Value> Key::read(const Table& table, std::size_t row, std::size_t column) const {
  const std::string_view cell = table.text(row, column);
  if (boost::iequals(cell, "auto") && !is_free_text(*this)) return {};
  if (cell.empty()) {
    if (type == KeyType::text && !fallback && draw.empty()) return {};
    if (fallback == Value{std::string()}) return fallback;
    table.refuse(row, column,
                 is_free_text(*this) ? "give a value"
                                     : "give a value, or write auto to leave it to the experiment");
  }
  const Value value = type == KeyType::number ? Value{table.number(row, column)}
                      : type == KeyType::flag ? Value{table.flag(row, column)}
                                              : Value{std::string(cell)};
  return choices.empty() ? value : accept(value, table.where(row));
}

Keys read_keys(const Settings& table, const Keys& derived) {
  Keys keys;
  for (const std::string& name : table.names()) {
    if (table.has_table(name)) {
      keys.push_back(read_long_form(name, table.table(name)));
      continue;
    }
    const Value value = table.value(name);
    const auto known = std::ranges::find(derived, name, &Key::name);
    if (known == derived.end() && value == automatic()) {
      table.refuse(name, "the paradigm cannot work this key out, so give its default");
    }
    Key& key = keys.emplace_back(known == derived.end() ? Key{name, type_of(value)} : *known);
    if (value != automatic()) key.fallback = key.accept(value, table.where(name));
  }
  return keys;
}

Condition read_condition(const Settings& table, const Keys& keys) {
  Condition condition;
  for (const std::string& name : table.names()) {
    const Key& key = find_named(keys, "condition key", name, table.where(name));
    const Value value = table.value(name);
    if (value != automatic()) condition[name] = key.accept(value, table.where(name));
  }
  return condition;
}

std::vector<Condition> read_conditions(const Table& table, const Keys& keys) {
  std::vector<Condition> rows(table.rows());
  std::map<std::size_t, const Key*> owners;
  for (const Key& key : keys) {
    if (const auto column = table.column(key.name)) owners.emplace(*column, &key);
  }
  for (std::size_t column = 0; column < table.header().size(); ++column) {
    const std::string& name = table.header()[column];
    const Key* key = owners[column];
    if (key == nullptr) {
      if (holds_notes(name)) continue;
      throw BadInput(
          "{}: {}; or add it under [keys], or start its name with # if it holds only notes",
          table.file(), unknown_name("column", name, key_names(keys)));
    }
    for (std::size_t row = 0; row < rows.size(); ++row) {
      if (auto value = key->read(table, row, column)) rows[row][key->name] = std::move(*value);
    }
  }
  return rows;
}

std::optional<Value> value_of(const Condition& cell, std::string_view key, const Keys& keys) {
  const auto found = cell.find(key);
  return found != cell.end() ? found->second : find_named(keys, "condition key", key).fallback;
}

bool matches_with_defaults(const Condition& cell, const Condition& part, const Keys& keys) {
  return !part.empty() && std::ranges::all_of(part, [&](const auto& wanted) {
    return value_of(cell, wanted.first, keys) == wanted.second;
  });
}

std::vector<std::string> key_names(const Keys& keys) {
  std::vector<std::string> names;
  for (const Key& key : keys) names.push_back(key.name);
  return names;
}

}  // namespace yoke
