// Looking at an experiment before anyone sits it.
#pragma once

#include <filesystem>

#include "paradigms/experiment.hpp"

namespace yoke {

/// How each duration rounds to frames.
std::string timing_table(const Experiment& experiment, const Screen& screen);

/// Writes storyboards and full-size stimuli of some cells into `folder`, and returns the timing
/// table, the trials in each cell and the running time, which it writes there too.
std::string preview(const Experiment& experiment, const Screen& screen, Hash seed,
                    const std::filesystem::path& folder);

}  // namespace yoke
