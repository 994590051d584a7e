#include "runtime/engine/job_array.hpp"

#include <nlohmann/json.hpp>

#include "paradigms/experiment_file.hpp"
#include "results/store/erase.hpp"
#include "results/store/replay_copy.hpp"
#include "runtime/external/child.hpp"
#include "stimuli/error.hpp"
#include "stimuli/file.hpp"

namespace yoke {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Simulation, model, params, sweeps, yoked, subjects, trials, seed)

namespace {

namespace fs = std::filesystem;
using nlohmann::json;

constexpr const char* kPlan = "job.json";
constexpr const char* kExperiment = "experiment.toml";
constexpr const char* kInputs = "inputs.db";
constexpr std::size_t kLimitMb = 1024;

json plan_in(const fs::path& folder) {
  if (!fs::exists(folder / kPlan)) {
    throw BadInput("{} is not a folder that `yoke simulate --slurm` made", folder.string());
  }
  json plan = json::parse(read_text(folder / kPlan, kLimitMb), nullptr, false);
  if (plan.is_discarded()) throw BadInput("{} is damaged", (folder / kPlan).string());
  return plan;
}

std::string job_name(const fs::path& folder) {
  return fmt::format("yoke-{:.8}", hash_of(folder.string()).hex());
}

std::string script_text(const fs::path& folder, std::size_t tasks) {
  // The model's command may name files from the folder that it was typed in.
  return fmt::format(R"(#!/bin/sh
#SBATCH --job-name={}
#SBATCH --array=1-{}
#SBATCH --output=task-%a.log
#SBATCH --open-mode=append
# Add your own #SBATCH lines and set-up here, such as a time limit or `module load`.

cd {} || exit
exec {} task {} "$SLURM_ARRAY_TASK_ID" --jobs "${{SLURM_CPUS_PER_TASK:-1}}"
)",
                     job_name(folder), tasks, shell_word(fs::current_path().string()),
                     shell_word(fs::read_symlink("/proc/self/exe").string()),
                     shell_word(folder.string()));
}

fs::path whole(const fs::path& folder) {
  const fs::path path = fs::weakly_canonical(fs::absolute(folder));
  return path.has_filename() ? path : path.parent_path();
}

}  // namespace

bool write_job_array(const fs::path& folder, const Experiment& experiment,
                     const Simulation& simulation, int tasks) {
  if (fs::exists(folder / kPlan)) {
    if (plan_in(folder).at("simulation") == json(simulation) &&
        read_text(folder / kExperiment, kLimitMb) == experiment.resolved) {
      std::set<std::string> shared;
      for (const json& share : plan_in(folder).value("tasks", json())) {
        shared.insert(share.begin(), share.end());
      }
      const SimulationPlan now(experiment, simulation);
      if (std::ranges::all_of(now.runs,
                              [&](const PlannedRun& one) { return shared.contains(one.run.id); })) {
        return true;
      }
    }
    throw BadInput(
        "{} holds another simulation, or one with other people or another model; name a new folder",
        folder.string());
  }
  const SimulationPlan plan(experiment, simulation);
  if (plan.runs.empty()) return false;
  // Neighbours stay together, since the runs of one point share a trained model.
  std::vector<std::vector<std::string>> shares(std::min<std::size_t>(tasks, plan.runs.size()));
  std::set<std::string> people;
  for (std::size_t i = 0; i < plan.runs.size(); ++i) {
    shares[i * shares.size() / plan.runs.size()].push_back(plan.runs[i].run.id);
    people.insert(plan.runs[i].run.yoked_to);
  }
  const std::string written = json{
      {"simulation", simulation},
      {"timeout_s", simulation.patience.count()},
      {"tasks", shares}}.dump(1);
  publish(folder, [&](const fs::path& draft) {
    remember_job_folder(simulation.store, {whole(folder), hash_of(written).hex()});
    fs::create_directory(draft);
    copy_for_replay(simulation.store, draft / kInputs, {people.begin(), people.end()});
    write_file(draft / kExperiment, experiment.resolved);
    write_file(draft / "job.sh", script_text(whole(folder), shares.size()));
    write_file(draft / kPlan, written);
  });
  return true;
}

std::vector<JobArray> job_arrays_of(const fs::path& results) {
  std::vector<JobArray> arrays;
  for (const auto& [path, plan_hash] : job_folders(results)) {
    if (fs::exists(path / kPlan) && hash_of(read_text(path / kPlan, kLimitMb)).hex() == plan_hash) {
      arrays.emplace_back(path);
    }
  }
  return arrays;
}

JobArray::JobArray(const fs::path& folder) : folder_(whole(folder)) {
  const json plan = plan_in(folder);
  plan.at("simulation").get_to(simulation_);
  plan.at("tasks").get_to(shares_);
  simulation_.patience = Seconds{plan.at("timeout_s").get<double>()};
}

std::string JobArray::name() const { return job_name(folder_); }

fs::path JobArray::task_file(int task, std::string_view ending) const {
  return folder_ / fmt::format("task-{}.{}", task, ending);
}

std::vector<int> JobArray::unfinished() const {
  std::vector<int> left;
  for (int task = 1; task <= tasks(); ++task) {
    if (!fs::exists(task_file(task, "done")) || !fs::exists(task_file(task, "db"))) {
      left.push_back(task);
    }
  }
  return left;
}

std::vector<fs::path> JobArray::finished_files() const {
  const std::vector<int> left = unfinished();
  std::vector<fs::path> files{folder_ / kInputs};
  for (int task = 1; task <= tasks(); ++task) {
    if (!std::ranges::binary_search(left, task)) files.push_back(task_file(task, "db"));
  }
  return files;
}

bool JobArray::erase(const std::string& subject) const {
  if (fs::exists(folder_ / kInputs) && !holds_subject(folder_ / kInputs, subject)) return false;
  // A task may be writing on another machine, so its file can be removed but not opened.
  for (const int task : unfinished()) {
    for (const char* ending : {"db", "db-wal", "db-shm"}) fs::remove(task_file(task, ending));
  }
  // The inputs go last, so that an erasure that is cut short can be repeated.
  std::vector<fs::path> files = finished_files();
  std::ranges::reverse(files);
  for (const fs::path& file : files) {
    if (fs::exists(file)) erase_subject(file, subject);
  }
  if (simulation_.yoked == subject) {
    json plan = plan_in(folder_);
    plan["simulation"]["yoked"] = "all";
    write_file(folder_ / kPlan, plan.dump(1));
  }
  return true;
}

SimulationSummary JobArray::run_task(int task, int jobs, const ProgressReport& report) const {
  if (task > tasks()) throw BadInput("the tasks of {} are 1 to {}", folder_.string(), tasks());
  Simulation simulation = simulation_;
  simulation.store = task_file(task, "db");
  simulation.jobs = jobs;
  simulation.share = {folder_ / kInputs, shares_[task - 1]};
  fs::remove(task_file(task, "done"));
  const SimulationSummary summary =
      simulate(stored_experiment(read_text(folder_ / kExperiment, kLimitMb)), simulation, report);
  write_file(task_file(task, "done"), "");
  return summary;
}

}  // namespace yoke
