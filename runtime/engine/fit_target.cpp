#include "runtime/engine/fit_target.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <mutex>
#include <set>

#include "paradigms/experiment_file.hpp"
#include "paradigms/showable.hpp"
#include "results/parallel.hpp"
#include "results/statistics/measures.hpp"
#include "runtime/engine/replay.hpp"
#include "stimuli/error.hpp"

namespace yoke {
namespace {

std::vector<Run> runs_of(Store& store, const std::string& experiment, const std::string& whom) {
  std::vector<Run> runs = store.runs(experiment);
  std::erase_if(runs, [](const Run& run) {
    return run.attempts == 0 || run.excluded || !run.yoked_to.empty();
  });
  std::set<std::string> names{"published"};
  std::erase_if(runs, [&](const Run& run) {
    const std::string group = run.kind == Kind::human   ? "all"
                              : run.kind == Kind::model ? run.model
                                                        : run.observer;
    names.insert({group, run.observer});
    return whom != group && whom != run.observer;
  });
  if (runs.empty() && whom == "all") {
    throw BadInput("--to all means the people, and {} holds none for {}; choose one of: {}",
                   store.file().string(), experiment, fmt::join(names, ", "));
  }
  if (runs.empty()) {
    throw BadInput("--to: {} holds no such trials of {}: {}", store.file().string(), experiment,
                   unknown_name("observer", whom, {names.begin(), names.end()}));
  }
  for (const Run& run : runs) {
    if (run.origin == Origin::simulated && run.params != runs.front().params) {
      throw BadInput(
          "--to {}: those runs had different parameters; simulate each set into a --db of its own",
          whom);
    }
  }
  return runs;
}

class TrialsTarget : public FitTarget {
 public:
  TrialsTarget(Store& store, const Experiment& experiment, const std::string& whom,
               const FitEffort& effort)
      : file_(store.file()), effort_(effort), runs_(runs_of(store, experiment.name, whom)) {
    constexpr int kFewestTrials = 40;
    identity = hash_of(effort.simulated, effort.seed);
    int used = 0;
    double right = 0;
    for (const Run& run : runs_) {
      auto& design = designs_[run.fingerprint];
      if (!design) design = std::make_unique<Design>(stored_experiment(*run.definition));
      store.each_outcome(run.id, [&](const Outcome& outcome) {
        design->catalogue.add(run, outcome, design->people);
      });
      trials_ += run.attempts;
    }
    for (const auto& [fingerprint, design] : designs_) {
      used += design->people.counts.used;
      for (const Datum& d : design->people.trials) {
        right += d.correct ? 1 : 0;
        identity = hash_of(identity, fingerprint, d.stimulus, d.difficulty, d.lot, d.correct,
                           std::lround(d.time * 1000));
      }
    }
    if (used < kFewestTrials) {
      throw BadInput("{} has {} valid, scored test trials, and a fit needs {}", whom, used,
                     kFewestTrials);
    }
    const double p = (right + 0.5) / (used + 1);
    loss_of_mean = -(right * std::log(p) + (used - right) * std::log(1 - p)) / used;
    description =
        fmt::format("{} ({} trials{})", whom == "all" ? "the people" : whom, used,
                    designs_.size() > 1 ? fmt::format(", in {} designs", designs_.size()) : "");
  }

  Misfits misfits(const ModelChoice& choice) override {
    const auto model = choice.sheet->make(choice.parameters);
    const auto rounds = static_cast<std::size_t>((effort_.simulated + trials_ - 1) / trials_);
    std::map<const Design*, std::map<std::uint32_t, Level>> levels;
    std::mutex mutex;
    in_parallel(runs_.size() * rounds, effort_.jobs, [&](std::size_t job) {
      const Run& run = runs_[job % runs_.size()];
      Design& design = *designs_.at(run.fingerprint);
      Store store(file_, Store::Use::again);
      Replay replay(store, design.experiment, run, "", choice.sheet->reads_landmarks);
      const auto attempts = rehearse(*model, design.experiment, run.screen, replay,
                                     hash_of(effort_.seed, job, "fit"));
      const std::scoped_lock lock(mutex);
      TrialData data;
      add_attempts(attempts, design.catalogue, data);
      for (const Datum& trial : data.trials) levels[&design][trial.difficulty].add(trial);
    });
    Misfits all;
    for (const auto& [fingerprint, design] : designs_) {
      const std::vector<bool> timed = kept_times(design->people);
      for (std::size_t i = 0; i < timed.size(); ++i) {
        const Datum& trial = design->people.trials[i];
        const Level& level = levels[design.get()][trial.difficulty];
        // Half a trial each way keeps one surprise from costing without limit.
        const double right = (level.right + 0.5) / (level.trials + 1);
        Misfit& lot = all[trial.lot];
        ++lot.count;
        lot.loss -= std::log(trial.correct ? right : 1 - right);
        if (timed[i] && level.timed > 0) lot.times.add(level.time / level.timed, trial.time);
      }
    }
    return all;
  }

