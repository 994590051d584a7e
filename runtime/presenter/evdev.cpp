#include "runtime/presenter/evdev.hpp"

#include <fcntl.h>
#include <linux/input.h>
#include <unistd.h>

#include <algorithm>
#include <ctime>

namespace yoke {

KernelPresses::~KernelPresses() { std::ranges::for_each(devices_, close); }

std::optional<Instant> KernelPresses::time_of(int code, Instant reported) {
  // Well over the X server's delay, and under the quickest second press of one key.
  constexpr Milliseconds kLongestDelay{40};
  for (const int device : devices_) {
    for (input_event event{}; read(device, &event, sizeof event) == sizeof event;) {
      if (event.type != EV_KEY || event.value != 1) continue;
      recent_.push_back({event.code, Instant{std::chrono::seconds(event.input_event_sec) +
                                             std::chrono::microseconds(event.input_event_usec)}});
    }
  }
  std::erase_if(recent_, [&](const Press& press) { return reported - press.time > kLongestDelay; });
  const auto found = std::ranges::find_if(recent_, [&](const Press& press) {
    return press.code == code && press.time < reported + Milliseconds{1};
  });
  if (found == recent_.end()) return {};
  const Instant time = found->time;
  recent_.erase(found);
  return time;
}

std::vector<int> open_input_devices() {
  std::vector<int> devices;
  std::error_code absent;
  for (const auto& entry : std::filesystem::directory_iterator("/dev/input", absent)) {
    if (!entry.path().filename().string().starts_with("event")) continue;
    const int device = open(entry.path().c_str(), O_RDONLY | O_NONBLOCK | O_CLOEXEC);
    if (device < 0) continue;
    int clock = CLOCK_MONOTONIC;
    if (ioctl(device, EVIOCSCLOCKID, &clock) == 0) {
      devices.push_back(device);
    } else {
      close(device);
    }
  }
  return devices;
}

}  // namespace yoke
