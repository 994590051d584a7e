// Checks of the real program from outside. The tests run them briefly and the benchmark at length.
#pragma once

#include <string>
#include <vector>

#include "tests/rig/process.hpp"

namespace yoke::rig {

enum class Disturbance {
  none,
  load,   ///< Every core is kept busy, and a simulation writes to the same results file.
  stalls  ///< That, and the program and the X server are each stopped at random for 3 to 60 ms.
};

/// The log beside the photodiode, for events of 1, 2, 3, 10 and 12 frames.
struct Agreement {
  int events = 0;
  int same_count = 0;  ///< The logged frames are those that the photodiode counted.
  int wrong = 0;       ///< The photodiode counted other than the planned frames, or saw nothing.
  int flagged = 0;
  int needless = 0;   ///< Flagged, though the photodiode counted the planned frames.
  int unflagged = 0;  ///< Wrong or miscounted, without a flag or in a trial left valid.
  Words details;      ///< Of each of those.
};

class Lab;

/// An experiment of those events, and how a finished run of it went.
std::string flashes(int trials);
Agreement agreement_on_flashes(const Lab& lab, int hz);

/// `late_monitor`, if given, is the behaviour of a stand-in monitor whose swaps sometimes return
/// late.
Agreement check_durations(int hz, int trials, Disturbance disturbance,
                          const std::string& late_monitor = "");

/// For each trial, the logged RT less the time from the photodiode's onset to the robot's press.
/// The rig file claims that lag.
std::vector<Milliseconds> rt_errors(int trials, Milliseconds display_lag = {});

struct KillReport {
  Words details;  ///< Of each loss.
  int trials = 0;
  int lost = 0;     ///< Kills after which a finished trial was missing or changed.
  int unsound = 0;  ///< Kills after which the file failed SQLite's integrity check.
  int runs = 0;
  int runs_that_differ = 0;  ///< From an unbroken run with the same answers and invalid trials.
};

/// Kills a crowding run with SIGKILL at random moments, and resumes it each time.
KillReport kill_and_resume(int kills);

struct Footprint {
  int trials = 0;
  double resident_mb = 0;
  int descriptors = 0;
  int threads = 0;
  int textures = 0;  ///< Ever made.
};

/// A crowding run at 240 Hz, measured after each tenth of its trials.
std::vector<Footprint> soak(int trials);

/// An experiment whose one event is `frames` of 49 drifting Gabors, 96 px wide on a Lab's screen.
std::string drifting_gabors(int frames);

}  // namespace yoke::rig
