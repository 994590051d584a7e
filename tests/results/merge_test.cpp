#include <fmt/ranges.h>

#include <algorithm>

#include "results/store/rows.hpp"
#include "tests/check.hpp"
#include "tests/rig/process.hpp"
#include "tests/rig/sitting.hpp"

namespace yoke::rig {
namespace {

using Contents = std::map<std::string, Words>;

/// Every table's rows, sorted, without the numbers of a log's entries.
Contents contents(const Folder& folder, const std::string& db) {
  Contents all;
  for (const std::string& table :
       folder.rows("SELECT name FROM sqlite_master WHERE type = 'table'", db)) {
    const Words columns = folder.rows(
        fmt::format("SELECT 'quote(' || name || ')' FROM pragma_table_info('{}') WHERE NOT (pk AND"
                    " type = 'INTEGER' AND name GLOB '*_id')",
                    table),
        db);
    all[table] = folder.rows(fmt::format("SELECT {} FROM {}", fmt::join(columns, ","), table), db);
    std::ranges::sort(all[table]);
  }
  return all;
}

/// Gives the subject a row in every table, including any that is added to the schema later.
void fill(const Folder& folder, const std::string& db, const std::string& subject) {
  const std::string run = sit(folder / db, {{subject}});
  folder.must({"simulate", "crowding", "--model", "guess", "--yoked", subject, "--db", db});
  Rows rows(folder / db, Store::Use::existing);
  rows.run("PRAGMA ignore_check_constraints = ON");
  const std::map<std::string, Field> known{{"run_id", run},
                                           {"observer", subject},
                                           {"trial_index", std::int64_t{0}},
                                           {"target", subject + " (4 trials)"},
                                           {"verdict", "right"}};
  for (const TableShape& table : rows.tables()) {
    if (table.name == "job_folders") continue;  // It is about the file, not about anyone.
    if (!rows.all(fmt::format("SELECT 1 FROM {}", table.name)).empty()) continue;
    Row row;
    for (const std::string& column : table.columns) {
      row.push_back(known.contains(column) ? known.at(column)
                                           : Field(fmt::format("{} of {}", column, subject)));
    }
    rows.run(fmt::format("INSERT INTO {} ({}) VALUES ({})", table.name, table.column_list(),
                         fmt::join(std::string(row.size(), '?'), ",")),
             row);
  }
}

TEST_CASE("Merging gives the union of every table, however often and in whatever order",
          "[commands]") {
  const Folder folder;
  fill(folder, "a.db", "Annika");
  fill(folder, "b.db", "Bertil");
  Contents expected = contents(folder, "a.db");
  for (const auto& [table, rows] : contents(folder, "b.db")) {
    REQUIRE(rows.empty() == (table == "job_folders"));
    Words both;
    std::ranges::set_union(expected[table], rows, std::back_inserter(both));
    expected[table] = both;
  }
  CHECK(folder.must({"merge", "a.db", "b.db", "--db", "all.db"}).out ==
        Mentions{"added 8 trials and 2 runs"});
  CHECK(contents(folder, "all.db") == expected);
  folder.must({"merge", "b.db", "all.db", "a.db", "--db", "all.db"});
  CHECK(contents(folder, "all.db") == expected);
  folder.must({"merge", "a.db", "all.db", "--db", "b.db"});
  CHECK(contents(folder, "b.db") == expected);
}

TEST_CASE("A run that was continued elsewhere is completed, and the later mark holds",
          "[commands]") {
  const Folder folder;
  const std::string run = sit(folder / "a.db", {{"S1"}});
  std::filesystem::copy_file(folder / "a.db", folder / "b.db");
  sit(folder / "b.db", {{.subject = "S1", .resume = true}, 3});
  folder.rows("UPDATE runs SET finished = 1", "b.db");
  const auto mark = [&](const char* db, const char* verdict, const char* day) {
    folder.rows(fmt::format("INSERT INTO marks (run_id, trial_index, verdict, marked_at) VALUES"
                            " ('{}', 0, '{}', '2030-01-{}')",
                            run, verdict, day),
                db);
  };
  mark("a.db", "wrong", "02");
  for (const char* verdict : {"right", "wrong", "right"}) mark("b.db", verdict, "01");
  const auto [from, into] = GENERATE(std::pair{"a.db", "b.db"}, std::pair{"b.db", "a.db"});
  folder.must({"merge", from, "--db", into});
  CHECK(folder.rows("SELECT count(*), (SELECT finished FROM runs) FROM responses", into) ==
        Words{"7|1"});
  CHECK(folder.rows("SELECT verdict FROM marks ORDER BY mark_id", into) ==
        Words{"right", "wrong", "right", "wrong"});
}

TEST_CASE("Files that contradict each other are refused, and nothing is merged", "[commands]") {
  const Folder folder;
  sit(folder / "results.db", {{"S1"}});
  std::filesystem::copy_file(folder / "results.db", folder / "copy.db");
  sit(folder / "results.db", {{.subject = "S1", .resume = true}, 1, "D"});
  sit(folder / "copy.db", {{.subject = "S1", .resume = true}, 2, "H"});
  sit(folder / "room.db", {{"S1"}});
  folder.write("notes.db", std::string(200, 'x'));
  const Contents before = contents(folder, "results.db");
  for (const auto& [file, cause] : {std::pair{"copy.db", "hold different attempts"},
                                    {"room.db", "another visit 1 of S1"},
                                    {"notes.db", "not a Yoke"},
                                    {"absent.db", "no file absent.db"}}) {
    const Exit exit = folder.yoke({"merge", file});
    CHECK(exit.status == 2);
    CHECK(exit.err == Mentions{cause});
  }
  CHECK(contents(folder, "results.db") == before);
}

TEST_CASE("Two subjects with one id can be kept apart, or together", "[commands]") {
  const Folder folder;
  sit(folder / "results.db", {{"S1"}});
  sit(folder / "room.db", {{"S1"}});
  folder.must({"simulate", "crowding", "--model", "guess", "--yoked", "S1", "--db", "room.db"});
  const std::string observers = "SELECT observer FROM runs ORDER BY 1";
  folder.must({"merge", "results.db", "room.db", "--same-subjects", "--db", "one.db"});
  CHECK(folder.rows(observers, "one.db") == Words{"S1", "S1", "guess:S1"});
  folder.must({"merge", "room.db", "--rename", "S1=S2"});
  folder.must({"subjects", "--exclude", "S1", "--reason", "slept", "--db", "room.db"});
  folder.must({"merge", "room.db"});
  CHECK(folder.rows(observers) == Words{"S1", "S2", "guess:S2"});
  CHECK(folder.rows("SELECT observer FROM exclusions") == Words{"S2"});
}

TEST_CASE("Erasing a subject empties every table of them, and no byte of theirs remains",
          "[commands]") {
  const Folder folder;
  fill(folder, "results.db", "Annika");
  const Contents before = contents(folder, "results.db");
  REQUIRE(folder.read("results.db").contains("voice of Annika"));
  CHECK(folder.yoke({"erase", "--subject", "Annika"}).err == Mentions{"add --yes"});
  CHECK(folder.yoke({"erase", "--subject", "Anika", "--yes"}).err ==
        Mentions{"did you mean 'Annika'"});
  {
    const Store open(folder / "results.db", Store::Use::existing);
    CHECK(folder.yoke({"erase", "--subject", "Annika", "--yes"}).err ==
          Mentions{"nothing was erased"});
  }
  CHECK(contents(folder, "results.db") == before);

  folder.rows("DELETE FROM erasures");
  folder.must({"erase", "--subject", "Annika", "--yes"});
  for (const auto& [table, rows] : contents(folder, "results.db")) {
    INFO("about_subjects() must know how the table " << table << " refers to a subject");
    CHECK(rows.size() == (table == "erasures" ? 2 : 0));
  }
  for (const auto& file : std::filesystem::directory_iterator(folder.path())) {
    CHECK(!folder.read(file.path().filename()).contains("Annika"));
  }
}

TEST_CASE("An erased subject stays so when their table is imported again", "[commands]") {
  const Folder folder;
  const Words import{
      "import", folder.write("t.csv", "observer,object,response\nann,car,car\n'@bob,car,cat\n"),
      "--experiment", "naming"};
  folder.must(import);
  CHECK(folder.yoke({"merge", "results.db", "--db", "all.db", "--rename", "ann=@bob"}).err ==
        Mentions{"holds both"});
  folder.must({"erase", "--subject", "ann", "--yes"});
  CHECK(folder.must(import).out == Mentions{"Left out ann"});
  const Words visit{"import",
                    folder.write("v.csv", "observer,object,response,visit\nann,cat,cat,2\n"),
                    "--experiment", "naming"};
  CHECK(folder.must(visit).out == Mentions{"Left out ann"});
  folder.must(visit + Words{"--db", "room.db"});
  CHECK(folder.must({"merge", "room.db"}).out == Mentions{"Left out ann"});
  CHECK(folder.rows("SELECT observer FROM responses") == Words{"@bob"});
  CHECK(folder.must({"merge", "results.db", "--db", "room.db"}).out ==
        Mentions{"ann was erased from that file"});
  CHECK(folder.yoke({"merge", "room.db", "--rename", "@bob=Ann"}).err ==
        Mentions{"Ann was erased from results.db"});
  folder.must({"merge", "room.db", "--rename", "ann=cy"});
  CHECK(folder.rows("SELECT observer FROM responses ORDER BY 1") == Words{"@bob", "cy"});
}

TEST_CASE("A fit to an erased subject does not come back from a file without their trials",
          "[commands]") {
  const Folder folder;
  sit(folder / "results.db", {{"ann"}});
  sit(folder / "room.db", {{"bob"}});
  folder.rows(
      "INSERT INTO fits (name, experiment, model, params, target, summary) VALUES"
      " ('a', 'crowding', 'guess', '{}', 'ann (40 trials)', ''),"
      " ('b', 'crowding', 'guess', '{}', 'bob (40 trials)', '')",
      "room.db");
  folder.must({"erase", "--subject", "ann", "--yes"});
  folder.must({"merge", "room.db"});
  CHECK(folder.rows("SELECT name FROM fits") == Words{"b"});
}

TEST_CASE("An erased subject stays so under another spelling of their id", "[commands]") {
  const Folder folder;
  const auto import = [&](const std::string& row) {
    return folder.must({"import", folder.write("t.csv", "observer,object,response\n" + row),
                        "--experiment", "naming"});
  };
  import("007,car,car\n");
  folder.must({"erase", "--subject", "007", "--yes"});
  for (const std::string id : {"7", "7.", "７"}) {
    CHECK(import(id + ",car,car\n").out == Mentions{"Left out " + id});
  }
  CHECK(folder.number("SELECT count(*) FROM responses") == 0);
}

TEST_CASE("An id that differs from another only in letter case is refused", "[commands]") {
  const Folder folder;
  const auto import = [&](const std::string& rows, const char* db) {
    return folder.yoke({"import", folder.write("t.csv", "observer,object,response\n" + rows),
                        "--experiment", "naming", "--db", db});
  };
  const Mentions refused{"S01 and s01 differ only in letter case"};
  CHECK(import("S01,car,car\ns01,cat,cat\n", "results.db").err == refused);
  CHECK(import("S01,car,car\n", "results.db").status == 0);
  CHECK(import("s01,cat,cat\n", "results.db").err == refused);
  CHECK(import("s01,cat,cat\n", "room.db").status == 0);
  CHECK(folder.yoke({"merge", "room.db"}).err == refused);
  CHECK(folder.yoke({"run", "crowding", "--pilot", "--subject", "s01"}).err == refused);
}

TEST_CASE("Erasing leaves others as they were, and a merge does not bring the subject back",
          "[commands]") {
  const Folder folder;
  fill(folder, "a.db", "Ann");
  fill(folder, "b.db", "Annika");
  folder.must({"merge", "a.db", "b.db"});
  folder.must({"erase", "--subject", "Ann", "--yes"});
  CHECK(folder.must({"merge", "a.db"}).out == Mentions{"Left out Ann,"});
  Contents left = contents(folder, "results.db");
  Contents expected = contents(folder, "b.db");
  for (const char* table : {"erasures", "checkpoints"}) left[table] = expected[table];
  CHECK(left == expected);
  CHECK(folder.must({"merge", "results.db", "--db", "a.db"}).out ==
        Mentions{"Ann was erased from that file"});
}

}  // namespace
}  // namespace yoke::rig
