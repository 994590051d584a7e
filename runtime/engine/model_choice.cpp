#include "runtime/engine/model_choice.hpp"

#include <algorithm>

#include "results/store/store.hpp"
#include "runtime/external/child.hpp"
#include "runtime/external/external_model.hpp"
#include "stimuli/error.hpp"

namespace yoke {
namespace {

using Changes = std::vector<std::pair<std::string, std::string>>;

Changes changes_in(std::string_view json) {
  Changes changes;
  for (const auto& [name, value] : condition_from_json(json)) {
    changes.emplace_back(name, to_text(value));
  }
  return changes;
}

/// A results file may have come from anyone, so a command that it holds is never run.
bool holds_command(const Fit& fit) { return fit.model.starts_with("exec:"); }

Fit stored_or_built_in(const std::string& name, const std::filesystem::path& store) {
  std::vector<Fit> known;
  for (const ModelSheet& sheet : model_sheets()) {
    known.push_back({.name = sheet.name, .model = sheet.name, .params = "{}"});
  }
  if (!std::ranges::contains(known, name, &Fit::name) && std::filesystem::exists(store)) {
    std::ranges::move(Store(store, Store::Use::existing).fits(), std::back_inserter(known));
  }
  const Fit& fit = find_named(known, "model", name);
  if (holds_command(fit)) {
    throw BadInput("Yoke runs no command that a results file holds. If you trust this one, give {}",
                   options_for(fit));
  }
  return fit;
}

}  // namespace

ModelChoice choose_model(const std::string& name, const std::vector<std::string>& changes,
                         const std::filesystem::path& store, Seconds patience) {
  const Fit fit =
      is_external(name) ? Fit{.model = name, .params = "{}"} : stored_or_built_in(name, store);
  const auto sheet = std::make_shared<const ModelSheet>(
      is_external(fit.model) ? external_sheet(fit.model, patience)
                             : find_named(model_sheets(), "model", fit.model));
  Changes all = changes_in(fit.params);
  for (const std::string& change : changes) all.push_back(split_assignment(change, "--param"));
  return {sheet, resolve_parameters(*sheet, all)};
}

std::string options_for(const Fit& fit) {
  std::string options =
      fmt::format("--model {}", shell_word(holds_command(fit) ? fit.model : fit.name));
  for (const auto& [key, value] : changes_in(holds_command(fit) ? fit.params : "{}")) {
    options += fmt::format(" --param {}", shell_word(fmt::format("{}={}", key, value)));
  }
  return options;
}

std::string to_json(const Parameters& parameters) {
  return to_json(Condition{parameters.begin(), parameters.end()});
}

std::string stored_parameters(const ModelSheet& sheet, const Parameters& parameters) {
  Condition all{parameters.begin(), parameters.end()};
  if (!sheet.identity.empty()) all["identity"] = sheet.identity;
  return to_json(all);
}

Parameters parameters_from_json(const ModelSheet& sheet, std::string_view json) {
  Changes changes = changes_in(json);
  std::erase_if(changes, [](const auto& change) { return change.first == "identity"; });
  return resolve_parameters(sheet, changes);
}

}  // namespace yoke
