#include <csignal>

#include "runtime/engine/sweep.hpp"
#include "runtime/external/slurm.hpp"
#include "tests/check.hpp"
#include "tests/rig/cluster.hpp"
#include "tests/rig/python_models.hpp"
#include "tests/rig/sitting.hpp"

namespace yoke::rig {
namespace {

/// All but the time at which each run began.
Words everything(const Folder& folder, const std::string& db) {
  return folder.rows("SELECT * FROM responses ORDER BY run_id, trial_index", db) +
         folder.rows("SELECT * FROM attempts", db) +
         folder.rows("SELECT run_id, finished, definition_id, files, seed, input FROM runs", db);
}

bool holds_trials(const Folder& folder, const std::string& db, int least) try {
  return folder.number("SELECT count(*) FROM attempts", db) >= least;
} catch (const std::exception&) {
  return false;  // It is not made yet.
}

TEST_CASE("A sweep is every combination of its values, and a faulty one is refused", "[unit]") {
  const ModelChoice model{std::make_shared<ModelSheet>(ModelSheet{
                              "m", "", {{"a", 0, -1, 1}, {"b", 5, 0, 9}, {"c", 7, 0, 9}}}),
                          {{"a", 0}, {"b", 5}, {"c", 7}}};
  const std::vector<Parameters> points = sweep_points(model, {"a=-0.3:0.3:0.1", "b=2, 1,2"});
  REQUIRE(points.size() == 14);
  CHECK(points[0] == Parameters{{"a", -0.3}, {"b", 1}, {"c", 7}});
  CHECK(points[6].at("a") == 0);
  CHECK(points[13] == Parameters{{"a", 0.3}, {"b", 2}, {"c", 7}});
  for (const auto& faulty :
       std::vector<std::pair<Words, std::string>>{{{"d=1"}, "unknown parameter"},
                                                  {{"a=0,2"}, "from -1 to 1"},
                                                  {{"a=1:0:0.1"}, "going upwards"},
                                                  {{"a=0:1:0"}, "FROM:TO:STEP"},
                                                  {{"a=0:1"}, "FROM:TO:STEP"},
                                                  {{"a=0", "a=1"}, "twice"},
                                                  {{"a=0:1:1e-3", "b=0:1:1e-3"}, "over 250000"},
                                                  {{"a=0.5:1:1e-300"}, "over 250000"}}) {
    CHECK(refusal([&] { sweep_points(model, faulty.first); }) == Mentions{faulty.second});
  }
  CHECK(task_list({1, 2, 3, 5, 7, 8}) == "1-3,5,7-8");
}

TEST_CASE("A sweep gives the rows of its points run one by one, also after a kill", "[commands]") {
  const Folder folder;
  const Words simulate{"simulate",   "crowding", "--model",   python_model("matcher.py hold"),
                       "--subjects", "2",        "--repeats", "1"};
  for (const char* noise : {"noise=0.1", "noise=0.2"}) {
    folder.must(simulate + Words{"--param", noise, "--db", "singly.db"});
  }
  const Words sweep = simulate + Words{"--sweep", "noise=0.1,0.2", "--jobs", "2"};
  folder.write("stall", "");
  Process interrupted(yoke_command(sweep), folder.path());
  REQUIRE(eventually([&] { return holds_trials(folder, "results.db", 10); }, Seconds{120}));
  interrupted.signal(SIGKILL);
  interrupted.wait();
  CHECK(eventually([&] {
    const std::string status = folder.read("/proc/" + folder.read("holding") + "/stat");
    return status.empty() || status.contains(") Z");
  }));
  std::filesystem::remove(folder / "stall");
  folder.must(sweep);
  CHECK(folder.number("SELECT count(*) FROM responses") == 4 * 14);
  CHECK(everything(folder, "results.db") == everything(folder, "singly.db"));
  CHECK(folder.must(sweep).out == Mentions{"4 runs were there already"});
}

TEST_CASE("A job's tasks can be run by hand, and keep the experiment as it was submitted",
          "[commands]") {
  const Folder folder;
  folder.must({"new", "crowding", "mine.toml"});
  const Words sweep{"simulate",  "mine.toml", "--model", "poder",
                    "--repeats", "1",         "--sweep", "window=0.2:0.4:0.1"};
  const Words job{"--slurm", "it's a job/", "--tasks", "2", "--no-submit"};
  folder.must(sweep + Words{"--db", "local.db"});
  CHECK(folder.must(sweep + job).out == Mentions{"holds 2 tasks"});
  CHECK(folder.yoke(sweep + job + Words{"--seed", "2"}).err ==
        Mentions{"holds another simulation"});
  folder.write("mine.toml", "spoiled");
  CHECK(Process({"sh", "job.sh"}, folder / "it's a job", {"SLURM_ARRAY_TASK_ID=2"}).wait().status ==
        0);
  const Exit early = folder.yoke({"merge", "it's a job"});
  CHECK(early.status == 1);
  CHECK(early.err == Mentions{"tasks 1 have not finished"});
  folder.must({"task", "it's a job", "1"});
  folder.must({"merge", "it's a job"});
  CHECK(everything(folder, "results.db") == everything(folder, "local.db"));
}

TEST_CASE("An erasure reaches the jobs that were made from the file, and no other", "[commands]") {
  const Folder folder;
  for (const char* db : {"results.db", "other.db"}) {
    for (const char* subject : {"Ann-1977", "S2"}) sit(folder / db, {{subject}});
  }
  const Words simulate{"simulate", "crowding", "--model", "guess", "--yoked", "all", "--no-submit"};
  for (const char* job : {"done", "begun", "reused", "gone", "emptied"}) {
    folder.must(simulate + Words{"--slurm", job, "--tasks", "1"});
  }
  for (const char* job : {"done", "begun"}) folder.must({"task", job, "1"});
  std::filesystem::remove(folder / "begun/task-1.done");
  for (const char* job : {"reused", "gone"}) std::filesystem::remove_all(folder / job);
  folder.must(simulate + Words{"--slurm", "reused", "--db", "other.db"});
  std::filesystem::remove(folder / "emptied/inputs.db");
  folder.must({"simulate", "crowding", "--model", "guess", "--yoked", "Ann-1977", "--no-submit",
               "--slurm", "hers"});

  CHECK(folder.must({"erase", "--subject", "Ann-1977", "--yes"}).out == Mentions{"job in done"});
  for (const char* file :
       {"done/inputs.db", "done/task-1.db", "begun/inputs.db", "hers/job.json"}) {
    CAPTURE(file);
    CHECK(!folder.read(file).contains("Ann-1977"));
  }
  CHECK(!exists(folder / "begun/task-1.db"));
  CHECK(folder.number("SELECT count(*) FROM runs", "reused/inputs.db") == 2);
  folder.must({"merge", "done"});
  CHECK(folder.rows("SELECT DISTINCT subject FROM side_by_side") == Words{"S2"});
  CHECK(folder.yoke({"task", "begun", "1"}).err == Mentions{"was erased"});
}

TEST_CASE("A sweep on Slurm merges to the rows of a local one, though a task is killed",
          "[commands]") {
  const Folder folder;
  const Cluster cluster;
  CHECK(cluster.listening() == Words(2, "0100007F"));
  for (const char* subject : {"S1", "S2"}) sit(folder / "results.db", {{subject}, 12});
  std::filesystem::copy_file(folder / "results.db", folder / "local.db");
  const Words sweep{"simulate", "crowding", "--model", python_model("matcher.py hold"),
                    "--yoked",  "all",      "--sweep", "noise=0:0.2:0.1"};
  const Words submit =
      yoke_command(sweep + Words{"--slurm", "job", "--tasks", "4", "--sbatch=--time=10"});

  folder.write("stall2", "");
  const Exit first = cluster.run(submit, folder);
  INFO(first.err);
  REQUIRE(first.out == Mentions{"Submitted tasks 1-4 as job 1."});
  folder.must(sweep + Words{"--db", "local.db"});
  REQUIRE(cluster.drains_to(1));
  REQUIRE(eventually([&] { return holds_trials(folder, "job/task-2.db", 5); }, Seconds{120}));
  CHECK(cluster.run(submit, folder).out.starts_with("The queue holds 1 task already"));
  CHECK(cluster.run({"scancel", "--signal=KILL", "1_2"}, folder).status == 0);
  REQUIRE(cluster.drains_to(0));
  CHECK(folder.number("SELECT count(*) FROM attempts", "job/task-2.db") == 5);

  std::filesystem::remove(folder / "stall2");
  CHECK(cluster.run(submit, folder).out == Mentions{"Submitted tasks 2 as"});
  REQUIRE(cluster.drains_to(0));
  folder.must({"merge", "job"});
  CHECK(folder.number("SELECT count(*) FROM side_by_side") == 3 * 2 * 12);
  CHECK(everything(folder, "results.db") == everything(folder, "local.db"));
}

}  // namespace
}  // namespace yoke::rig
