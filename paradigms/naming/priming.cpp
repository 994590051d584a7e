// Experiment:  priming
// Cells:       attention, view and lag of a probe. The view is the prime's, but for `translated`,
//              so that every probe of an object shows the same drawing.
// Arranges:    each probe after its prime, with long-lag probes in a last block
// Works out:   the two objects of a prime, the view of each, and the cued side
// The trial is that of Stankiewicz, Hummel & Cooper (1998), as Hummel (2001) describes it.
#include "paradigms/naming/priming.hpp"

#include <algorithm>
#include <deque>

#include "paradigms/naming/naming.hpp"
#include "paradigms/naming/rotation.hpp"

extern "C" const char yoke_priming_toml[];

namespace yoke {
namespace {

std::string text(const Condition& condition, const char* key) { return to_text(condition.at(key)); }

std::string view_as_prime(const Condition& probe) {
  return text(probe, "view") == "translated" ? "identical" : text(probe, "view");
}

std::string view_as_probe(const Condition& probe) {
  return text(probe, "view") == "translated" ? "translated" : "identical";
}

bool derive_priming(Condition& condition, const Experiment& experiment, Random& random) {
  const bool prime = text(condition, "role") == "prime";
  const auto view_if = [&](const char* attention) {
    return text(condition, "attention") == attention ? view_as_prime(condition) : "identical";
  };
  const auto draw = [&](const char* key, const char* view, const char* rival) {
    if (condition.contains(key)) return;
    condition[key] = draw_object(experiment.drawings, text(condition, view), random,
                                 condition.contains(rival) ? text(condition, rival) : "");
  };
  if (!prime) condition.insert({{"other", std::string()}, {"x_deg", 0.0}});
  const bool by_chance =
      !condition.contains("object") || !condition.contains("other") || !condition.contains("x_deg");
  condition.try_emplace("object_view", prime ? view_if("attended") : view_as_probe(condition));
  condition.try_emplace("other_view", prime ? view_if("ignored") : "");
  draw("object", "object_view", "other");
  draw("other", "other_view", "object");
  const double offset = std::get<double>(condition.at("eccentricity_deg"));
  condition.try_emplace("x_deg", random.below(2) == 0 ? -offset : offset);
  condition.try_emplace("other_x_deg", 0 - std::get<double>(condition.at("x_deg")));
  const double size = std::get<double>(condition.at("size_deg"));
  condition.try_emplace("cue_deg", 1.25 * size);
  condition.try_emplace("mask_width_deg", 2 * std::abs(offset) + 1.5 * size);
  condition.try_emplace("mask_height_deg", 9 + size);
  return by_chance;
}

/// One prime display, and the probes that it serves.
struct Display {
  const Condition* attended = nullptr;
  const Condition* ignored = nullptr;
  const Condition* next = nullptr;  ///< The short-lag probe, if there is one.
};

/// As in the paper, a place that a short-lag pair leaves free primes a long-lag probe.
std::vector<Display> share_displays(const std::vector<Condition>& probes) {
  std::vector<Display> displays;
  const auto place = [](Display& display, const Condition& probe) -> const Condition*& {
    return text(probe, "attention") == "attended" ? display.attended : display.ignored;
  };
  for (const Condition& probe : probes) {
    if (text(probe, "lag") != "short") continue;
    Display& display = displays.emplace_back(Display{.next = &probe});
    if (text(probe, "attention") != "unprimed") place(display, probe) = &probe;
  }
  for (const Condition& probe : probes) {
    if (text(probe, "lag") == "short" || text(probe, "attention") == "unprimed") continue;
    const auto free =
        std::ranges::find_if(displays, [&](Display& one) { return place(one, probe) == nullptr; });
    place(free == displays.end() ? displays.emplace_back() : *free, probe) = &probe;
  }
  return displays;
}

Condition prime_of(const Display& display, ObjectPool& fillers) {
  // A prime carries the condition of the probe that comes first.
  Condition prime = *(display.next != nullptr       ? display.next
                      : display.attended != nullptr ? display.attended
                                                    : display.ignored);
  const auto fill = [&](const char* name, const char* view, const Condition* probe) {
    prime[name] = probe != nullptr ? text(*probe, "object") : fillers.take({});
    prime[view] = probe != nullptr ? view_as_prime(*probe) : "identical";
  };
  fill("object", "object_view", display.attended);
  fill("other", "other_view", display.ignored);
  prime["role"] = std::string("prime");
  return prime;
}

/// Cues each cell left and right in turn, so that neither side is favoured.
void balance_sides(Arrangement& trials, const Keys& keys, Random& random) {
  std::map<std::string, double> last_side;
  for (Planned& trial : trials) {
    Condition& cell = trial.cell;
    if (text(cell, "role") != "prime" || value_of(cell, "x_deg", keys)) continue;
    double& side = last_side[text(cell, "attention") + text(cell, "view") + text(cell, "lag")];
    side = side != 0 ? -side : random.below(2) == 0 ? -1 : 1;
    cell["x_deg"] = side * std::get<double>(*value_of(cell, "eccentricity_deg", keys));
  }
}

Arrangement lay_out(std::vector<Condition> probes, ObjectPool& fillers, const Keys& keys,
                    Random& random) {
  constexpr auto never = Planned::Again::never;
  random.shuffle(probes);
  std::vector<Display> displays = share_displays(probes);
  random.shuffle(displays);
  Arrangement trials;
  std::map<const Condition*, int> primed_at;
  const auto add_probe = [&](const Condition& probe, bool joined, std::optional<int> prime) {
    Planned& trial = trials.emplace_back(Planned{probe, never, joined, prime});
    for (const char* of_prime : {"x_deg", "other", "other_x_deg"}) trial.cell.erase(of_prime);
  };
  for (const Display& display : displays) {
    const int at = static_cast<int>(trials.size());
    primed_at[display.attended] = primed_at[display.ignored] = at;
    trials.push_back({prime_of(display, fillers), never});
    if (display.next != nullptr) add_probe(*display.next, true, at);
  }
  balance_sides(trials, keys, random);
  const std::size_t first_long = trials.size();
  std::vector<const Condition*> late;
  for (const Condition& probe : probes) {
    if (text(probe, "lag") != "short") late.push_back(&probe);
  }
  random.shuffle(late);
  for (const Condition* probe : late) {
    add_probe(*probe, false, primed_at.contains(probe) ? primed_at[probe] : std::optional<int>());
  }
  if (first_long > 0 && !late.empty()) {
    trials[first_long].notice = "In this last part there is one drawing at a time. Name each one.";
  }
  return trials;
}

Arrangement arrange(const Experiment& experiment, Phase phase, int group, Random& random) {
  ObjectPool pool(experiment.drawings);
  std::vector<Condition> probes = rotate_objects(experiment, Phase::test, group, pool);
  // Every subject practises on the same objects, which the test then never uses.
  Random fixed({});
  Arrangement practice = lay_out(rotate_objects(experiment, Phase::practice, 0, pool), pool,
                                 experiment.keys, phase == Phase::practice ? random : fixed);
  if (phase == Phase::practice) return practice;
  pool.shuffle(random);
  return lay_out(std::move(probes), pool, experiment.keys, random);
}

/// A log may not name a prime's ignored object. An ignored probe's object was then beside the prime
/// before it or, at a long lag, beside one of the primes that have a place free.
std::vector<std::vector<Condition>> as_seen(const std::vector<Condition>& logged) {
  std::vector<std::vector<Condition>> trials;
  trials.reserve(logged.size());
  for (const Condition& trial : logged) trials.push_back({trial});
  std::deque<Condition*> primes;
  for (std::vector<Condition>& seen : trials) {
    Condition& trial = seen.back();
    if (text(trial, "role") == "prime") primes.push_back(&trial);
    if (text(trial, "role") == "prime" || text(trial, "attention") != "ignored") continue;
    const auto shows_it = [&](const Condition* one) {
      return one->at("other") == trial.at("object");
    };
    const bool at_once = text(trial, "lag") == "short";
    auto prime =
        at_once ? primes.end() - (primes.empty() ? 0 : 1) : std::ranges::find_if(primes, shows_it);
    if (prime == primes.end()) prime = primes.begin();
    if (prime == primes.end()) continue;
    if (!shows_it(*prime)) {
      (**prime)["other"] = trial.at("object");
      (**prime)["other_view"] = view_as_prime(trial);
    }
    primes.erase(prime);
  }
  return trials;
}

}  // namespace

Paradigm priming_paradigm() {
  constexpr auto number = KeyType::number;
  const Keys derived{{.name = "object", .names = Key::Names::drawing},
                     {"other"},
                     {"object_view"},
                     {"other_view"},
                     {"x_deg", number},
                     {"other_x_deg", number},
                     {"cue_deg", number},
                     {"mask_width_deg", number},
                     {"mask_height_deg", number}};
  Keys required{{"role"},
                {"attention"},
                {"view"},
                {"lag"},
                {"eccentricity_deg", number},
                {"size_deg", number}};
  required.append_range(derived);
  return {
      .name = "priming",
      .experiments = {{"priming", yoke_priming_toml}},
      .required = required,
      .derived = derived,
      .derive = derive_priming,
      .arrange = arrange,
      .groups =
          [](const Experiment& e) { return static_cast<int>(probe_cells(e, Phase::test).size()); },
      .as_seen = as_seen};
}

}  // namespace yoke
