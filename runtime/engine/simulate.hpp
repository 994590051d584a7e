// Running a model through an experiment, on several threads.
#pragma once

#include "runtime/engine/simulation_plan.hpp"

namespace yoke {

struct SimulationSummary {
  int runs = 0;
  int already_stored = 0;  ///< Runs that an earlier command with the same inputs had made.
  std::int64_t trials = 0;
  int of_other_designs = 0;  ///< Yoked runs whose person had another version of the experiment.
};

/// Called on the calling thread, a few times a second.
using ProgressReport = std::function<void(std::int64_t done, std::int64_t total)>;

/// The rows depend on the inputs and the seed alone. A run that is stored in part is completed.
SimulationSummary simulate(const Experiment& experiment, const Simulation& simulation,
                           const ProgressReport& report);

}  // namespace yoke
