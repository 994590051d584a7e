// Changing settings: from options, presets and other files.
#include "paradigms/nesting.hpp"
#include "paradigms/settings_node.hpp"
#include "stimuli/error.hpp"

namespace yoke {
namespace {

/// The table that has this `name` in a list of tables.
toml::table& named_item(toml::array& tables, std::string_view list, std::string_view name,
                        std::string_view where) {
  std::vector<std::string> names;
  for (toml::node& item : tables) {
    names.push_back((*item.as_table())["name"].value_or(std::string()));
    if (names.back() == name) return *item.as_table();
  }
  throw BadInput("{}: {}", where, unknown_name(list, name, names));
}

toml::table& step_into(toml::table& table, std::string_view& path, const std::string& option) {
  const auto next = [&] {
    const std::string_view name = path.substr(0, path.find('.'));
    path.remove_prefix(std::min(path.size(), name.size() + 1));
    return name;
  };
  const std::string_view key = next();
  toml::node& child = table.emplace<toml::table>(key).first->second;
  if (child.is_table()) return *child.as_table();
  if (!child.is_array_of_tables()) throw BadInput("{}: {} is not a table", option, key);
  return named_item(*child.as_array(), key, next(), option);
}

/// Moving a node keeps its source, so that errors name where it was written.
void move_into(toml::table& table, std::string_view key, toml::node& node) {
  node.visit([&](auto& held) { table.insert_or_assign(key, std::move(held)); });
  // An event has one duration, so setting it in one unit drops the other.
  if (key == "ms" || key == "frames") table.erase(key == "ms" ? "frames" : "ms");
}

void merge_tables(toml::table& into, toml::table& from, Settings::Clash clash,
                  std::string_view where) {
  for (auto&& [key, node] : from) {
    toml::node* old = into.get(key.str());
    if (old != nullptr && old->is_table() && node.is_table()) {
      merge_tables(*old->as_table(), *node.as_table(), clash, where);
    } else if (old != nullptr && old->is_array_of_tables() && node.is_table() &&
               old->as_array()->front().as_table()->contains("name")) {
      for (auto&& [name, changes] : *node.as_table()) {
        toml::table& item = named_item(*old->as_array(), key.str(), name.str(), where);
        if (!changes.is_table()) throw BadInput("{}: {} is not a table", where, name.str());
        merge_tables(item, *changes.as_table(), clash, where);
      }
    } else if (old == nullptr || clash == Settings::Clash::replace) {
      move_into(into, key.str(), node);
    }
  }
}

toml::table to_table(const Condition& values) {
  toml::table table;
  for (const auto& entry : values) {
    std::visit([&](const auto& held) { table.insert(entry.first, held); }, entry.second);
  }
  return table;
}

}  // namespace

void Settings::assign(std::string_view path, std::string_view literal, const std::string& option) {
  require_shallow_toml("--set", path);
  require_shallow_toml("--set", literal);
  toml::table* table = node_->table;
  while (path.contains('.')) table = &step_into(*table, path, option);
  toml::table parsed;
  try {
    parsed = toml::parse(fmt::format("v = {}", literal), std::string_view{option});
  } catch (const toml::parse_error&) {
    parsed = toml::parse("v = ''", std::string_view{option});
    parsed["v"].as_string()->get() = literal;
  }
  move_into(*table, path, *parsed.get("v"));
}

void Settings::assign_rows(std::string_view key, const std::vector<Condition>& rows) {
  toml::array array;
  for (const Condition& row : rows) {
    toml::table table = to_table(row);
    table.is_inline(true);
    array.push_back(std::move(table));
  }
  node_->table->insert_or_assign(key, std::move(array));
}

void Settings::assign_table(std::string_view key, const Condition& values) {
  node_->table->insert_or_assign(key, to_table(values));
}

void Settings::assign_list(std::string_view key, const std::vector<std::string>& texts) {
  toml::array array;
  array.insert(array.end(), texts.begin(), texts.end());
  node_->table->insert_or_assign(key, std::move(array));
}

void Settings::merge(const Settings& other, Clash clash) {
  merge_tables(*node_->table, *other.node_->table, clash, other.where(""));
}

void Settings::erase(std::string_view key) { node_->table->erase(key); }

}  // namespace yoke
