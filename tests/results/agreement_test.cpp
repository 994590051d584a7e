#include <sstream>

#include "stimuli/random.hpp"
#include "tests/check.hpp"
#include "tests/results/simulated_observer.hpp"
#include "tests/results/task.hpp"

namespace yoke::rig {
namespace {

TEST_CASE("Error consistency is Cohen's kappa of right and wrong, with its sign", "[commands]") {
  Task task;
  for (int i = 0; i < 100; ++i) {
    task.add({"P1", i, i >= 20});
    task.add({"P2", 99 - i, 99 - i < 10 || 99 - i >= 30});
    task.add({"net", i, i < 70});
  }
  task.compare();
  // The people agree on 0.8 of the trials and by chance on 0.68; the net on 0.5 and 0.62.
  CHECK(task.found("humans", "error_consistency").value == Approx(0.12 / 0.32));
  CHECK(task.found("net", "error_consistency").value == Approx(-0.12 / 0.38));
}

TEST_CASE("Sharing only the difficulty of conditions is no consistency", "[commands]") {
  Task task;
  constexpr int kNets = 60;
  for (int who = 0; who <= kNets; ++who) {
    const std::string name = who == kNets ? "P1" : fmt::format("net{}", who);
    Random random(hash_of(name));
    for (int i = 0; i < 400; ++i) {
      task.add({name, i, random.uniform() < (i < 200 ? 0.95 : 0.4), 1 + i / 200});
    }
  }
  task.compare();
  int covered = 0;
  double sum = 0;
  for (int net = 0; net < kNets; ++net) {
    const Estimate kappa = task.found(fmt::format("net{}", net), "error_consistency");
    covered += covers(kappa, 0) ? 1 : 0;
    sum += kappa.value;
  }
  CHECK(covered >= 53);
  CHECK(sum / kNets == Approx(0).margin(0.03));  // Over both levels at once it would be 0.34.
}

/// Eight levels, whose accuracy is `first` at the first and rises by `step`.
void add_observer(Task& task, const std::string& who, double first, double step, int each) {
  Random random(hash_of(who));
  for (int i = 0; i < 8 * each; ++i) {
    task.add({who, i, random.uniform() < first + step * (i % 8), 1 + i % 8});
  }
}

TEST_CASE("Models are ranked, and a difference within the noise is called so", "[commands]") {
  Task task;
  for (int person = 0; person < 8; ++person) {
    add_observer(task, fmt::format("P{}", person), 0.5, 0.06, 30);
  }
  add_observer(task, "true", 0.5, 0.06, 1000);
  add_observer(task, "twin", 0.5, 0.06, 1000);
  add_observer(task, "flat", 0.7, 0, 1000);
  const std::string text = task.compare();
  CHECK(text == Mentions{"within the noise of t"});
  CHECK(text == Mentions{"short of the ceiling; worse than t"});
  CHECK(text == Mentions{"flat, to within its own noise"});
  const Condition of{{"of", std::string("accuracy")}};
  // The error of a mean of 240 trials, at about 71% right.
  CHECK(task.found("humans", "rms_error", of).value == Approx(0.028).margin(0.006));
  CHECK(task.found("flat", "rms_error", of).value == Approx(0.06 * std::sqrt(5.25)).margin(0.025));
  CHECK(task.found("true", "correlation", of).value > 0.9);
}

TEST_CASE("A model's fresh and yoked runs are not ranked as rivals", "[commands]") {
  Task task;
  for (int person = 0; person < 4; ++person) {
    add_observer(task, fmt::format("P{}", person), 0.5, 0.06, 10);
  }
  task.compare();
  task.must({"simulate", "task.toml", "--model", "guess", "--yoked", "all"});
  task.must({"simulate", "task.toml", "--model", "guess", "--repeats", "50", "--set",
             "design.factors.level=[1, 2, 3, 4, 5, 6, 7, 8]"});
  const std::string text = task.compare({"--pool"});
  CHECK(text == Mentions{"the same model as guess ("});
  CHECK(text != Mentions{"Of the models"});
}

TEST_CASE("Copies of the people with few trials are seldom called worse than anything",
          "[commands]") {
  Task task;
  for (int who = 0; who < 20; ++who) {
    add_observer(task, fmt::format("P{}", who), 0.5, 0.06, 30);
    add_observer(task, fmt::format("copy{}", who), 0.5, 0.06, 30);
  }
  task.compare();
  std::istringstream rows(task.read("table.csv"));
  int worse = 0;
  for (std::string row; std::getline(rows, row);) {
    worse += row == Mentions{"short of"} || row == Mentions{"worse than"} ? 1 : 0;
  }
  CHECK(worse <= 3);  // Of 60 scores, each with two tests.
}

TEST_CASE("No amount of simulation gets an agreement below the people's noise", "[commands]") {
  const auto width = [](const char* subjects) {
    Task task;
    for (int person = 0; person < 6; ++person) {
      add_observer(task, fmt::format("P{}", person), 0.5, 0.06, 20);
    }
    task.must({"simulate", "task.toml", "--model", "guess", "--subjects", subjects, "--repeats",
               "50", "--set", "design.factors.level=[1, 2, 3, 4, 5, 6, 7, 8]"});
    task.compare({"--pool"});
    const Estimate error = task.found("guess", "rms_error", {{"of", std::string("accuracy")}});
    return error.high - error.low;
  };
  CHECK(width("60") == Approx(width("12")).epsilon(0.25));
}

TEST_CASE("Two visits give a test-retest correlation, and a double pass a self-consistency",
          "[commands]") {
  Task task;
  const std::array<std::array<double, 2>, 4> times{
      {{500, 500}, {600, 700}, {700, 600}, {800, 800}}};
  for (std::size_t person = 0; person < times.size(); ++person) {
    for (int i = 0; i < 80; ++i) {
      task.add({fmt::format("P{}", person), i % 40, i % 4 != 0 && i != 41, 1, times[person][i / 40],
                true, 1 + i / 40});
    }
  }
  task.compare({"--by", "visit"});
  CHECK(task.found("humans", "retest_reliability", {{"of", std::string("rt_ms")}, {"level", 1.0}})
            .value == Approx(0.8));
  // They differ on 1 stimulus of 40, and by chance would on 10 + 11 - 2 * 10 * 11 / 40.
  CHECK(task.found("humans", "double_pass_consistency").value == Approx(1 - 1 / 15.5));
}

TEST_CASE("A model's time is mapped to milliseconds on other trials than it is judged on",
          "[commands]") {
  const Folder model;
  model.must({"simulate", "naming", "--model", "jim3", "--trials", "80"});
  const Folder folder;
  std::string rows = "object,view,angle_deg,response,rt_ms\n";
  for (const std::string& row :
       model.rows("SELECT printf('%s,%s,%s,%s,%f', expected, condition ->> 'view', condition ->> "
                  "'angle_deg', response, 400 + 3 * model_time) FROM responses")) {
    rows += row + '\n';
  }
  folder.must({"import", folder.write("t.csv", rows), "--experiment", "naming", "--subject", "P1"});
  folder.must({"simulate", "naming", "--model", "jim3", "--yoked", "P1"});
  folder.must({"compare", "naming", "--table", "table.csv"});
  CHECK(from_table(folder, "jim3", "rt_correlation", {}).value > 0.8);
  CHECK(from_table(folder, "jim3", "ms_per_model_time", {}).value == Approx(3).margin(0.7));
  CHECK(folder.number(
            "SELECT avg(model_rt_ms - 3 * model_time) FROM side_by_side WHERE model_correct") ==
        Approx(400).margin(25));
}

TEST_CASE("A common set gives all the same stimuli, and a double pass each one twice",
          "[commands]") {
  const auto [experiment, model] = GENERATE(
      std::pair{"crowding", "guess"}, std::pair{"views", "guess"}, std::pair{"naming", "guess"});
  const Folder folder;
  folder.must(Words{"simulate", experiment, "--model", model, "--subjects", "3", "--repeats", "1",
                    "--set", "design.common=true", "--set", "design.double_pass=true", "--set",
                    "design.method=constant"});
  CHECK(folder.rows(
            "SELECT DISTINCT people, shown % 6 FROM (SELECT count(DISTINCT run_id) AS people, "
            "count(*) AS shown FROM responses WHERE phase = 'test' GROUP BY item_id)") ==
        Words{"3|0"});
}

}  // namespace
}  // namespace yoke::rig
