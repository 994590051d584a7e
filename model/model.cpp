#include "model/model.hpp"

#include <charconv>

#include "stimuli/error.hpp"

namespace yoke {

Parameters resolve_parameters(const ModelSheet& sheet,
                              const std::vector<std::pair<std::string, std::string>>& changes) {
  Parameters values;
  for (const Parameter& parameter : sheet.parameters) values[parameter.name] = parameter.fallback;
  for (const auto& [name, text] : changes) {
    const Parameter& parameter = find_named(sheet.parameters, "parameter", name, sheet.name);
    double& value = values[name];
    const char* last = text.data() + text.size();
    const auto [end, error] = std::from_chars(text.data(), last, value);
    const bool in_range = value >= parameter.low && value <= parameter.high;
    if (error != std::errc{} || end != last || !in_range) {
      throw BadInput("{}: {} is '{}'; give a number from {} to {}", sheet.name, name, text,
                     parameter.low, parameter.high);
    }
  }
  return values;
}

}  // namespace yoke