 private:
  /// One version of the experiment, and the trials that were run under it.
  struct Design {
    explicit Design(Experiment stored) : experiment(std::move(stored)) {}
    Experiment experiment;
    Catalogue catalogue{experiment.analysis};
    TrialData people;
  };

  /// What the model did at one level of difficulty.
  struct Level {
    double trials = 0;
    double right = 0;
    double timed = 0;
    double time = 0;

    void add(const Datum& trial) {
      ++trials;
      right += trial.correct ? 1 : 0;
      if (trial.time < 0) return;
      ++timed;
      time += trial.time;
    }
  };

  std::filesystem::path file_;
  FitEffort effort_;
  std::vector<Run> runs_;
  std::map<std::string, std::unique_ptr<Design>> designs_;
  int trials_ = 0;
};

class PublishedTarget : public FitTarget {
 public:
  PublishedTarget(const Experiment& experiment, const FitEffort& effort)
      : experiment_(&experiment), effort_(effort) {
    const std::vector<PublishedFigure>& figures = experiment.analysis.published;
    if (figures.empty()) throw BadInput("{} has no [[published]] figures to fit", experiment.name);
    require_showable(experiment, experiment.screen);
    description = fmt::format("{} published figures", figures.size());
    identity = hash_of(effort.simulated, effort.seed, experiment.resolved);
    squared_error = true;
    for (const PublishedFigure& figure : figures) sizes_[figure.measure].add(figure.value, 0);
  }

  Misfits misfits(const ModelChoice& choice) override {
    const auto model = choice.sheet->make(choice.parameters);
    const int trials = experiment_->design.trials();
    std::vector<std::vector<Attempt>> subjects((effort_.simulated + trials - 1) / trials);
    in_parallel(subjects.size(), effort_.jobs, [&](std::size_t i) {
      subjects[i] =
          rehearse_fresh(*choice.sheet, *model, *experiment_, i, hash_of(effort_.seed, "fit"));
    });
    Catalogue catalogue(experiment_->analysis);
    TrialData data;
    for (const auto& attempts : subjects) add_attempts(attempts, catalogue, data);
    const std::vector<Finding> findings = findings_of(data, catalogue, experiment_->chance());
    Misfits all;
    for (std::size_t i = 0; const PublishedFigure& figure : experiment_->analysis.published) {
      const auto found = std::ranges::find_if(findings, [&](const Finding& finding) {
        return finding.name() == figure.measure && finding.at == figure.at;
      });
      const Moments& size = sizes_.at(figure.measure);
      if (found == findings.end() && data.trials.size() > subjects.size() * trials / 2) {
        throw BadInput("{} gives no {} at {}, which is one of the published figures",
                       choice.sheet->name, figure.measure, describe(figure.at));
      }
      // A figure that the model has no value for is missed by twice its measure's size.
      Misfit& lot = all[i++ % kItemLots];
      ++lot.count;
      lot.loss +=
          found == findings.end() || !found->value
              ? 4
              : std::pow(*found->value - figure.value, 2) / std::max(1e-12, size.xx / size.n);
    }
    return all;
  }

 private:
  const Experiment* experiment_;
  FitEffort effort_;
  std::map<std::string, Moments> sizes_;
};

}  // namespace

std::unique_ptr<FitTarget> trials_target(Store& store, const Experiment& experiment,
                                         const std::string& whom, const FitEffort& effort) {
  return std::make_unique<TrialsTarget>(store, experiment, whom, effort);
}

std::unique_ptr<FitTarget> published_target(const Experiment& experiment, const FitEffort& effort) {
  return std::make_unique<PublishedTarget>(experiment, effort);
}

}  // namespace yoke
