#include <set>

#include "paradigms/experiment_file.hpp"
#include "paradigms/schedule.hpp"
#include "tests/check.hpp"
#include "tests/paradigms/key_text.hpp"
#include "tests/rig/process.hpp"

namespace yoke::rig {
namespace {

std::vector<Trial> trials_of_group(const Experiment& experiment, int group, int spoil_every = 0) {
  std::vector<Trial> trials;
  for (Schedule schedule(experiment, experiment.screen, hash_of(group), group);
       !schedule.finished();) {
    const Trial& trial = trials.emplace_back(schedule.trial());
    schedule.record(trial.condition, spoil_every == 0 || trial.index % spoil_every != 0, true);
  }
  return trials;
}

TEST_CASE("An object serves in one pair, whose prime shows it as the condition says", "[unit]") {
  const std::string preset =
      GENERATE("reflection", "reflection-short", "translation", "scale", "split", "exemplar");
  const Experiment experiment = load_experiment({"priming", {"preset=" + preset}});
  const std::vector<Trial> trials = trials_of_group(experiment, 1, 7);
  std::map<std::string, const Trial*> primes;
  std::set<std::string> probed;
  bool last_block = false;
  for (const Trial& trial : trials) {
    const std::string object = key_text(trial, "object");
    if (key_text(trial, "role") == "prime") {
      REQUIRE(!last_block);
      for (const char* key : {"object", "other"}) {
        REQUIRE(primes.emplace(key_text(trial, key), &trial).second);
        REQUIRE(!probed.contains(key_text(trial, key)));
      }
      continue;
    }
    REQUIRE(probed.insert(object).second);
    last_block = key_text(trial, "lag") == "long";
    const bool attended = key_text(trial, "attention") == "attended";
    REQUIRE(primes.contains(object) == (key_text(trial, "attention") != "unprimed"));
    if (!last_block) REQUIRE(trial.follows == trial.index - 1);
    if (!primes.contains(object)) continue;
    const Trial& prime = *primes[object];
    REQUIRE(trial.follows == prime.index);
    REQUIRE(key_text(prime, attended ? "object" : "other") == object);
    const std::string view = key_text(trial, "view");
    REQUIRE(key_text(prime, attended ? "object_view" : "other_view") ==
            (view == "translated" ? "identical" : view));
    if (view == "reflected") REQUIRE(!find_named(experiment.drawings, "drawing", object).symmetric);
  }
  CHECK(trials.size() == trials_of_group(experiment, 1).size());
}

TEST_CASE("Over the groups, each object is probed once in each cell", "[unit]") {
  const Experiment experiment = load_experiment({"priming"});
  REQUIRE(experiment.groups == 10);
  std::map<std::string, std::set<std::string>> cells;
  for (int group = 0; group < experiment.groups; ++group) {
    for (const Trial& trial : trials_of_group(experiment, group)) {
      if (trial.phase == Phase::practice || key_text(trial, "role") == "prime") continue;
      cells[key_text(trial, "object")].insert(key_text(trial, "attention") +
                                              key_text(trial, "view") + key_text(trial, "lag"));
    }
  }
  CHECK(cells.size() == 100);
  for (const auto& entry : cells) REQUIRE(entry.second.size() == 10);
}

TEST_CASE("A design that needs more objects than there are is refused", "[unit]") {
  CHECK(refusal([] { trials_of_group(load_experiment({.name = "priming", .repeats = 20}), 0); }) ==
        Mentions{"an object serves in one pair only"});
}

TEST_CASE("A misnamed prime voids its probe", "[commands]") {
  const Folder folder;
  folder.must({"simulate", "priming", "--model", "guess"});
  CHECK(folder.rows("SELECT DISTINCT prime.correct = probe.valid, probe.valid = (probe.flags NOT "
                    "LIKE '%void%') FROM responses AS probe JOIN responses AS prime ON "
                    "prime.trial_index = probe.follows") == Words{"1|1"});
}

TEST_CASE("A model yoked to imported primes sees the object that was ignored", "[commands]") {
  const Folder folder;
  folder.must(
      {"import",
       folder.write(
           "t.csv",
           "role,object,attention,view,lag,correct\nprime,dog,ignored,reflected,short,1\nprobe,cat,"
           "ignored,reflected,short,1\nprime,fish,attended,identical,short,1\nprobe,fish,attended,"
           "identical,short,1\nprobe,horse,ignored,identical,long,1\n"),
       "--experiment", "priming", "--subject", "ann"});
  folder.must({"simulate", "priming", "--model", "guess", "--yoked", "ann"});
  CHECK(folder.rows("SELECT condition ->> 'other', condition ->> 'other_view' FROM responses WHERE "
                    "kind = 'model' AND trial_index IN (0, 2)") ==
        Words{"cat|reflected", "horse|identical"});
}

TEST_CASE("A view that is fixed is never turned as well", "[commands]") {
  const Folder folder;
  folder.must({"simulate", "naming", "--model", "guess", "--set", "view=translated"});
  CHECK(folder.rows(
            "SELECT DISTINCT condition ->> 'view', condition ->> 'angle_deg' = 0 FROM responses") ==
        Words{"translated|1"});
}

TEST_CASE("A subject is excluded with a reason, and can be brought back", "[commands]") {
  const Folder folder;
  folder.must({"import",
               folder.write("t.csv", "observer,object,response\nann,car,car\nbob,car,cat\n"),
               "--experiment", "naming"});
  const auto valid = [&] {
    return folder.rows("SELECT observer FROM responses WHERE valid ORDER BY 1");
  };
  CHECK(folder.yoke({"subjects", "--exclude", "bob"}).err == Mentions{"--reason"});
  CHECK(folder.must({"subjects", "--exclude", "bob", "--reason", "asleep"}).out ==
        Mentions{"excluded: asleep"});
  CHECK(valid() == Words{"ann"});
  CHECK(folder.must({"compare", "naming"}).out == Mentions{"bob is excluded, with 1 trials;"});
  folder.must({"export", "--format", "csv", "--out", "shared.csv"});
  CHECK(!folder.read("shared.csv").contains("asleep"));
  folder.must({"subjects", "--include", "bob"});
  CHECK(valid() == Words{"ann", "bob"});
}

}  // namespace
}  // namespace yoke::rig
