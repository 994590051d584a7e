#include "runtime/voice/microphone.hpp"

#include <fmt/format.h>

#include <mutex>
#include <thread>
#include <utility>

namespace yoke {
namespace {

constexpr Hertz kRate{22'050};
constexpr Seconds kWarmUp{0.3};  ///< A device may start with a thump, or with silence.
constexpr Seconds kFirstRoom{0.7};
constexpr Seconds kRoom{6};
constexpr Seconds kLongestStall{3};
constexpr Seconds kLongestSilence{0.5};

SoundDevice open(const std::string& wanted, SoundDevice::Callback callback) try {
  return {SoundDevice::Way::in, wanted, kRate, std::move(callback)};
} catch (const NoSoundDevice& error) {
  throw std::runtime_error(fmt::format(
      "no microphone can be opened ({}); plug one in and check the system's sound settings",
      error.what()));
}

}  // namespace

Microphone::Microphone(const std::string& wanted, Seconds delay)
    : device_(open(wanted, [this](Samples samples) { receive(samples); })),
      recording_(device_.rate(), delay) {
  while (recording().end() < samples_in(kWarmUp + kFirstRoom, device_.rate())) {
    if (const auto reason = fault()) throw std::runtime_error(*reason);
    std::this_thread::sleep_for(Milliseconds{10});
  }
}

void Microphone::receive(Samples samples) {
  inbox_.arrivals.emplace_back(samples.size(), now());
  inbox_.samples.append_range(samples);
}

const Recording& Microphone::recording() {
  {
    const std::scoped_lock lock(device_);
    std::swap(inbox_, taken_);
  }
  Samples rest = taken_.samples;
  for (const auto& [count, time] : taken_.arrivals) {
    recording_.append(rest.first(count), time);
    rest = rest.subspan(count);
    stalled_ = {};
  }
  taken_.samples.clear();
  taken_.arrivals.clear();
  return recording_;
}

VoiceLevels Microphone::levels() {
  const Hertz rate = device_.rate();
  const std::int64_t end = recording().end();
  const std::int64_t first = std::max(end - samples_in(kRoom, rate), samples_in(kWarmUp, rate));
  return {room_noise(recording_.between(first, end), rate), voice_};
}

void Microphone::set_voice(const Word& word) {
  voice_ = word.level;
  has_noise_ = vowel_power(levels().room) > kOneBit;
}

std::optional<std::string> Microphone::fault() {
  // Time in which this program was itself held up does not count against the microphone.
  const Instant last = std::exchange(last_look_, now());
  stalled_ += std::min(last_look_ - last, Seconds{0.1});
  const bool silent = recording().flat_for() > kLongestSilence && has_noise_;
  // SDL goes on delivering silence from a device that has gone.
  const char* what = !device_.connected()       ? "has been disconnected"
                     : stalled_ > kLongestStall ? "delivers no sound"
                     : silent                   ? "has gone silent"
                                                : nullptr;
  if (what == nullptr) return {};
  return fmt::format("the microphone ({}) {}; check its cable, and that it is not muted", name(),
                     what);
}

WordWatch::WordWatch(Microphone& microphone, const VoiceLevels& levels, Instant from)
    : microphone_(&microphone),
      key_(microphone.recording().rate(), levels),
      first_(microphone.recording().sample_at(from)),
      next_(first_) {}

std::vector<Word> WordWatch::words() {
  const Recording& recording = microphone_->recording();
  key_.hear(recording.between(next_, recording.end()));
  next_ = recording.end();
  std::vector<Word> words = key_.words();
  for (Word& word : words) {
    word.onset += first_;
    word.end += first_;
  }
  return words;
}

}  // namespace yoke
