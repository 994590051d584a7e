// A simulation split into tasks for a cluster, in a folder that every node can reach. Each task
// writes a file of its own, since SQLite cannot share one between machines.
#pragma once

#include "runtime/engine/simulate.hpp"

namespace yoke {

class JobArray {
 public:
  /// Refuses a folder that write_job_array() did not make.
  explicit JobArray(const std::filesystem::path& folder);

  int tasks() const { return static_cast<int>(shares_.size()); }
  /// Tasks count from 1.
  std::vector<int> unfinished() const;
  /// Those that are safe to merge: the people's, then the finished tasks'.
  std::vector<std::filesystem::path> finished_files() const;

  const std::filesystem::path& folder() const { return folder_; }
  std::filesystem::path script() const { return folder_ / "job.sh"; }
  /// What Slurm knows it by.
  std::string name() const;

  /// Removes a subject's rows from every file. Unfinished tasks lose what they had stored.
  /// Returns false if the job has none of them.
  bool erase(const std::string& subject) const;

  /// Goes on from wherever an earlier try stopped.
  SimulationSummary run_task(int task, int jobs, const ProgressReport& report) const;

 private:
  std::filesystem::path task_file(int task, std::string_view ending) const;

  std::filesystem::path folder_;
  Simulation simulation_;
  std::vector<std::set<std::string>> shares_;
};

/// Shares the runs that the simulation's file lacks among at most `tasks` tasks. Returns false, and
/// writes nothing, if there are none. A folder that holds this same simulation is left as it is.
bool write_job_array(const std::filesystem::path& folder, const Experiment& experiment,
                     const Simulation& simulation, int tasks);

/// Those that were made from a results file, and are still there.
std::vector<JobArray> job_arrays_of(const std::filesystem::path& results);

}  // namespace yoke
