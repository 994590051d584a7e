// The values that define one trial.
#pragma once

#include <map>
#include <string>
#include <string_view>
#include <variant>

namespace yoke {

using Value = std::variant<double, bool, std::string>;
using Condition = std::map<std::string, Value, std::less<>>;

/// Numbers take their shortest exact form: 5, 0.25.
std::string to_text(const Value& value);

/// "axis=radial, x_deg=5", for people to read.
std::string describe(const Condition& condition);

/// Equal conditions give equal text.
std::string to_json(const Condition& condition);
Condition condition_from_json(std::string_view json);

/// Whether every key of `part` has the same value in `condition`.
bool matches(const Condition& condition, const Condition& part);

}  // namespace yoke
