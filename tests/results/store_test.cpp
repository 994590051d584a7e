#include <SQLiteCpp/SQLiteCpp.h>

#include <algorithm>

#include <boost/algorithm/string/replace.hpp>

#include "paradigms/experiment_file.hpp"
#include "results/store/subject_claim.hpp"
#include "tests/check.hpp"
#include "tests/rig/process.hpp"

namespace yoke::rig {
namespace {

TEST_CASE("A file that is foreign, damaged or newer is refused and left as it was", "[commands]") {
  const Folder folder;
  folder.write("notes.db", std::string(200, 'x'));
  SQLite::Database((folder / "other.db").string(), SQLite::OPEN_READWRITE | SQLite::OPEN_CREATE)
      .exec("CREATE TABLE t (x)");
  folder.must({"simulate", "crowding", "--model", "guess", "--db", "newer.db"});
  std::string bytes = folder.read("newer.db");
  folder.write("short.db", bytes.substr(0, bytes.size() / 2));
  folder.write("holed.db", bytes.replace(bytes.size() - 8192, 4096, 4096, 'x'));
  bytes = folder.read("newer.db");
  // The last leaf of trials loses one from its count, which no query would notice.
  std::size_t page = bytes.rfind("\"spacing_deg\":") / 4096 * 4096;
  while (bytes[page] != 0x0A) page -= 4096;
  --bytes[page + 4];
  folder.write("counted.db", bytes);
  bytes = folder.read("newer.db");
  // A changed digit leaves the structure sound.
  boost::replace_all(bytes, "\"x_deg\":10", "\"x_deg\":11");
  folder.write("digit.db", bytes);
  folder.write("byte.db", "x");
  folder.rows("PRAGMA user_version = 3", "newer.db");
  for (const auto& [file, cause] : {std::pair{"notes.db", "not a Yoke"},
                                    {"other.db", "not a Yoke"},
                                    {"short.db", "damaged"},
                                    {"holed.db", "damaged"},
                                    {"counted.db", "damaged"},
                                    {"digit.db", "has changed since it was stored"},
                                    {"byte.db", "not a Yoke"},
                                    {"newer.db", "newer Yoke"}}) {
    const std::string before = folder.read(file);
    for (const Words& command :
         {Words{"simulate", "crowding", "--model", "guess", "--seed", "2", "--db"},
          Words{"compare", "crowding", "--db"}, Words{"merge"}}) {
      CAPTURE(command, file);
      const Exit exit = folder.yoke(command + Words{file});
      CHECK(exit.status == 2);
      CHECK(exit.err == Mentions{cause});
      CHECK((folder.read(file) == before));
    }
  }
  SQLite::Database((folder / "digit.db").string(), SQLite::OPEN_READWRITE)
      .exec(
          "CREATE TEMP TABLE t AS SELECT * FROM attempts WHERE condition ->> 'x_deg' = 11;"
          "UPDATE t SET seal = NULL; REPLACE INTO attempts SELECT * FROM t");
  CHECK(folder.yoke({"merge", "digit.db"}).status == 0);
}

TEST_CASE("A file that may only be read is read whole, and nothing is left beside it",
          "[commands]") {
  using std::filesystem::perms;
  const Folder folder;
  const std::string db = "lab/50% #1?.db";
  create_directory(folder / "lab");
  folder.must({"simulate", "masking", "--model", "guess", "--db", db});
  const std::string expected = folder.must({"compare", "masking", "--db", db}).out;
  permissions(folder / db, perms::owner_read);
  permissions(folder / "lab", GENERATE(perms::owner_all, perms::owner_read | perms::owner_exec));
  // Root is held to permissions once it has no capabilities.
  const Words as_user = geteuid() == 0 ? Words{"setpriv", "--bounding-set=-all"} : Words{};
  const auto yoke = [&](const Words& command) {
    return Process(as_user + yoke_command(command + Words{"--db", db}), folder.path()).wait();
  };
  CHECK(yoke({"compare", "masking"}).out == expected);
  CHECK(yoke({"export", "--format", "csv", "--out", "t.csv"}).status == 0);
  CHECK(yoke({"simulate", "masking", "--model", "guess", "--seed", "2"}).err ==
        Mentions{"permission to write"});
  CHECK(std::distance(std::filesystem::directory_iterator(folder / "lab"), {}) == 1);
  permissions(folder / "lab", perms::owner_all);
}

TEST_CASE("Outputs replace only earlier ones, and other users cannot read them", "[commands]") {
  const Folder folder;
  folder.must({"simulate", "masking", "--model", "guess"});
  using std::filesystem::perms;
  CHECK((status(folder / "results.db").permissions() & perms::others_all) == perms::none);
  for (const char* option : {"--table", "--report"}) {
    CHECK(folder.yoke({"compare", "masking", option, folder.write("raw.csv", "observer\n")}).err ==
          Mentions{"would overwrite"});
    CHECK(folder.read("raw.csv") == "observer\n");
    for (int i = 0; i < 2; ++i) folder.must({"compare", "masking", option, option + 2});
  }
  const Words preview{"preview", "masking", "--out", ".", "--conditions"};
  folder.write("c.csv", "target\nD\nH\n");
  const std::string own = folder.write("stimulus-07.png", "mine");
  CHECK(folder.yoke(preview + Words{"c.csv"}).err == Mentions{"not of an earlier preview"});
  CHECK(std::filesystem::remove(own));
  folder.must(preview + Words{"c.csv"});
  CHECK(exists(folder / "stimulus-02.png"));
  folder.must(preview + Words{folder.write("c.csv", "target\nD\n")});
  CHECK(!exists(folder / "stimulus-02.png"));
}

/// A robot's runs, on a virtual display and with no display, and models yoked and fitted. Every
/// table has rows. Never replace a file: a new format adds another beside it.
TEST_CASE("A file of any format opens whole", "[commands]") {
  const std::string stored = fmt::format("{}/format-{}.db", FORMATS, GENERATE(1, 2));
  const Folder folder;
  for (const char* name : {"results.db", "as-it-was.db"}) {
    std::filesystem::copy(stored, folder / name);
  }
  const std::string bytes = folder.read("results.db");
  folder.must({"compare", "crowding"});
  CHECK((folder.read("results.db") == bytes));
  folder.must({"simulate", "crowding", "--model", "guess", "--yoked", "R1", "--seed", "7"});
  folder.must({"compare", "crowding", "--subject", "R1", "--report", "report.html"});
  folder.must({"export", "--format", "png", "--subject", "R1", "--trial", "0", "--out", "png"});
  folder.must({"merge", "results.db", "--db", "merged.db"});
  folder.must({"merge", "as-it-was.db", "--db", "merged.db"});
  CHECK(folder.must({"subjects"}).out == Mentions{"looked away"});
  CHECK(folder.must({"simulate", "views", "--model", "fitted", "--db", "merged.db"}).out ==
        Mentions{"in 1 run of"});

  // The old file's own views say what it holds.
  for (const char* view : {"responses", "side_by_side", "events", "gaze", "utterances", "marks",
                           "run_log", "exclusions", "fits", "erasures"}) {
    CAPTURE(view);
    const std::string columns =
        folder
            .rows(fmt::format(
                      "SELECT group_concat('quote([' || name || '])') FROM pragma_table_info('{}')",
                      view),
                  "as-it-was.db")
            .at(0);
    const auto rows = [&](const char* file) {
      Words all = folder.rows(fmt::format("SELECT {} FROM {}", columns, view), file);
      std::ranges::sort(all);
      return all;
    };
    REQUIRE(!rows("as-it-was.db").empty());
    CHECK(std::ranges::includes(rows("results.db"), rows("as-it-was.db")));
    CHECK(std::ranges::includes(rows("merged.db"), rows("as-it-was.db")));
  }
}

TEST_CASE("A trial that waits in the subject's file is stored whole, once, by the next command",
          "[unit]") {
  const Folder folder;
  Store store(folder / "results.db", Store::Use::person);
  Run run = run_of(load_experiment({"crowding"}), 1);
  run.id = "r";
  store.transaction([&] { store.add(run); });
  {
    SubjectClaim claim(store, "ann");
    claim.keep({.run_id = "r",
                .trial_id = "r-0",
                .condition = "{}",
                .response = "D",
                .correct = false,
                .rt = Milliseconds{431.25},
                .flags = {"anticipation", "resumed"},
                .events = {{1,
                            "letters",
                            true,
                            Frames{9},
                            {Instant{Seconds{2}}, Instant{Seconds{2.15}}, Frames{10}}}}});
    CHECK(refusal([&] { SubjectClaim(store, "ann"); }) == Mentions{"already in a run"});
    store_waiting_trials(store);
    CHECK(store.attempts("r").empty());
  }
  store_waiting_trials(store);
  store_waiting_trials(store);
  CHECK(folder.rows("SELECT response, correct, expected, rt_ms, flags FROM responses") ==
        Words{"D|0||431.25|anticipation,resumed"});
  CHECK(folder.rows("SELECT name, planned_frames, shown_frames, offset_s FROM events") ==
        Words{"letters|9|10|2.15"});
  CHECK_THROWS(folder.rows("UPDATE attempts SET response = 'H'"));
}

TEST_CASE("A waiting trial whose results file has gone is set aside", "[unit]") {
  const Folder folder;
  Store store(folder / "results.db", Store::Use::person);
  SubjectClaim(store, "ann").keep({.run_id = "elsewhere", .response = "D"});
  store_waiting_trials(store);
  CHECK(std::ranges::count_if(
            std::filesystem::directory_iterator(folder.path()),
            [](const auto& entry) { return entry.path().extension() == ".json"; }) == 1);
}

}  // namespace
}  // namespace yoke::rig
