// Watches an X server from outside the program that draws on it.
#pragma once

#include <atomic>
#include <cstdint>
#include <memory>
#include <mutex>
#include <string>
#include <thread>
#include <vector>

#include "stimuli/picture.hpp"
#include "stimuli/units.hpp"

namespace yoke::rig {

/// The whole screen, as 0xFFRRGGBB in rows from the top.
struct Capture {
  int width = 0;
  int height = 0;
  std::vector<std::uint32_t> pixels;

  int grey(int x, int y) const { return static_cast<int>(pixels[y * width + x] >> 8 & 0xFF); }
};

/// What the screen held just after one change.
struct Reading {
  Instant time;
  bool lit = false;  ///< The patch at the top left is white.
  int centre = 0;    ///< The grey level of the centre pixel.
  std::shared_ptr<const Capture> capture;
};

/// A real-time thread takes a reading whenever XDamage reports a change. It ends with the object.
class Photodiode {
 public:
  enum class Keep { nothing, lit_frames, all_frames };

  /// For an Xvfb that was started with -shmem, and has written `server_log`.
  Photodiode(const std::string& display, const std::string& server_log, Keep keep);
  ~Photodiode();
  Photodiode(const Photodiode&) = delete;
  Photodiode& operator=(const Photodiode&) = delete;

  /// The readings from number `first` on.
  std::vector<Reading> readings(std::size_t first = 0) const;
  std::size_t count() const;

 private:
  mutable std::mutex mutex_;
  std::vector<Reading> readings_;
  std::atomic<bool> ending_ = false;
  std::thread thread_;
};

}  // namespace yoke::rig
