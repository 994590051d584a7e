#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <thread>

#include "runtime/devices/lsl.hpp"
#include "runtime/devices/tracker.hpp"

namespace yoke {
namespace {

std::size_t channel_of(const Value& wanted, const std::vector<std::string>& labels) {
  for (std::size_t i = 0; i < labels.size(); ++i) {
    if (wanted == Value{static_cast<double>(i + 1)} || wanted == Value{labels[i]}) return i;
  }
  throw std::runtime_error(fmt::format("it has no channel {}, only these {}: {}", to_text(wanted),
                                       labels.size(), fmt::join(labels, ", ")));
}

/// liblsl's calls block, and the sender stamps the samples, so this is a plain thread.
class LslTracker : public Device {
 public:
  LslTracker(GazeSettings settings, Health& health, TrackerLog& log)
      : settings_(std::move(settings)),
        health_(health),
        log_(log),
        thread_([this](const std::stop_token& stop) { run(stop); }) {}

 private:
  void run(const std::stop_token& stop) {
    while (!stop.stop_requested()) {
      try {
        follow(*lsl_.inlet(settings_.lsl), stop);
      } catch (const std::exception& error) {
        health_.fails(fmt::format("cannot be read: {}", error.what()));
        std::this_thread::sleep_for(Milliseconds{100});
      }
    }
  }

  void follow(LslInlet& inlet, const std::stop_token& stop) {
    constexpr Seconds kStreamPatience{1};
    const std::size_t x = channel_of(settings_.x, inlet.labels());
    const std::size_t y = channel_of(settings_.y, inlet.labels());
    const std::size_t confidence = channel_of(settings_.confidence.value_or(1.0), inlet.labels());
    for (std::vector<double> values; !stop.stop_requested();) {
      const std::optional<Instant> time = inlet.pull(values, kStreamPatience);
      if (!time) throw std::runtime_error("it sends no samples");
      if (std::chrono::abs(now() - *time) > kStreamPatience) {
        health_.fails("sends samples that are over a second late, or not on LSL's clock");
        continue;
      }
      const bool seen = !settings_.confidence || values[confidence] >= settings_.least_confidence;
      log_.add({*time, seen ? values[x] : NAN, values[y]});
      health_.works();
    }
  }

  const Lsl& lsl_ = load_lsl();
  GazeSettings settings_;
  Health& health_;
  TrackerLog& log_;
  std::jthread thread_;
};

}  // namespace

std::unique_ptr<Device> lsl_tracker(const GazeSettings& settings, Health& health, TrackerLog& log) {
  return std::make_unique<LslTracker>(settings, health, log);
}

}  // namespace yoke
