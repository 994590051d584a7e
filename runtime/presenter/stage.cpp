#include "runtime/presenter/stage.hpp"

#include <algorithm>

#include "runtime/presenter/present_events.hpp"

namespace yoke {

using Sync = FrameQueue::Sync;

Stage::Stage(const Rig& rig, Sitting sitting, Light background)
    : encoding_(rig.curves()),
      dither_(rig.dither),
      photodiode_(rig.photodiode),
      windowed_(sitting != Sitting::full_screen),
      window_(rig.monitor, windowed_),
      input_(window_.native(), wakeup_) {
  check_ = measure(rig.is_virtual ? Sync::paced : Sync::monitor, background);
  if (windowed_ && check_.has(DisplayFault::Kind::no_vsync)) {
    std::vector<DisplayFault> faults = check_.faults;
    check_ = measure(Sync::paced, background);
    check_.faults = std::move(faults);
  }
  const int rig_px =
      sitting == Sitting::pilot_without_rig ? window_.width_px() : window_.monitor().width_px;
  screen_ = {window_.width_px(), window_.height_px(), rig.width * window_.width_px() / rig_px,
             rig.distance, check_.refresh};
  frames_->set_period(period());
}

DisplayCheck Stage::measure(Sync sync, Light background) {
  const bool paced = sync == Sync::paced;
  const std::size_t settling = paced ? 2 : 10;
  const std::size_t wanted = settling + (paced ? 30 : 60);
  frames_.emplace(window_, sync, wakeup_);
  for (int tries = 1;; ++tries) {
    PresentEvents swaps(window_.native());
    DisplayEvidence evidence{.nominal = window_.monitor().nominal, .paced = paced};
    for (std::size_t pushed = 0;; wait()) {
      while (const auto done = frames_->collect()) evidence.flips.push_back(done->flip.value());
      for (; pushed < wanted && frames_->has_room(); ++pushed) push({background, {}}, {});
      if (evidence.flips.size() == wanted) break;
    }
    evidence.flips.erase(evidence.flips.begin(), evidence.flips.begin() + std::ptrdiff_t(settling));
    evidence.wayland = window_.on_wayland();
    evidence.compositor = window_.compositor_running() && !swaps.saw_page_flip();
    DisplayCheck check = check_display(evidence);
    // A desktop that is still settling can disturb one try.
    if (check.faults.empty() || check.has(DisplayFault::Kind::no_vsync) || tries == 3) return check;
  }
}

void Stage::encode_with(const ToneCurves& curves, bool dither) {
  encoding_ = Encoding(curves);
  dither_ = dither;
}

void Stage::connect(const Rig& rig) {
  display_lag_ = rig.display_lag;
  trigger_ = rig.trigger;
  devices_.emplace(rig.devices, wakeup_);
  frames_->set_markers(devices_->markers());
  if (const TrackerLog* log = devices_->gaze()) {
    eyes_.emplace(*log, *rig.devices.gaze, screen_,
                  Rect{0, 0, window_.monitor().width_px, window_.monitor().height_px});
  }
}

std::optional<std::string> Stage::device_fault() const {
  return devices_ ? devices_->fault() : std::nullopt;
}

void Stage::take_focus() {
  if (!focused()) window_.take_focus();
}

void Stage::push(const Picture& picture, const Cue& cue, bool timed, const Picture* overlay) {
  EncodedPicture& encoded = frames_->vacant();
  const auto dither = dither_ ? std::optional(cue.picture) : std::nullopt;
  encoding_.encode(picture, encoded, dither);
  if (overlay != nullptr) {
    encoding_.encode(*overlay, overlay_, dither);
    encoded.rects.append_range(overlay_.rects);
    encoded.pixels.append_range(overlay_.pixels);
  }
  if (photodiode_) {
    encoded.rects.push_back(kPhotodiodePatch);
    encoded.pixels.reserve(encoded.pixels.size() + kPhotodiodePatch.area());
    encoded.pixels.insert(encoded.pixels.end(), kPhotodiodePatch.area(),
                          timed ? 0xFFFFFFFF : 0xFF000000);
  }
  frames_->push(cue);
}

Flip Stage::show(const Picture& picture, Frames hold, bool timed) {
  push(picture, {hold}, timed);
  for (;;) {
    wait();
    if (const auto done = frames_->collect()) {
      onlooker().see(std::make_shared<Picture>(picture), {}, false);
      return done->flip.value();
    }
  }
}

void Stage::wait(Milliseconds longest) {
  frames_->publish();
  wakeup_.wait_until(now() + longest);
  if (now() - pumped_ < kPumpEvery) return;
  pumped_ = now();
  window_.pump();
}

void Stage::add_device_events(std::vector<InputEvent>& events) {
  using Kind = InputEvent::Kind;
  if (!devices_) return;
  for (const Press& press : devices_->take_presses()) {
    if (press.key.empty()) continue;
    const auto later = [&](const InputEvent& event) { return event.time > press.time; };
    events.insert(
        std::ranges::find_if(events, later),
        {.time = press.time, .clock = press.clock, .key = press.key, .from_device = true});
  }
  for (InputEvent& event : events) {
    if (!has_trigger() || !event.is_key(trigger_)) continue;
    event = {Kind::trigger, event.time, event.clock};
    onlooker().remark(event.time, "trigger", std::string(event.clock));
  }
  while (const auto loss = devices_->take_loss()) {
    events.push_back({Kind::device_lost, now()});
    onlooker().remark(now(), "device", *loss);
  }
}

std::vector<InputEvent> Stage::take_input() {
  using Kind = InputEvent::Kind;
  std::vector<InputEvent> events = input_.take();
  add_device_events(events);
  if (windowed_) std::erase_if(events, [](const InputEvent& e) { return e.kind == Kind::covered; });
  for (const InputEvent& event : events) {
    if (event.kind == Kind::covered || event.kind == Kind::uncovered) {
      covered_ = event.kind == Kind::covered;
    }
    if (event.kind == Kind::focus_gained || event.kind == Kind::focus_lost) {
      focused_ = event.kind == Kind::focus_gained;
    }
    if (event.kind == Kind::signal) stop_.emplace("a signal asked Yoke to stop");
    if (event.kind == Kind::window_gone) stop_.emplace("the window has gone");
    if (event.kind == Kind::end) stop_.emplace("ended from the console", true);
  }
  if (onlooker().spares_focus()) {
    std::erase_if(events, [](const InputEvent& e) { return e.kind == Kind::focus_lost; });
  }
  if (const auto reason = watcher_ ? watcher_(events) : std::nullopt; reason && !stop_) {
    stop_.emplace(*reason);
  }
  if (!stop_ && window_.closed()) stop_.emplace("the window was closed", true);
  if (!stop_ && window_.resized()) stop_.emplace("the window manager changed the window's size");
  return events;
}

}  // namespace yoke
