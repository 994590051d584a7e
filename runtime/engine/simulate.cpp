#include "runtime/engine/simulate.hpp"

#include <sys/resource.h>

#include <algorithm>
#include <atomic>
#include <future>

#include "results/store/bulk_writer.hpp"
#include "runtime/engine/replay.hpp"
#include "stimuli/error.hpp"

namespace yoke {
namespace {

/// A run is completed by making it again from the start. Its new trials would not follow from the
/// stored ones if the model had answered those differently.
void require_repeat(const Run& run, const Attempt& stored, const Attempt& again) {
  if (stored.response == again.response && stored.condition == again.condition) return;
  throw std::runtime_error(fmt::format(
      "{} did not repeat trial {} of its unfinished run, so that run cannot be completed. The "
      "model has changed, or it does not draw its randomness from the seed; use another --seed or "
      "--db",
      run.observer, stored.index));
}

/// Shared by the worker threads. When one fails, the others stop at their next trial.
class Work {
 public:
  Work(const SimulationPlan& plan, const Simulation& simulation)
      : plan_(&plan), simulation_(&simulation), writer(simulation.store) {}

  void take_runs() {
    // On Linux this lowers the one thread, so that a person's run on this machine comes first.
    setpriority(PRIO_PROCESS, 0, 19);
    try {
      std::optional<Store> inputs;  // Only a yoked run needs it, and it takes descriptors.
      while (const auto turn = next()) run(*turn->first, *turn->second, inputs);
    } catch (...) {
      if (!failed_.exchange(true)) throw;
    }
  }

 private:
  /// The runs of one point share its model, which goes when the last of them ends.
  std::optional<std::pair<const PlannedRun*, std::shared_ptr<Model>>> next() {
    const std::scoped_lock lock(mutex_);
    if (next_ == plan_->runs.size() || failed_) return {};
    const PlannedRun& planned = plan_->runs[next_];
    if (next_ == 0 || planned.point != plan_->runs[next_ - 1].point) {
      model_ = plan_->model.sheet->make(plan_->points[planned.point]);
    }
    ++next_;
    return std::pair{&planned, model_};
  }

  void run(const PlannedRun& planned, Model& model, std::optional<Store>& inputs) {
    const Run& run = planned.run;
    const Experiment& experiment = *planned.experiment;
    const Hash seed = simulation_seed(run);
    std::unique_ptr<TrialSource> source;
    Replay* growing = nullptr;
    if (planned.person != nullptr) {
      if (!inputs) inputs.emplace(simulation_->inputs(), Store::Use::again);
      auto replay =
          std::make_unique<Replay>(*inputs, experiment, *planned.person, run.id, run.landmarks);
      if (simulation_->wait_for_more) growing = replay.get();
      source = std::move(replay);
      // A task's own file must have the run that this one refers to.
      if (simulation_->share) writer.add(*planned.person);
    } else {
      source = std::make_unique<FreshTrials>(experiment, run, seed.with("trials"));
    }
    const auto await_trial = [&] {
      for (bool more = growing != nullptr; more && growing->finished(); growing->catch_up()) {
        more = simulation_->wait_for_more();
      }
    };
    await_trial();
    const std::vector<Attempt> stored =
        planned.begun ? Store(simulation_->store, Store::Use::again).attempts(run.id)
                      : std::vector<Attempt>();
    const auto sink = [&](Attempt attempt) {
      if (failed_) throw RunStopped("another run failed");
      if (attempt.index < std::ssize(stored)) {
        require_repeat(run, stored[attempt.index], attempt);
      } else {
        if (attempt.index == std::ssize(stored)) writer.add(run);
        writer.add(std::move(attempt));
      }
      ++done;
      await_trial();
      if (source->finished()) writer.add(RunFinished{run.id});
    };
    run_trials(experiment, run.screen, *source, *model.observer(seed.with("noise")), sink,
               planned.trials);
  }

  const SimulationPlan* plan_;
  const Simulation* simulation_;
  std::mutex mutex_;
  std::size_t next_ = 0;
  std::shared_ptr<Model> model_;
  std::atomic<bool> failed_ = false;

 public:
  BulkWriter writer;
  std::atomic<std::int64_t> done = 0;
};

}  // namespace

SimulationSummary simulate(const Experiment& experiment, const Simulation& simulation,
                           const ProgressReport& report) {
  const SimulationPlan plan(experiment, simulation);
  std::int64_t total = 0;
  for (const PlannedRun& planned : plan.runs) total += planned.trials;

  Work work(plan, simulation);
  std::vector<std::future<void>> workers(std::min<std::size_t>(simulation.jobs, plan.runs.size()));
  // A worker that gets no thread, as under a cluster's limit, is deferred.
  for (auto& worker : workers) worker = std::async(&Work::take_runs, &work);
  for (auto& worker : workers) {
    while (worker.wait_for(Milliseconds{200}) == std::future_status::timeout) {
      report(work.done, total);
    }
    worker.get();
  }
  work.writer.close();
  if (total > 0) report(total, total);
  const auto others = std::ranges::count_if(plan.runs, [&](const PlannedRun& planned) {
    return planned.run.fingerprint != experiment.fingerprint.hex();
  });
  return {static_cast<int>(plan.runs.size()), plan.already_stored, total, static_cast<int>(others)};
}

}  // namespace yoke
