#include "paradigms/stimulus.hpp"

#include <algorithm>

#include "paradigms/question.hpp"
#include "stimuli/error.hpp"
#include "stimuli/srgb.hpp"

namespace yoke {

Properties::Properties(const Condition& condition) {
  entries_.reserve(condition.size());
  for (const auto& [name, value] : condition) entries_.emplace_back(name, &value);
}

Light Properties::light() const {
  const auto colour = std::ranges::find(entries_, "colour", &Entries::value_type::first);
  if (colour == entries_.end() || to_text(*colour->second).empty()) {
    return Light::grey(static_cast<float>(number("luminance")));
  }
  return web_colour(to_text(*colour->second));
}

Property size_property(std::string name, std::optional<Value> fallback) {
  return {std::move(name), KeyType::number, std::move(fallback), {1e-9, 1e4}};
}

Property luminance_property() { return {"luminance", KeyType::number, 0.0, {0, 1}}; }

Binding Binding::read(const Settings& table, std::string_view name, const Keys& keys) {
  Binding binding{table.value(name), {}};
  if (const std::string text = to_text(binding.value); text.starts_with("$$")) {
    binding.value = text.substr(1);
  } else if (text.starts_with('$')) {
    binding.key = find_named(keys, "condition key", text.substr(1), table.where(name)).name;
  }
  return binding;
}

Stimulus::Stimulus(const Settings& table, const std::vector<StimulusKind>& kinds, const Keys& keys)
    : kind_(find_named(kinds, "kind of stimulus", table.text("kind"), table.where("kind"))),
      where_(table.where("kind")) {
  const auto takes = [&](const char* name) {
    return std::ranges::contains(kind_.properties, name, &Property::name);
  };
  if (takes("luminance") && !takes("colour")) {
    if (table.has("luminance") && table.has("colour")) {
      table.refuse("colour", "give a colour or a luminance, not both");
    }
    kind_.properties.push_back({"colour", KeyType::text, std::string()});
  }
  kind_.properties.push_back({"x_deg", KeyType::number, 0.0, {-1e4, 1e4}});
  kind_.properties.push_back({"y_deg", KeyType::number, 0.0, {-1e4, 1e4}});
  std::vector<std::string> names{"kind"};
  for (const Property& property : kind_.properties) names.push_back(property.name);
  table.allow(names);
  for (const Property& property : kind_.properties) {
    if (!property.fallback && !table.has(property.name)) {
      table.refuse(property.name, fmt::format("a {} needs it", kind_.name));
    }
    bindings_.push_back(property.fallback && !table.has(property.name)
                            ? Binding{*property.fallback, {}}
                            : Binding::read(table, property.name, keys));
  }
}

void Stimulus::draw(const Condition& condition, Scene& scene) const {
  try {
    Properties::Entries entries;
    entries.reserve(bindings_.size());
    Value option;
    for (std::size_t i = 0; i < bindings_.size(); ++i) {
      const Property& property = kind_.properties[i];
      const Value* value = &bindings_[i].in(condition);
      // A question's options are text, even where they are numbers.
      if (property.type == KeyType::number && bindings_[i].key == "option") {
        if (const auto spelled = number_in(to_text(*value))) value = &(option = *spelled);
      }
      if (property.type == KeyType::flag && !std::holds_alternative<bool>(*value)) {
        throw BadInput("{} is {}; give true or false", property.name, to_text(*value));
      }
      const double* number = std::get_if<double>(value);
      const auto [low, high] = property.range;
      if (property.type == KeyType::number &&
          (number == nullptr || *number < low || *number > high)) {
        throw BadInput("{} is {}; give a number {} {:.0f} and up to {:.0f}", property.name,
                       to_text(*value), low > 0 ? "above" : "from", low, high);
      }
      entries.emplace_back(property.name, value);
    }
    kind_.draw(Properties(std::move(entries)), scene);
  } catch (const BadInput& error) {
    throw BadInput("{}: {}: {} (with {})", where_, kind_.name, error.what(), describe(condition));
  }
}

}  // namespace yoke
