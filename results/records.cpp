#include "results/records.hpp"

#include <algorithm>
#include <array>
#include <boost/algorithm/string/split.hpp>

#include "stimuli/error.hpp"
#include "stimuli/unicode.hpp"

namespace yoke {
namespace {

using Names = std::array<std::string_view, 3>;
constexpr Names kKinds{"human", "model", "pilot"};
constexpr Names kVerdicts{"right", "wrong", "voice_key_error"};
constexpr Names kOrigins{"presented", "simulated", "imported"};

std::ptrdiff_t index_in(const Names& names, std::string_view what, std::string_view text) {
  const auto* found = std::ranges::find(names, text);
  if (found == names.end()) {
    throw BadInput("{}", unknown_name(what, text, {names.begin(), names.end()}));
  }
  return found - names.begin();
}

}  // namespace

std::string_view to_text(Kind kind) { return kKinds.at(std::to_underlying(kind)); }
std::string_view to_text(Origin origin) { return kOrigins.at(static_cast<int>(origin)); }
std::string_view to_text(Phase phase) { return phase == Phase::test ? "test" : "practice"; }

std::string_view to_text(Verdict verdict) { return kVerdicts.at(static_cast<int>(verdict)); }

Verdict verdict_from_text(std::string_view text) {
  return static_cast<Verdict>(index_in(kVerdicts, "verdict", text));
}

Kind kind_from_text(std::string_view text) {
  return static_cast<Kind>(index_in(kKinds, "kind", text));
}

Origin origin_from_text(std::string_view text) {
  return static_cast<Origin>(index_in(kOrigins, "origin", text));
}

std::string_view program_version() { return YOKE_VERSION; }

std::string observer_id(std::string_view id, std::string_view where) {
  constexpr std::size_t kLongest = 100;
  if (id.empty() || first_invalid_byte(id) || id.size() > kLongest || id.starts_with(' ') ||
      id.ends_with(' ') ||
      std::ranges::any_of(id, [](unsigned char c) { return c < ' ' || c == 0x7F; })) {
    throw BadInput("{}: an id is 1 to {} printable characters, with no space at either end", where,
                   kLongest);
  }
  if (id == "all" || id == "humans") {
    throw BadInput("{}: '{}' stands for every subject; choose another id", where, id);
  }
  return composed(id);
}

Run run_of(const Experiment& experiment, std::int64_t seed) {
  return {.experiment = experiment.name,
          .seed = seed,
          .fingerprint = experiment.fingerprint.hex(),
          .definition = std::make_shared<const std::string>(experiment.resolved),
          .version = std::string(program_version()),
          .screen = experiment.screen};
}

bool Attempt::flagged(std::string_view flag) const { return std::ranges::contains(flags, flag); }

bool Attempt::interrupted() const {
  return flagged("paused") || flagged("focus_lost") || flagged("covered") || flagged("device_lost");
}

std::string_view sample_bytes(const Utterance& utterance) {
  return {reinterpret_cast<const char*>(utterance.samples.data()),
          utterance.samples.size() * sizeof(std::int16_t)};
}

std::vector<std::int16_t> samples_from_bytes(std::string_view bytes) {
  std::vector<std::int16_t> samples(bytes.size() / sizeof(std::int16_t));
  bytes.copy(reinterpret_cast<char*>(samples.data()), samples.size() * sizeof(std::int16_t));
  return samples;
}

std::vector<std::string> split_flags(std::string_view text) {
  std::vector<std::string> flags;
  if (!text.empty()) boost::split(flags, text, [](char c) { return c == ','; });
  return flags;
}

std::string trial_id(const std::string& run_id, int index) {
  return fmt::format("{}-{}", run_id, index);
}

Attempt attempt_at(const Experiment& experiment, const Trial& trial, const std::string& run_id,
                   Seconds clock) {
  std::string condition = to_json(trial.condition);
  return {.run_id = run_id,
          .trial_id = trial_id(run_id, trial.index),
          .item_id = item_id(experiment, condition),
          .index = trial.index,
          .block = trial.block,
          .phase = trial.phase,
          .condition = std::move(condition),
          .expected = trial.expected,
          .clock = clock,
          .feedback = trial.feedback,
          .follows = trial.follows};
}

}  // namespace yoke
