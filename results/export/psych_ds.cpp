// Psych-DS 1.5: CSV files under data/, and a schema.org description of every column.
#include <fmt/ranges.h>

#include <nlohmann/json.hpp>
#include <set>

#include "results/export/export.hpp"
#include "stimuli/file.hpp"

namespace yoke {
namespace {

using Json = nlohmann::ordered_json;

}  // namespace

void write_psych_ds(Rows& rows, std::span<const Run> runs, const std::filesystem::path& folder) {
  std::filesystem::create_directories(folder / "data");
  const auto labels = labels_for(runs, &Run::experiment);
  std::vector<std::string> names;
  std::set<std::string> listed;
  Json measured = Json::array();
  for (const auto& [experiment, its_runs] : by_experiment(runs)) {
    names.push_back(experiment);
    const auto file = folder / "data" / fmt::format("study-{}_data.csv", labels.at(experiment));
    for (const Variable& variable : write_csv(rows, its_runs, file)) {
      if (!listed.insert(variable.name).second) continue;
      measured.push_back({{"@type", "PropertyValue"},
                          {"name", variable.name},
                          {"description", variable.description}});
      if (!variable.unit.empty()) measured.back()["unitText"] = variable.unit;
    }
  }
  const Json description{{"@context", "https://schema.org/"},
                         {"@type", "Dataset"},
                         {"name", fmt::to_string(fmt::join(names, ", "))},
                         {"description", dataset_description(runs)},
                         {"variableMeasured", measured}};
  write_file(folder / "dataset_description.json", description.dump(2) + '\n');
  write_designs(runs, folder / "materials");
}

}  // namespace yoke
