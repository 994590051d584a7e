#include "runtime/presenter/calibration_screens.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "paradigms/observer.hpp"
#include "stimuli/canvas.hpp"
#include "stimuli/text.hpp"

namespace yoke {
namespace {

constexpr float kTop = kTopLevel;

/// Near the middle of the range, so that the screen bears about the load that it will in a run.
constexpr int kSurroundLevel = 186;

/// A square in the middle of the screen.
Picture card(const Screen& screen, Light surround,
             const std::function<Light(int x, int y)>& light_at) {
  const int side = screen.height_px / 12 * 4;
  Patch patch{{(screen.width_px - side) / 2, (screen.height_px - side) / 2, side, side}};
  for (int channel = 0; channel < 3; ++channel) {
    for (int y = 0; y < side; ++y) {
      for (int x = 0; x < side; ++x) patch.light.push_back(light_at(x, y).channel(channel));
    }
  }
  return {surround, {std::move(patch)}};
}

/// Shows a card with words above and below it until a key is pressed.
std::vector<InputEvent> keys_at(Stage& stage, const Picture& shown, const std::string& above,
                                const std::string& below) {
  const Screen& screen = stage.screen();
  Canvas canvas(shown.background);
  canvas.paste(shown, 0, 0);
  const Degrees pixel{1 / screen.pixels_per_degree()};
  for (const auto& [words, height] : {std::pair{above, 0.17}, {below, 0.8}}) {
    const Point centre =
        screen.to_degrees({Pixels{screen.width_px / 2.0}, Pixels{screen.height_px * height}});
    canvas.paint(text_coverage({words, centre, pixel * screen.height_px * 0.026,
                                pixel * screen.width_px * 0.85},
                               screen),
                 {});
  }
  stage.show(std::move(canvas).finish());
  for (;; stage.wait()) {
    std::vector<InputEvent> events = stage.take_input();
    if (stage.stop()) throw RunStopped(*stage.stop());
    if (std::ranges::any_of(events, &InputEvent::asks_pause)) throw RunStopped("Esc", true);
    if (!events.empty()) return events;
  }
}

/// Takes numbers from the keyboard, and loses no key that was pressed ahead.
class Typist {
 public:
  explicit Typist(Stage& stage) : stage_(&stage) {}

  /// Empty to go back.
  std::optional<double> reading(Light surround, Light light, const std::string& heading) {
    const Picture shown = card(stage_->screen(), surround, [&](int, int) { return light; });
    for (std::string typed;; keys_.erase(keys_.begin())) {
      if (keys_.empty()) {
        keys_ = keys_at(*stage_, shown,
                        heading + "\nAim the photometer at the square, and type its reading.",
                        typed + "_ cd/m²\n\nReturn takes it. Backspace goes back. Esc quits.");
      }
      const InputEvent& key = keys_.front();
      const bool back = key.is_key("backspace");
      if ((back && typed.empty()) || (key.is_key("return") && !typed.empty())) {
        keys_.erase(keys_.begin());
        return back ? std::nullopt : std::optional(std::stod(typed));
      }
      if (back) typed.pop_back();
      type(key, typed);
    }
  }

 private:
  static void type(const InputEvent& key, std::string& typed) {
    constexpr std::size_t kLongest = 9;
    if (typed.size() >= kLongest) return;
    for (char digit = '0'; digit <= '9'; ++digit) {
      if (key.is_key({&digit, 1})) typed += digit;
    }
    if ((key.is_key(".") || key.is_key(",")) && !typed.contains('.')) {
      typed += typed.empty() ? "0." : ".";
    }
  }

