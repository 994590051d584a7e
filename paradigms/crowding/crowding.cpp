// Experiment:  crowding
// Stimulus:    flanked-letter
// Works out:   size_deg from the spacing, and flankers by chance
// Staircases:  never bring letters into contact, and stop the inner flanker short of fixation
// The geometry follows Kurzawski et al., "Human V4 size predicts crowding distance".
#include "paradigms/crowding/crowding.hpp"

#include <algorithm>
#include <boost/algorithm/string/case_conv.hpp>

#include "paradigms/experiment.hpp"
#include "stimuli/error.hpp"
#include "stimuli/sloan.hpp"

extern "C" const char yoke_crowding_toml[];

namespace yoke {
namespace {

constexpr double kSpacingOverSize = 1.4;

/// Letters stay apart by this fraction of their size.
constexpr double kLeastGap = 0.05;

/// Spacing is symmetric in log(eccentricity + this).
constexpr Degrees kFovealOffset{0.15};

bool flanked(const Properties& p) { return p.text("axis") != "none"; }

/// One degree from the target towards its second flanker. At the fovea, radial is horizontal.
Point flanker_direction(const Properties& p) {
  const Degrees eccentricity = length(p.centre());
  const Point out =
      eccentricity > Degrees{} ? p.centre() * (1 / eccentricity.value) : Point{Degrees{1}, {}};
  return p.text("axis") == "tangential" ? Point{-out.y, out.x} : out;
}

/// Letters are upright squares, so on a diagonal their corners meet sooner than their sides.
Degrees largest_size(const Properties& p) {
  const Point direction = flanker_direction(p);
  return p.angle("spacing_deg") *
         std::max(std::abs(direction.x.value), std::abs(direction.y.value)) / (1 + kLeastGap);
}

Degrees outer_spacing(const Properties& p) {
  const Degrees inner = p.angle("spacing_deg");
  if (p.text("symmetry") != "log" || p.text("axis") != "radial" || p.centre() == Point{}) {
    return inner;
  }
  constexpr Degrees kOutOfSight{1000};
  const Degrees shifted = length(p.centre()) + kFovealOffset;
  return inner < shifted ? std::min(kOutOfSight, inner * (shifted / (shifted - inner)))
                         : kOutOfSight;
}

void draw_flanked_letter(const Properties& p, Scene& scene) {
  const auto add = [&](std::string_view letter, Point offset) {
    scene.elements.emplace_back(
        letter_shape(letter, p.centre() + offset, p.angle("size_deg"), p.light()));
  };
  add(p.text("target"), {});
  if (!flanked(p)) return;
  const std::string flankers = p.text("flankers");
  if (flankers.size() != 2) {
    throw BadInput("flankers is '{}'; give two of the letters {}, such as HK", flankers,
                   kSloanLetters);
  }
  add(flankers.substr(0, 1), flanker_direction(p) * -p.number("spacing_deg"));
  add(flankers.substr(1, 1), flanker_direction(p) * outer_spacing(p).value);
}

/// Two different letters, neither of them the target.
std::string draw_flankers(const std::string& target, const Key& targets, Random& random) {
  std::vector<std::string> letters;
  for (const Value& choice : targets.choices) letters.push_back(to_text(choice));
  if (letters.size() < 3) {
    letters.clear();
    for (const char letter : kSloanLetters) letters.emplace_back(1, letter);
  }
  std::erase(letters, target);
  random.shuffle(letters);
  return letters[0] + letters[1];
}

bool derive_letters(Condition& condition, const Experiment& experiment, Random& random) {
  const Properties p{condition};
  const Degrees usual = p.angle("spacing_deg") / kSpacingOverSize;
  condition.try_emplace("size_deg", (flanked(p) ? std::min(usual, largest_size(p)) : usual).value);

  auto& flankers =
      std::get<std::string>(condition.try_emplace("flankers", std::string()).first->second);
  std::erase_if(flankers, [&](char c) { return !flanked(p) || c == ' ' || c == ','; });
  boost::to_upper(flankers, std::locale::classic());
  if (!flanked(p) || !flankers.empty()) return false;
  flankers = draw_flankers(p.text("target"), find_named(experiment.keys, "key", "target"), random);
  return true;
}

bool admits(const Condition& condition) {
  const Properties p{condition};
  if (!flanked(p)) return true;
  // Near the fovea there is no room to keep the inner flanker off fixation, so a little is allowed.
  const Degrees size = p.angle("size_deg");
  const Degrees widest = std::max({length(p.centre()) * 0.7, Degrees{1.5}, size * 1.2});
  return size <= largest_size(p) &&
         (p.text("axis") != "radial" || p.angle("spacing_deg") <= widest);
}

}  // namespace

Paradigm crowding_paradigm() {
  constexpr auto number = KeyType::number;
  constexpr auto text = KeyType::text;
  return {
      .name = "crowding",
      .experiments = {{"crowding", yoke_crowding_toml}},
      .stimuli = {{"flanked-letter",
                   {{"target", text},
                    {"flankers", text},
                    {"axis", text},
                    {"symmetry", text, std::string("even")},
                    {"spacing_deg", number, {}, {0, 1e4}},
                    size_property("size_deg"),
                    luminance_property()},
                   draw_flanked_letter}},
      .required = {{"x_deg", number},
                   {"y_deg", number},
                   {"spacing_deg", number},
                   {"size_deg", number},
                   {"axis", text},
                   {"target", text},
                   {"flankers", text}},
      .derived = {{"size_deg", number}, {"flankers", text}},
      .derive = derive_letters,
      .admits = admits,
  };
}

}  // namespace yoke
