#include "paradigms/situations/situation_file.hpp"

#include <algorithm>

#include "stimuli/error.hpp"

namespace yoke::situations {
namespace {

using Kind = Situation::Kind;

constexpr std::size_t kMostConcepts = 40;
constexpr std::size_t kMostRoles = 8;
constexpr Range kLengths{0.01, 0.99};

/// The place in `list` of what the setting `key` calls `name`.
int place_of(const auto& list, std::string_view what, const std::string& name,
             const Settings& table, std::string_view key) {
  return static_cast<int>(&find_named(list, what, name, table.where(key)) - list.data());
}

int concept_at(const Situation& situation, const Settings& table, std::string_view key) {
  return place_of(situation.concepts, "concept", table.text(key), table, key);
}

void read_concepts(const Settings& table, Situation& situation) {
  const std::vector<std::string> kinds{"objects", "actions", "surfaces", "settings"};
  table.allow(kinds);
  for (std::size_t kind = 0; kind < kinds.size(); ++kind) {
    for (const std::string& name : table.texts(kinds[kind])) {
      if (std::ranges::contains(situation.concepts, name, &Situation::Concept::name)) {
        throw BadInput("{}: '{}' is listed twice; keep one", table.where(kinds[kind]), name);
      }
      situation.concepts.push_back({name, static_cast<Kind>(kind)});
    }
  }
}

Situation::Slip read_slip(const Settings& table, const Situation& situation) {
  table.allow({"from", "to", "length"});
  const Situation::Slip slip{concept_at(situation, table, "from"),
                             concept_at(situation, table, "to"), table.number("length", kLengths)};
  if (slip.from == slip.to ||
      situation.concepts[slip.from].kind != situation.concepts[slip.to].kind) {
    table.refuse("to", "name another concept from the same list as " + table.text("from"));
  }
  return slip;
}

Situation::Role read_role(const Settings& table, const Situation& situation) {
  table.allow({"name", "is", "does", "group", "required"});
  Situation::Role role{.name = table.text("name"), .required = table.flag("required", true)};
  if (std::ranges::contains(situation.roles, role.name, &Situation::Role::name)) {
    table.refuse("name", "another role has that name");
  }
  for (const std::string& name : table.texts("is")) {
    role.usual.push_back(place_of(situation.concepts, "concept", name, table, "is"));
  }
  const auto kind_of = [&](int node) { return situation.concepts[node].kind; };
  if (role.usual.empty() || std::ranges::any_of(role.usual, [&](int node) {
        return kind_of(node) == Kind::action || kind_of(node) != kind_of(role.usual.front());
      })) {
    table.refuse("is", "name one or more objects, or surfaces, or settings");
  }
  for (const char* key : {"does", "group"}) {
    if (table.has(key) && kind_of(role.usual.front()) != Kind::object) {
      table.refuse(key, "only a role that an object fills can have this");
    }
  }
  if (table.has("does")) role.action = concept_at(situation, table, "does");
  if (role.action && kind_of(*role.action) != Kind::action) {
    table.refuse("does", "name one of the actions");
  }
  if (table.has("group")) role.group = table.number("group", kLengths);
  return role;
}

Situation::Relation read_relation(const Settings& table, const Situation& situation) {
  const std::vector<std::string> names{"touching", "next to", "above", "on"};
  table.allow({"subject", "is", "object"});
  const auto role = [&](std::string_view key) {
    return place_of(situation.roles, "role", table.text(key), table, key);
  };
  const std::string& name = require_known(names, "relation", table.text("is"), table.where("is"));
  const auto spatial =
      static_cast<Situation::Spatial>(std::ranges::find(names, name) - names.begin());
  if (role("subject") == role("object")) table.refuse("object", "name a different role");
  return {role("subject"), spatial, role("object")};
}

}  // namespace

Situation read_situation(const Settings& file) {
  file.allow({"title", "drawn", "concepts", "slips", "roles", "relations"});
  Situation situation{file.text("title")};
  read_concepts(file.table("concepts"), situation);
  if (situation.concepts.empty() || situation.concepts.size() > kMostConcepts) {
    file.refuse("concepts", fmt::format("list from 1 to {} of them", kMostConcepts));
  }
  for (const Settings& table : file.tables("slips")) {
    situation.slips.push_back(read_slip(table, situation));
  }
  for (const Settings& table : file.tables("roles")) {
    situation.roles.push_back(read_role(table, situation));
  }
  if (situation.roles.size() > kMostRoles ||
      std::ranges::none_of(situation.roles, &Situation::Role::required)) {
    file.refuse("roles",
                fmt::format("give up to {}, of which one or more are required", kMostRoles));
  }
  for (const Settings& table : file.tables("relations")) {
    situation.relations.push_back(read_relation(table, situation));
  }
  return situation;
}

}  // namespace yoke::situations
