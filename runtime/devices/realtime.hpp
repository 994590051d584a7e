// What threads that must not be kept waiting need.
#pragma once

#include <semaphore.h>

#include "stimuli/units.hpp"

namespace yoke {

// A stamp or a marker takes microseconds and cannot be made up later, so they outrank the frames.
// A tracker's samples bring their own times.
inline constexpr int kMarkerPriority = 22;
inline constexpr int kInputPriority = 21;
inline constexpr int kFramePriority = 20;
inline constexpr int kTrackerPriority = 10;

/// Asks for real-time scheduling for the calling thread, and says whether it was granted.
bool become_realtime(int priority);

/// Wakes one waiting thread without taking a lock. std::counting_semaphore makes no such promise.
class Wakeup {
 public:
  Wakeup();
  ~Wakeup();
  Wakeup(const Wakeup&) = delete;
  Wakeup& operator=(const Wakeup&) = delete;

  void post();

  /// Returns at `deadline`, or once there has been a post since the last wait.
  void wait_until(Instant deadline);

 private:
  sem_t semaphore_{};
};

}  // namespace yoke
