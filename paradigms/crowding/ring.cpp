// Experiment:  crowding-ring
// Stimulus:    ringed-c
// Works out:   the directions of the C's gap and of the ring's, by chance; no ring unless
//              gap_deg is given
// The geometry follows Smithers, Shao, Altham & Bex (2023), eLife 12:e85143.
#include "paradigms/crowding/displays.hpp"
#include "stimuli/strokes.hpp"

extern "C" const char yoke_crowding_ring_toml[];

namespace yoke {
namespace {

void draw_ringed_c(const Properties& p, Scene& scene) {
  const Degrees size = p.angle("size_deg");
  const Degrees stroke = size / 4;
  const auto add = [&](Degrees across, int gaps, Degrees angle) {
    for (Shape& arc : broken_ring(p.centre(), across, stroke, gaps, angle, p.light())) {
      scene.elements.emplace_back(std::move(arc));
    }
  };
  add(size, 1, p.angle("orientation_deg"));
  if (p.number("gap_deg") == 0) return;
  add(size + (p.angle("gap_deg") + stroke) * 2, 4, p.angle("ring_deg"));
}

bool derive_ring(Condition& condition, const Experiment& /*experiment*/, Random& random) {
  const auto orientation = static_cast<double>(random.below(360));
  const auto ring = static_cast<double>(random.below(90));
  condition.try_emplace("gap_deg", 0.0);
  const bool drawn = condition.try_emplace("orientation_deg", orientation).second;
  return condition.try_emplace("ring_deg", ring).second || drawn;
}

}  // namespace

Paradigm ring_paradigm() {
  constexpr auto number = KeyType::number;
  const Keys keys{{"gap_deg", number}, {"orientation_deg", number}, {"ring_deg", number}};
  return {.name = "crowding-ring",
          .experiments = {{"crowding-ring", yoke_crowding_ring_toml}},
          .stimuli = {{"ringed-c",
                       {{"orientation_deg", number},
                        {"gap_deg", number, 0.0, {0, 1e4}},
                        {"ring_deg", number, 0.0},
                        size_property("size_deg"),
                        luminance_property()},
                       draw_ringed_c}},
          .required = keys,
          .derived = keys,
          .derive = derive_ring};
}

}  // namespace yoke
