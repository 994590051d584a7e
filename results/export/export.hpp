// Results in formats that other programs and archives take.
#pragma once

#include "results/export/trial_table.hpp"

namespace yoke {

/// An empty member chooses all.
struct RunChoice {
  std::string experiment;
  std::string observer;
  std::vector<Kind> kinds;
};

/// Those with any trials, in the store's order. Refuses a choice that leaves none.
std::vector<Run> chosen_runs(Store& store, const RunChoice& choice);

/// Returns the columns.
std::vector<Variable> write_csv(Rows& rows, std::span<const Run> runs,
                                const std::filesystem::path& file);
/// Any view or table that has a run_id, with the experiment and the observer before its columns.
void write_table_csv(Rows& rows, std::span<const Run> runs, const std::string& table,
                     const std::filesystem::path& file);
void write_bids(Rows& rows, std::span<const Run> runs, const std::filesystem::path& folder);
void write_psych_ds(Rows& rows, std::span<const Run> runs, const std::filesystem::path& folder);

// What the two standards have in common.

/// Letters and digits only, and different for each value of `name`, even where case is ignored.
std::map<std::string, std::string> labels_for(std::span<const Run> runs, std::string Run::* name);

/// The runs of each experiment.
std::map<std::string, std::vector<Run>> by_experiment(std::span<const Run> runs);

/// A few sentences on what the runs are.
std::string dataset_description(std::span<const Run> runs);

/// Writes each design's TOML file, as LABEL-FINGERPRINT.toml.
void write_designs(std::span<const Run> runs, const std::filesystem::path& folder);

}  // namespace yoke