  Stage* stage_;
  std::vector<InputEvent> keys_;
};

}  // namespace

void take_readings(Stage& stage, Photometry& readings) {
  std::vector<std::pair<std::size_t, int>> steps;
  for (std::size_t ramp = 0; ramp < kRampNames.size(); ++ramp) {
    for (int level = ramp == 0 ? 0 : 64; level <= 256; level += ramp == 0 ? 16 : 64) {
      steps.emplace_back(ramp, std::min(level, 255));
    }
  }
  stage.encode_with(gamma_curves(1), false);
  Typist typist(stage);
  std::string complaint;
  for (std::size_t step = 0; step < steps.size();) {
    const auto [index, level] = steps[step];
    const auto drive = [&, ramp = index,
                        share = static_cast<float>(level) / kTop](std::size_t primary) {
      return ramp == 0 || ramp == primary ? share : 0;
    };
    Ramp& ramp = ramp_at(readings, index);
    ramp.erase(level);
    const auto reading =
        typist.reading(Light::grey(kSurroundLevel / kTop), {drive(1), drive(2), drive(3)},
                       fmt::format("{}Reading {} of {}: {} {}", std::exchange(complaint, {}),
                                   step + 1, steps.size(), kRampNames[index], level));
    if (!reading) {
      step -= step > 0 ? 1 : 0;
    } else if (!ramp.empty() && falls(ramp.rbegin()->second, *reading)) {
      complaint = fmt::format("{:g} is under the last reading, {:g}. Try again, or go back.\n",
                              *reading, ramp.rbegin()->second);
    } else {
      ramp[level] = *reading;
      ++step;
    }
  }
}

ReadingError verify_curves(Stage& stage, const ToneCurves& curves, double white_cd_m2) {
  constexpr std::array kLights{0.05F, 0.1F, 0.2F, 0.35F, 0.5F, 0.65F, 0.8F, 0.95F};
  const Light surround{curves[0][kSurroundLevel], curves[1][kSurroundLevel],
                       curves[2][kSurroundLevel]};
  stage.encode_with(curves, true);
  Typist typist(stage);
  std::vector<ReadingError> found;
  while (found.size() < kLights.size()) {
    const float light = std::max(kLights[found.size()], curves[1].front());
    const auto reading =
        typist.reading(surround, Light::grey(light),
                       fmt::format("Check {} of {}", found.size() + 1, kLights.size()));
    if (reading) {
      found.push_back({light, *reading / (light * white_cd_m2) - 1});
    } else if (!found.empty()) {
      found.pop_back();
    }
  }
  return std::ranges::max(found, {},
                          [](const ReadingError& check) { return std::abs(check.error); });
}

std::vector<double> match_by_eye(Stage& stage) {
  stage.encode_with(gamma_curves(1), false);
  const int side = stage.screen().height_px / 12 * 4;
  std::vector<double> gammas;
  // Stripes lie along rows, since a screen's electronics blur light from left to right.
  for (const int white_rows : {2, 1, 3}) {
    int level = 128;
    for (bool taken = false; !taken;) {
      const auto light_at = [&](int x, int y) {
        const bool inner = std::abs(2 * x - side) < side / 2 && std::abs(2 * y - side) < side / 2;
        const bool lit = white_rows == 2 ? y % 2 == 0 : y % 4 < white_rows;
        return Light::grey(inner ? static_cast<float>(level) / kTop : lit ? 1.0F : 0.0F);
      };
      for (const InputEvent& key : keys_at(
               stage, card(stage.screen(), Light::grey(kSurroundLevel / kTop), light_at),
               fmt::format("Match {} of 3\nStand back until the stripes blur, and make the middle "
                           "as bright as they are.",
                           gammas.size() + 1),
               "Up and Down: small steps. Right and Left: large ones.\n\nReturn takes it. Esc "
               "quits.")) {
        for (const auto& [name, step] :
             {std::pair{"up", 1}, {"down", -1}, {"right", 8}, {"left", -8}}) {
          if (key.is_key(name) && !taken) level = std::clamp(level + step, 1, 254);
        }
        taken = taken || key.is_key("return");
      }
    }
    gammas.push_back(std::log(white_rows / 4.0) / std::log(level / 255.0));
  }
  return gammas;
}

}  // namespace yoke
