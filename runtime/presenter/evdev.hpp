// The kernel's own times of key and button presses, from /dev/input where it can be read.
#pragma once

#include <filesystem>
#include <optional>
#include <vector>

#include "stimuli/units.hpp"

namespace yoke {

/// The X server says what was pressed, since it knows the layout and the focus; this says when.
class KernelPresses {
 public:
  /// Takes ownership of non-blocking descriptors that stamp on CLOCK_MONOTONIC.
  explicit KernelPresses(std::vector<int> devices) : devices_(std::move(devices)) {}
  ~KernelPresses();
  KernelPresses(const KernelPresses&) = delete;
  KernelPresses& operator=(const KernelPresses&) = delete;

  /// The time of the press of kernel key `code` that X reported at `reported`. Each is given once.
  std::optional<Instant> time_of(int code, Instant reported);

 private:
  struct Press {
    int code = 0;
    Instant time;
  };

  std::vector<int> devices_;
  std::vector<Press> recent_;
};

std::vector<int> open_input_devices();

}  // namespace yoke
