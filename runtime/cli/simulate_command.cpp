// simulate, and task, which is one share of it on a cluster.
#include <fmt/format.h>

#include <algorithm>

#include "runtime/cli/commands.hpp"
#include "runtime/cli/common.hpp"
#include "runtime/cli/progress.hpp"
#include "runtime/engine/job_array.hpp"
#include "runtime/external/slurm.hpp"
#include "stimuli/counted.hpp"
#include "stimuli/error.hpp"

namespace yoke {
namespace {

struct ClusterOptions {
  std::filesystem::path folder;
  int tasks = 100;
  std::vector<std::string> sbatch;
  bool no_submit = false;
};

void submit(const ClusterOptions& cluster, const std::filesystem::path& db) {
  const JobArray array(cluster.folder);
  const std::string folder = cluster.folder.string();
  if (cluster.no_submit) {
    fmt::print("{} holds {}. Edit its job.sh if need be, and repeat this without --no-submit.\n",
               folder, counted(array.tasks(), "task"));
    return;
  }
  // In this order, a task that ends in between is not taken for one that failed.
  const std::vector<int> queued = queued_tasks(array.name());
  std::vector<int> tasks = array.unfinished();
  std::erase_if(tasks, [&](int task) { return std::ranges::contains(queued, task); });
  if (!tasks.empty()) {
    fmt::print("Submitted tasks {} as job {}.\n", task_list(tasks),
               submit_tasks(array.script(), tasks, cluster.sbatch));
  }
  if (!queued.empty()) fmt::print("The queue holds {} already.\n", counted(queued.size(), "task"));
  fmt::print(
      "{} yoke merge {} --db {}\n",
      array.unfinished().empty() ? "Every task has finished. Next:" : "When they have finished:",
      folder, db.string());
}

void simulate_command(const Common& common, Simulation simulation, const ClusterOptions& cluster) {
  if (!simulation.yoked.empty() && common.experiment.changes_anything()) {
    throw BadInput(
        "a yoked model gets exactly the person's trials; leave out --set, --conditions "
        "and --repeats");
  }
  for (const std::string& sweep : simulation.sweeps) {
    const std::string key = split_assignment(sweep, "--sweep").first;
    for (const std::string& param : simulation.params) {
      if (split_assignment(param, "--param").first == key) {
        throw BadInput("{} has both --param and --sweep", key);
      }
    }
  }
  simulation.store = common.db;
  simulation.seed = common.seed.value_or(kDefaultSeed);
  simulation.trials = common.trials;
  simulation.jobs = common.jobs;
  const Experiment experiment = common.load();
  if (!simulation.follow.empty()) {
    simulation.wait_for_more = [] { return std::getchar() != EOF; };
    simulate(experiment, simulation, [](auto, auto) {});
    return;
  }
  if (!cluster.folder.empty()) {
    if (write_job_array(cluster.folder, experiment, simulation, cluster.tasks)) {
      submit(cluster, common.db);
    } else {
      fmt::print("Every run is in {} already.\n", common.db.string());
    }
    return;
  }
  const SimulationSummary summary = simulate(experiment, simulation, ProgressBar());
  fmt::print("Simulated {} in {} of {}, into {}.\n", counted(summary.trials, "trial"),
             counted(summary.runs, "run"), simulation.model, common.db.string());
  if (summary.of_other_designs > 0) {
    fmt::print("In {}, the model got the experiment as its person did, which differs from {}.\n",
               counted(summary.of_other_designs, "run"), common.experiment.name);
  }
  if (summary.already_stored > 0) {
    fmt::print("{} {} there already; another --seed gives new ones.\n",
               counted(summary.already_stored, "run"),
               summary.already_stored == 1 ? "was" : "were");
  }
}

}  // namespace

void add_simulate(Command command) {
  auto& common = command.keep<Common>();
  auto& simulation = command.keep<Simulation>();
  auto& cluster = command.keep<ClusterOptions>();
  auto& timeout = command.keep<double>();
  timeout = simulation.patience.count();
  common.add_model(command, simulation.model, simulation.params);
  command.option("--sweep", "KEY=A,B,C|FROM:TO:STEP", simulation.sweeps,
                 "Try each value of a parameter; several make a grid");
  command.option("--yoked", "ID|all", simulation.yoked, "Take this person's trials");
  command.option("--subjects", "N", simulation.subjects, "Fresh simulated subjects (default 1)")
      .within(1, 100'000)
      .excludes("--yoked");
  common.add_design(command);
  common.add_trials(command);
  common.add_db(command);
  command
      .option("--timeout", "SECONDS", timeout,
              "For each reply of an exec: or onnx: model (default 60)")
      .within(0.1, 1e6);
  command.option("--slurm", "DIR", cluster.folder,
                 "Submit it as a job array, which works in this folder");
  command.option("--tasks", "N", cluster.tasks, "At most this many (default 100)")
      .within(1, 10'000)
      .needs("--slurm");
  command.option("--sbatch", "OPTION", cluster.sbatch, "Pass one on: --sbatch=--time=2:00:00")
      .needs("--slurm");
  command.flag("--no-submit", cluster.no_submit, "Only write the folder").needs("--slurm");
  command
      .option("--follow", "RUN_ID", simulation.follow,
              "For `yoke run --model`: take a run's new trials at each line of input")
      .excludes("--yoked")
      .excludes("--subjects")
      .excludes("--sweep")
      .excludes("--slurm");
  command.examples({"yoke simulate crowding --model poder --subjects 8",
                    "yoke simulate crowding --model poder --yoked all",
                    "yoke simulate crowding --model poder --sweep window=0.2:0.6:0.1 --slurm job",
                    "yoke simulate crowding --model onnx:net.onnx",
                    "yoke simulate crowding --model \"exec:python mine.py\""});
  command.on_run([&] {
    simulation.patience = Seconds{timeout};
    simulate_command(common, simulation, cluster);
  });
}

void add_task(Command command) {
  auto& folder = command.keep<std::filesystem::path>();
  auto& task = command.keep<int>();
  auto& jobs = command.keep<int>();
  jobs = usable_cores();
  command.option("DIR", "", folder, "Made by `yoke simulate --slurm`").required();
  command.option("N", "", task, "Which task, from 1").required().within(1, 10'000);
  command.option("--jobs", "N", jobs, "Threads (default: one for each core)").within(1, 1024);
  command.examples({"yoke task job 3"});
  command.on_run([&] {
    const SimulationSummary summary = JobArray(folder).run_task(task, jobs, ProgressBar());
    fmt::print("Task {}: simulated {} in {}, and had {} already.\n", task,
               counted(summary.trials, "trial"), counted(summary.runs, "run"),
               counted(summary.already_stored, "run"));
  });
}

}  // namespace yoke
