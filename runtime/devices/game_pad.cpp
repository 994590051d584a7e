#include <SDL.h>
#include <fmt/format.h>

#include <thread>
#include <vector>

#include "runtime/devices/buttons.hpp"
#include "runtime/devices/realtime.hpp"

namespace yoke {
namespace {

/// SDL's own stamps are of when it was asked, to a whole millisecond, and it gives nothing to wait
/// on. So a thread asks every millisecond, which is as often as a USB pad reports.
class GamePad : public Device {
 public:
  GamePad(std::string wanted, Health& health, PressSink sink)
      : wanted_(std::move(wanted)), health_(health), sink_(std::move(sink)) {
    SDL_SetHint(SDL_HINT_NO_SIGNAL_HANDLERS, "1");
    SDL_SetHint(SDL_HINT_JOYSTICK_ALLOW_BACKGROUND_EVENTS, "1");
    SDL_SetHint(SDL_HINT_AUTO_UPDATE_JOYSTICKS, "0");
    if (SDL_InitSubSystem(SDL_INIT_JOYSTICK) != 0) {
      throw std::runtime_error(fmt::format("{}: {}", health.name(), SDL_GetError()));
    }
    SDL_JoystickEventState(SDL_IGNORE);
    thread_ = std::jthread([this](const std::stop_token& stop) {
      become_realtime(kInputPriority);
      while (!stop.stop_requested()) {
        poll();
        std::this_thread::sleep_for(Milliseconds{pad_ ? 1 : 50});
      }
    });
  }

  ~GamePad() override {
    thread_ = {};
    pad_.reset();
    SDL_QuitSubSystem(SDL_INIT_JOYSTICK);
  }
  GamePad(const GamePad&) = delete;
  GamePad& operator=(const GamePad&) = delete;

 private:
  void poll() {
    SDL_JoystickUpdate();
    const Instant time = now();
    if (!pad_ || SDL_JoystickGetAttached(pad_.get()) == SDL_FALSE) {
      open();
      return;
    }
    for (int button = 0; button < std::ssize(down_); ++button) {
      const bool down = SDL_JoystickGetButton(pad_.get(), button) != 0;
      if (down && !down_[button]) sink_({button, {}, time, "pad"});
      down_[button] = down;
    }
    health_.works();
  }

  void open() {
    pad_.reset();
    std::string others;
    for (int index = 0; index < SDL_NumJoysticks() && !pad_; ++index) {
      const char* found = SDL_JoystickNameForIndex(index);
      const std::string_view name = found == nullptr ? "" : found;
      if (name.contains(wanted_)) {
        pad_.reset(SDL_JoystickOpen(index));
      } else {
        others += fmt::format("; there is '{}'", name);
      }
    }
    health_.fails(fmt::format("is not plugged in{}", others));
    // A button that is held down already is no press.
    down_.assign(pad_ ? SDL_JoystickNumButtons(pad_.get()) : 0, true);
  }

  std::string wanted_;
  Health& health_;
  PressSink sink_;
  std::unique_ptr<SDL_Joystick, void (*)(SDL_Joystick*)> pad_{nullptr, SDL_JoystickClose};
  std::vector<bool> down_;
  std::jthread thread_;
};

}  // namespace

std::unique_ptr<Device> game_pad(const PadSettings& settings, Health& health, PressSink sink) {
  return std::make_unique<GamePad>(settings.name, health, std::move(sink));
}

}  // namespace yoke
