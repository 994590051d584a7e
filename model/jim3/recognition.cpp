#include "model/jim3/recognition.hpp"

namespace yoke::jim3 {
namespace {

/// The paper's stopping rule.
constexpr float kLeastActivation = 0.5F;
constexpr float kLeastLead = 0.2F;

/// Time for every geon to fire, so that priming does not hang on how soon the name came.
constexpr int kLeastIterations = 40;
constexpr int kMostIterations = 600;

constexpr float kGrowth6 = 0.02F;
constexpr float kPartMapShare = 0.55F;  // Of layer 7's input; the rest is from 6i.
constexpr float kHolisticRoute = 0.4F;  // Its weight in layer 8, where layer 7's is 1.

constexpr float kGrowth8 = 0.03F;
constexpr float kSelfExcitation = 1;
constexpr float kRivalry = 6;

/// A unit of layer 6 holds the strongest input that it has had, so that a burst outlasts itself.
void hold(std::vector<float>& held, const std::vector<float>& inputs, float strength) {
  for (std::size_t i = 0; i < held.size(); ++i) held[i] = std::max(held[i], strength * inputs[i]);
}

void update_layer6(std::vector<float>& units, const std::vector<float>& inputs,
                   const std::vector<float>& gains) {
  for (std::size_t i = 0; i < units.size(); ++i) {
    units[i] += kGrowth6 * gains[i] * (inputs[i] - units[i]);
  }
}

/// Layer 7 adds up parts that fired at different times.
float description_unit(const Description& description, const Layer6& layer6) {
  float sum = 0;
  for (const Description::Part& part : description.parts) {
    sum += part.weight *
           std::lerp(layer6.geons[part.geon_unit], layer6.maps[part.map_unit], kPartMapShare);
  }
  return sum;
}

std::vector<float> identity_inputs(const Memory& memory, const Layer6& layer6) {
  std::vector<float> inputs(memory.identities);
  for (const Description& description : memory.descriptions) {
    float& input = inputs[description.identity];
    input = std::max(input, description_unit(description, layer6) +
                                kHolisticRoute * layer6.maps[description.whole_unit]);
  }
  return inputs;
}

struct Race {
  std::size_t leader = 0;
  float first = 0;
  float second = 0;
};

Race race_of(const std::vector<float>& units) {
  Race race;
  for (std::size_t i = 0; i < units.size(); ++i) {
    race.second = std::max(race.second, std::min(race.first, units[i]));
    if (units[i] > race.first) race = {i, units[i], race.second};
  }
  return race;
}

/// Each unit excites itself and is inhibited by its strongest rival.
void update_layer8(std::vector<float>& units, const std::vector<float>& inputs) {
  const Race race = race_of(units);
  for (std::size_t i = 0; i < units.size(); ++i) {
    const float rival = i == race.leader ? race.second : race.first;
    float& unit = units[i];
    unit +=
        kGrowth8 * ((inputs[i] + kSelfExcitation * unit) * (1 - unit) - kRivalry * rival * unit);
    unit = std::clamp(unit, 0.0F, 1.0F);
  }
}

}  // namespace

Recognition recognise(const Parse& parse, const Memory& memory, const Viewing& viewing) {
  Layer6 layer6{std::vector<float>(memory.geons.size()), std::vector<float>(memory.maps.size())};
  std::vector<float> layer8(memory.identities);
  Recognition result{.driven = layer6};
  Oscillators oscillators(parse.geons.size(), viewing.attention, viewing.seed.with("oscillators"));
  Random random(viewing.seed.with("identities"));

  // The same geons firing again would tell layer 6 nothing new.
  std::vector<Firing> heard{Firing{}};
  const auto waiting = [&] { return viewing.to_name && !result.sure; };
  for (int iteration = 1; iteration <= (waiting() ? kMostIterations : kLeastIterations);
       ++iteration) {
    const Firing firing = oscillators.step();
    if (!std::ranges::contains(heard, firing)) {
      heard.push_back(firing);
      hold(result.driven.geons, memory.geons.inputs(independent_units(parse, firing)), 1);
      hold(result.driven.maps, memory.maps.inputs(surface_map(parse, firing)), viewing.holistic);
    }
    if (result.sure) continue;

    update_layer6(layer6.geons, result.driven.geons, viewing.gains.geons);
    update_layer6(layer6.maps, result.driven.maps, viewing.gains.maps);
    std::vector<float> evidence = identity_inputs(memory, layer6);
    for (float& unit : evidence) unit += viewing.noise * static_cast<float>(random.normal());
    update_layer8(layer8, evidence);

    const Race race = race_of(layer8);
    result.identity = race.leader;
    result.iterations = iteration;
    result.sure = race.first >= kLeastActivation && race.first - race.second >= kLeastLead;
    if (viewing.record) {
      result.firing.push_back(firing);
      result.identities.push_back(layer8);
    }
  }
  return result;
}

}  // namespace yoke::jim3
