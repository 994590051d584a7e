#include "results/import.hpp"

#include <algorithm>

#include "results/store/bulk_writer.hpp"
#include "stimuli/error.hpp"

namespace yoke {
namespace {

/// The real screen is unknown. This one has the nominal pixels, and room for any stimulus.
Screen roomy(Screen screen) {
  constexpr int kSide = 16384;
  screen.width = screen.width * kSide / screen.width_px;
  screen.width_px = screen.height_px = kSide;
  return screen;
}

bool same_answer(const Attempt& a, const Attempt& b) {
  return a.response == b.response && a.correct == b.correct;
}

bool same_trial(const Attempt& a, const Attempt& b) {
  return same_answer(a, b) && a.condition == b.condition && a.valid == b.valid && a.rt == b.rt;
}

[[noreturn]] void refuse_repeat(const std::string& file_name, const Run& stored,
                                const Store& store) {
  throw BadInput(
      "{}: the trials of {} (visit {}) are in {} already, imported with other values or options; "
      "to import them this way, use another --db",
      file_name, stored.observer, stored.visit, store.file().string());
}

/// The stored run that `logged` repeats or continues.
const Run* find_stored(Store& store, const std::vector<Run>& stored, const LoggedRun& logged,
                       const std::string& file_name) {
  constexpr std::size_t kNoCoincidence = 30;
  for (const Run& run : stored) {
    if (run.observer != logged.observer || run.origin != Origin::imported) continue;
    const std::vector<Attempt> attempts = store.attempts(run.id);
    const std::size_t shared = std::min(attempts.size(), logged.attempts.size());
    const auto agree = [&](const auto& same) {
      return std::ranges::equal(std::span{attempts}.first(shared),
                                std::span{logged.attempts}.first(shared), same);
    };
    const bool same_visit = logged.visit.value_or(run.visit) == run.visit;
    if (same_visit && run.kind == logged.kind && shared > 0 && agree(same_trial)) return &run;
    const bool varied = std::ranges::any_of(
        std::span{attempts}.first(shared),
        [&](const Attempt& a) { return a.response != attempts.front().response; });
    if (same_visit && shared >= kNoCoincidence && varied && agree(same_answer)) {
      refuse_repeat(file_name, run, store);
    }
  }
  return nullptr;
}

Run new_run(Run run, const std::vector<Run>& stored, const LoggedRun& logged) {
  run.observer = logged.observer;
  run.kind = logged.kind;
  if (run.kind == Kind::model) run.model = run.observer;
  for (const Run& other : stored) {
    if (other.observer == run.observer && other.attempts > 0) {
      run.visit = std::max(run.visit, other.visit + 1);
    }
  }
  run.visit = logged.visit.value_or(run.visit);
  Hash id = hash_of(run.fingerprint, run.observer, to_text(run.kind), run.visit);
  for (const Attempt& a : logged.attempts) {
    id = hash_of(id, a.condition, a.response.value_or(""), a.correct.value_or(false), a.valid,
                 fmt::format("{}", a.rt.value_or(Milliseconds{}).count()));
  }
  run.id = id.hex();
  return run;
}

}  // namespace

ImportCounts store_import(Store& store, const Experiment& experiment, const std::string& file_name,
                          LoggedFile logged, std::int64_t seed) {
  Run pattern = run_of(experiment, seed);
  pattern.origin = Origin::imported;
  pattern.screen = roomy(experiment.screen);
  pattern.files = {{file_name, logged.hash.hex()}};
  pattern.params = to_json(logged.columns);

  const std::vector<Run> stored = store.runs(experiment.name);
  for (const Run& run : stored) {
    const bool same_file = std::ranges::any_of(
        run.files, [&](const auto& file) { return file.second == logged.hash.hex(); });
    if (same_file && (run.params != pattern.params || run.fingerprint != pattern.fingerprint ||
                      run.seed != seed)) {
      refuse_repeat(file_name, run, store);
    }
  }
  std::vector<Run> runs;
  for (const LoggedRun& one : logged.runs) {
    const Run* found = find_stored(store, stored, one, file_name);
    runs.push_back(found != nullptr ? *found : new_run(pattern, stored, one));
  }

  ImportCounts counts;
  const Seconds pace = nominal_duration(experiment, experiment.screen);
  BulkWriter writer(store.file());
  for (std::size_t i = 0; i < runs.size(); ++i) {
    const Run& run = runs[i];
    writer.add(run);
    for (Attempt& attempt : logged.runs[i].attempts) {
      ++(attempt.index < run.attempts ? counts.already_stored : counts.added);
      if (attempt.index < run.attempts) continue;
      attempt.run_id = run.id;
      attempt.trial_id = trial_id(run.id, attempt.index);
      attempt.clock = pace * attempt.index;
      writer.add(std::move(attempt));
    }
    writer.add(RunFinished{run.id});
  }
  writer.close();
  return counts;
}

}  // namespace yoke
