#include <algorithm>

#include "paradigms/stimulus.hpp"
#include "stimuli/drawing.hpp"
#include "stimuli/error.hpp"
#include "stimuli/figures.hpp"
#include "stimuli/noise.hpp"
#include "stimuli/sloan.hpp"
#include "stimuli/wire.hpp"

namespace yoke {
namespace {

/// Whether the box round a shape comes within `reach` of `centre`.
bool comes_near(const Element& element, Point centre, Degrees reach) {
  const auto* shape = std::get_if<Shape>(&element);
  if (shape == nullptr) return false;
  const auto spans = [&](Degrees Point::* axis) {
    const auto [low, high] = std::ranges::minmax(shape->outlines.front(), {}, axis);
    return low.*axis < centre.*axis + reach && high.*axis > centre.*axis - reach;
  };
  return spans(&Point::x) && spans(&Point::y);
}

void draw_cross(const Properties& p, Scene& scene) {
  const Degrees clear = p.angle("clear_deg");
  if (clear > Degrees{} && std::ranges::any_of(scene.elements, [&](const Element& element) {
        return comes_near(element, p.centre(), clear);
      })) {
    return;
  }
  scene.elements.emplace_back(
      cross(p.centre(), p.angle("size_deg"), p.angle("stroke_deg"), p.light()));
}

void draw_disc(const Properties& p, Scene& scene) {
  scene.elements.emplace_back(disc(p.centre(), p.angle("size_deg"), p.light()));
}

void draw_rectangle(const Properties& p, Scene& scene) {
  scene.elements.emplace_back(
      rectangle(p.centre(), p.angle("width_deg"), p.angle("height_deg"), p.light()));
}

void draw_box(const Properties& p, Scene& scene) {
  scene.elements.emplace_back(
      box(p.centre(), p.angle("size_deg"), p.angle("stroke_deg"), p.light()));
}

void draw_line_mask(const Properties& p, Scene& scene) {
  // One patch for all the lines, so that it need not grow with each.
  const Degrees width = p.angle("width_deg");
  const Degrees height = p.angle("height_deg");
  scene.elements.emplace_back(rectangle(p.centre(), width, height, scene.background));
  for (Shape& line : random_lines(hash_of("mask", p.text("pattern")), p.centre(), width, height,
                                  p.angle("stroke_deg"), p.light())) {
    scene.elements.emplace_back(std::move(line));
  }
}

void draw_letter(const Properties& p, Scene& scene) {
  scene.elements.emplace_back(
      letter_shape(p.text("letter"), p.centre(), p.angle("size_deg"), p.light()));
}

void draw_text(const Properties& p, Scene& scene) {
  constexpr std::size_t kLongestText = 20'000;
  if (p.text("text").empty()) return;
  if (p.text("text").size() > kLongestText) {
    throw BadInput("the text has over {} bytes", kLongestText);
  }
  scene.elements.emplace_back(Text{p.text("text"), p.centre(), p.angle("size_deg"),
                                   p.angle("wrap_deg"), p.light(), p.text("font"), p.flag("told")});
}

void draw_noise(const Properties& p, Scene& scene) {
  const double checks = p.angle("size_deg") / p.angle("grain_deg");
  if (checks < 2 || checks > kMostNoiseChecks) {
    throw BadInput("size_deg must be from 2 to {} times grain_deg", kMostNoiseChecks);
  }
  scene.elements.emplace_back(Noise{p.centre(), p.angle("size_deg"), p.angle("grain_deg"),
                                    p.number("exponent"), p.number("contrast"),
                                    hash_of("noise", p.text("pattern"))});
}

void draw_gabor(const Properties& p, Scene& scene) {
  const double frequency = p.number("frequency_cpd");
  if ((frequency > 0) == (p.number("period_deg") > 0)) {
    throw BadInput("give one of period_deg and frequency_cpd, above 0");
  }
  const Degrees period = frequency > 0 ? Degrees{1 / frequency} : p.angle("period_deg");
  scene.elements.emplace_back(Gabor{p.centre(), p.angle("size_deg"), p.angle("sigma_deg"), period,
                                    p.angle("orientation_deg"), p.angle("phase_deg"),
                                    Hertz{p.number("drift_hz")}, p.number("contrast")});
}

void draw_wire(const Properties& p, Scene& scene) {
  scene.elements.emplace_back(
      Wire{p.centre(), random_wire({hash_of("wire", p.text("object"))}, p.angle("size_deg")),
           p.angle("stroke_deg"), p.angle("angle_deg"), p.angle("turn_deg_per_s"), p.light()});
}

Property zero_unless_given(std::string name) { return {std::move(name), KeyType::number, 0.0}; }

}  // namespace

Shape letter_shape(std::string_view letter, Point centre, Degrees size, Light light) {
  if (letter.size() != 1 || !kSloanLetters.contains(letter)) {
    throw BadInput("'{}' is not one of the letters {}", letter, kSloanLetters);
  }
  return sloan_letter(letter[0], centre, size, light);
}

std::vector<StimulusKind> basic_stimuli() {
  const Property size = size_property("size_deg");
  const Property luminance = luminance_property();
  return {
      {"cross",
       {size_property("size_deg", 0.6), size_property("stroke_deg", 0.12),
        zero_unless_given("clear_deg"), luminance},
       draw_cross},
      {"disc", {size, luminance}, draw_disc},
      {"rectangle",
       {size_property("width_deg"), size_property("height_deg"), luminance},
       draw_rectangle},
      {"box", {size, size_property("stroke_deg", 0.08), luminance}, draw_box},
      {"line-mask",
       {size_property("width_deg"),
        size_property("height_deg"),
        size_property("stroke_deg", 0.08),
        {"pattern", KeyType::text, 1.0},
        luminance},
       draw_line_mask},
      {"letter", {{"letter", KeyType::text}, size, luminance}, draw_letter},
      {"text",
       {{"text", KeyType::text},
        {"size_deg", KeyType::number, 1.0, {1e-9, 90}},
        {"wrap_deg", KeyType::number, 20.0, {1e-9, 180}},
        {"told", KeyType::flag, false},
        {"font", KeyType::text, std::string("Sans")},
        luminance},
       draw_text},
      {"noise",
       {size,
        size_property("grain_deg", 0.1),
        {"exponent", KeyType::number, 0.0, {0, 3}},
        {"contrast", KeyType::number, 0.3, {0, 10}},
        {"pattern", KeyType::text, 1.0}},
       draw_noise},
      {"gabor",
       {size,
        size_property("sigma_deg"),
        {"period_deg", KeyType::number, 0.0, {0, 1e4}},
        {"frequency_cpd", KeyType::number, 0.0, {0, 1e4}},
        zero_unless_given("orientation_deg"),
        zero_unless_given("phase_deg"),
        zero_unless_given("drift_hz"),
        {"contrast", KeyType::number, 1.0, {0, 1}}},
       draw_gabor},
      {"wire",
       {{"object", KeyType::text},
        size,
        size_property("stroke_deg", 0.15),
        zero_unless_given("angle_deg"),
        zero_unless_given("turn_deg_per_s"),
        luminance},
       draw_wire},
  };
}

}  // namespace yoke
