#include "runtime/voice/sound_device.hpp"

#include <SDL.h>

#include "stimuli/error.hpp"

namespace yoke {
namespace {

constexpr int kBufferSamples = 128;

std::string device_named(const std::string& wanted, int capture) {
  std::vector<std::string> named;
  std::string listing;
  for (int i = 0, count = SDL_GetNumAudioDevices(capture); i < count; ++i) {
    const char* found = SDL_GetAudioDeviceName(i, capture);
    std::string name = found == nullptr ? "" : found;
    if (name == wanted) return name;
    listing += fmt::format("\n  microphone = \"{}\"", name);
    if (name.contains(wanted)) named.push_back(std::move(name));
  }
  if (named.size() == 1) return named.front();
  if (listing.empty()) throw NoSoundDevice("the system lists none");
  throw BadInput(
      "'{}' does not name one microphone; plug it in, or put one of these lines in the rig file:{}",
      wanted, listing);
}

}  // namespace

SoundDevice::Audio::Audio() {
  SDL_SetHint(SDL_HINT_NO_SIGNAL_HANDLERS, "1");
  SDL_SetHint(SDL_HINT_AUDIO_DEVICE_APP_NAME, "Yoke");
  if (SDL_InitSubSystem(SDL_INIT_AUDIO) != 0) throw NoSoundDevice(SDL_GetError());
}

SoundDevice::Audio::~Audio() { SDL_QuitSubSystem(SDL_INIT_AUDIO); }

SoundDevice::SoundDevice(Way way, const std::string& wanted, Hertz rate, Callback callback)
    : callback_(std::move(callback)) {
  const int capture = way == Way::in ? 1 : 0;
  name_ = wanted.empty() ? "the system's default" : device_named(wanted, capture);
  SDL_AudioSpec asked{.freq = static_cast<int>(rate.value),
                      .format = AUDIO_S16SYS,
                      .channels = 1,
                      .samples = kBufferSamples,
                      .userdata = &callback_};
  asked.callback = [](void* function, Uint8* bytes, int count) {
    (*static_cast<Callback*>(function))(
        {reinterpret_cast<std::int16_t*>(bytes), static_cast<std::size_t>(count) / 2});
  };
  // Otherwise SDL would hold samples back to convert them.
  constexpr int kAsItComes = SDL_AUDIO_ALLOW_FREQUENCY_CHANGE | SDL_AUDIO_ALLOW_SAMPLES_CHANGE;
  SDL_AudioSpec given{};
  id_ = SDL_OpenAudioDevice(wanted.empty() ? nullptr : name_.c_str(), capture, &asked, &given,
                            way == Way::in ? kAsItComes : 0);
  if (id_ == 0) throw NoSoundDevice(SDL_GetError());
  rate_ = Hertz(given.freq);
  SDL_PauseAudioDevice(id_, 0);
}

SoundDevice::~SoundDevice() { SDL_CloseAudioDevice(id_); }

bool SoundDevice::connected() const { return SDL_GetAudioDeviceStatus(id_) == SDL_AUDIO_PLAYING; }

void SoundDevice::lock() const { SDL_LockAudioDevice(id_); }

void SoundDevice::unlock() const { SDL_UnlockAudioDevice(id_); }

}  // namespace yoke
