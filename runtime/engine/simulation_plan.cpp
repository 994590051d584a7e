#include "runtime/engine/simulation_plan.hpp"

#include <algorithm>

#include "paradigms/experiment_file.hpp"
#include "paradigms/showable.hpp"
#include "results/store/subject_claim.hpp"
#include "runtime/engine/sweep.hpp"
#include "runtime/external/external_model.hpp"
#include "stimuli/error.hpp"

namespace yoke {
namespace {

constexpr double kMostTrials = 1e9;

/// Each run's observer is as yet only its subject.
std::vector<PlannedRun> fresh_subjects(const Experiment& experiment, const Simulation& simulation) {
  require_showable(experiment, experiment.screen);
  std::vector<PlannedRun> subjects;
  Run run = run_of(experiment, simulation.seed);
  for (int subject = 1; subject <= simulation.subjects; ++subject) {
    run.group = 1 + (subject - 1) % experiment.groups;
    run.observer = fmt::format("{:03}", subject);
    subjects.push_back(
        {run, &experiment, nullptr, experiment.practice.trials() + experiment.design.trials()});
  }
  return subjects;
}

void give_to_model(const ModelSheet& sheet, const std::string& params, PlannedRun& planned) {
  Run& run = planned.run;
  run.kind = Kind::model;
  run.origin = Origin::simulated;
  run.model = sheet.name;
  run.params = params;
  run.landmarks = sheet.reads_landmarks;
  run.observer = fmt::format("{}:{}", run.model, run.observer);
  if (!sheet.source.empty()) run.files[sheet.source] = sheet.identity;
  // More repeats continue a run, unless they change the order of its earlier trials.
  const Design& design = planned.experiment->design;
  const int layout = design.sample.empty() && !design.double_pass ? 0 : design.trials();
  run.id = hash_of(simulation_seed(run), run.fingerprint, run.params, run.version, run.yoked_to,
                   describe(run.screen), layout)
               .hex();
}

}  // namespace

SimulationPlan::SimulationPlan(const Experiment& experiment, const Simulation& simulation)
    : model(choose_model(simulation.model, simulation.params, simulation.inputs(),
                         simulation.patience)),
      points(sweep_points(model, simulation.sweeps)) {
  const std::vector<PlannedRun> subjects = simulation.yoked.empty() && simulation.follow.empty()
                                               ? fresh_subjects(experiment, simulation)
                                               : yoked_subjects(experiment.name, simulation);
  if (points.size() * subjects.size() > kMostRuns) {
    throw BadInput("{} points and {} subjects make over {} runs; split the sweep", points.size(),
                   subjects.size(), kMostRuns);
  }
  double trials = 0;
  for (const PlannedRun& subject : subjects) trials += std::min(subject.trials, simulation.trials);
  if (simulation.follow.empty() && trials * static_cast<double>(points.size()) > kMostTrials) {
    throw BadInput("that makes over {:.0f} trials; ask for fewer subjects or repeats", kMostTrials);
  }
  Store store(simulation.store, Store::Use::bulk);
  store_waiting_trials(store);
  std::map<std::string, int> held;
  for (const Run& run : store.runs(experiment.name)) held[run.id] = run.attempts;

  for (std::size_t point = 0; point < points.size(); ++point) {
    const std::string params = stored_parameters(*model.sheet, points[point]);
    for (PlannedRun planned : subjects) {
      give_to_model(*model.sheet, params, planned);
      if (simulation.share && !simulation.share->run_ids.contains(planned.run.id)) continue;
      planned.trials = std::min(planned.trials, simulation.trials);
      planned.point = point;
      planned.begun = held.contains(planned.run.id);
      if (planned.begun && held[planned.run.id] >= planned.trials) {
        ++already_stored;
      } else {
        runs.push_back(std::move(planned));
      }
    }
  }
  if (simulation.share && runs.size() + already_stored != simulation.share->run_ids.size()) {
    throw BadInput(
        "{} or Yoke has changed since this job was made, or one of its subjects was erased; "
        "merge what has finished, and make a new job",
        simulation.model);
  }
}

std::vector<PlannedRun> SimulationPlan::yoked_subjects(const std::string& name,
                                                       const Simulation& simulation) {
  Store store(simulation.inputs(), Store::Use::existing);
  store_waiting_trials(store);
  people_ = store.runs(name);
  std::erase_if(people_, [&](const Run& run) {
    return run.kind == Kind::model || (run.attempts == 0 && run.id != simulation.follow);
  });
  if (people_.empty()) {
    throw BadInput("{} holds no person's trials of {}; get some with `yoke run` or `yoke import`",
                   store.file().string(), name);
  }
  std::set<std::string> names;
  std::vector<PlannedRun> subjects;
  for (const Run& person : people_) {
    names.insert(person.observer);
    const bool followed = person.id == simulation.follow;
    if (!followed && simulation.yoked != "all" && simulation.yoked != person.observer) continue;
    auto& experiment = experiments_[person.definition.get()];
    if (!experiment) experiment = stored_experiment(*person.definition);
    Run run = person;
    run.yoked_to = person.id;
    run.seed = simulation.seed;
    run.version = program_version();
    run.files.clear();
    run.clock.clear();
    subjects.push_back(
        {std::move(run), &*experiment, &person, followed ? kNoLimit : person.attempts});
  }
  if (subjects.empty() && !simulation.follow.empty()) {
    throw BadInput("--follow: no person's run of {} has the id {}", name, simulation.follow);
  }
  if (subjects.empty()) {
    throw BadInput("--yoked: {}",
                   unknown_name("subject", simulation.yoked, {names.begin(), names.end()}));
  }
  return subjects;
}

Hash simulation_seed(const Run& run) {
  // Models that are not built in get the same trials, whatever they are called.
  const std::string subject =
      is_external(run.model) ? run.observer.substr(run.model.size()) : run.observer;
  return hash_of(run.seed, subject, run.visit, !run.yoked_to.empty());
}

}  // namespace yoke
