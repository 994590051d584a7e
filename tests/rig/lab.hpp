// A testing room with no monitor: an X server, a rig file, a photodiode and a robot.
#pragma once

#include "tests/rig/photodiode.hpp"
#include "tests/rig/process.hpp"
#include "tests/rig/robot.hpp"

namespace yoke::rig {

/// How much longer a test allows the program, where it cannot simply wait for it.
#ifdef __SANITIZE_THREAD__
constexpr int kSlowdown = 3;
#else
constexpr int kSlowdown = 1;
#endif

struct LabSettings {
  int hz = 60;
  std::string size = "1024x768";
  Photodiode::Keep keep = Photodiode::Keep::lit_frames;
  Words more_server_options;
};

/// Its rig.toml is virtual, 40 cm wide at 40 cm, with gamma 2.2 and the photodiode patch on.
class Lab {
 public:
  explicit Lab(const LabSettings& settings = {});
  ~Lab();
  Lab(const Lab&) = delete;
  Lab& operator=(const Lab&) = delete;

  void add_to_rig(const std::string& lines) const;

  /// Starts any command on this display.
  Process& start(const Words& command, const Words& environment = {});

  /// Starts `yoke run` for subject R1.
  Process& run(const std::string& experiment, const Words& options = {},
               const Words& environment = {});

  /// Makes the rig a real one, and returns the environment for a stand-in of its monitor.
  Words on_monitor(const std::string& behaviour) const;

  /// Waits for the photodiode's patch to light, tapping Space to get past any other screen. Empty
  /// once the program has ended, or after `patience`.
  std::optional<Reading> next_trial(Seconds patience = Seconds{30});

  /// Reads the middle letter of each of the next trials and taps its key. Returns the letters.
  std::string answer_letters(int trials);

  Folder folder;
  Process server;
  std::string display;
  Photodiode photodiode;
  Robot robot;

 private:
  std::optional<Process> program_;
  std::size_t seen_ = 0;
  bool lit_ = false;
};

/// Each trial's `columns` and then its flags, less the one for a late onset of the event `ask`,
/// which a busy machine may add to any trial.
Words with_flags(const Lab& lab, std::string_view columns);

/// The environment that slips one of the rig's libraries under a program.
Words preload(std::string_view library);

/// Options that cut crowding's practice and shorten its waits.
Words quick_crowding();

}  // namespace yoke::rig
