#include "tests/check.hpp"
#include "tests/rig/process.hpp"

namespace yoke::rig {
namespace {

constexpr const char* kTrials =
    "observer,visit,x_deg,spacing_deg,target,flankers,response,rt_ms,ok\n"
    "ann,1,10,2,D,HK,d,612.5,1\n"
    "bob,2,40,30,H,,K,,0\n"
    "ann,1,10,0.01,S,VZ,,NA,1\n";

Exit import(const Folder& folder, std::string_view csv,
            const Words& options = {"--map", "valid=ok"}) {
  return folder.yoke(Words{"import", folder.write("trials.csv", csv), "--experiment", "crowding"} +
                     options);
}

TEST_CASE("Imported trials keep their values at any size, and can be yoked to", "[commands]") {
  const Folder folder;
  REQUIRE(import(folder, kTrials).status == 0);
  CHECK(folder.rows("SELECT observer, kind, visit, trial_index, condition ->> 'spacing_deg', "
                    "expected, response,"
                    " correct, rt_ms, valid, flags FROM responses ORDER BY 1, 4") ==
        Words{"ann|human|1|0|2|D|D|1|612.5|1|", "ann|human|1|1|0.01|S||0||1|",
              "bob|human|2|0|30|H|K|0||0|reconstructed"});
  folder.must({"simulate", "crowding", "--model", "poder", "--yoked", "all"});
  CHECK(folder.rows("SELECT subject, valid, model FROM side_by_side ORDER BY 1") ==
        Words{"ann|1|poder", "ann|1|poder", "bob|0|poder"});
}

TEST_CASE("A model sees an imported stimulus that is off the nominal screen", "[commands]") {
  const Folder folder;
  import(folder, "observer,x_deg,y_deg,size_deg,axis,expected,response\nann,0,30,3,none,R,R\n", {});
  folder.must({"simulate", "crowding", "--model", "poder", "--yoked", "ann"});
  CHECK(folder.rows("SELECT model_response FROM side_by_side") == Words{"R"});
}

TEST_CASE("Importing twice never doubles a trial", "[commands]") {
  const Folder folder;
  import(folder, kTrials);
  const auto stored = [&] { return folder.number("SELECT count(*) FROM responses"); };
  CHECK(import(folder, kTrials).out == Mentions{"3 were there already"});
  CHECK(import(folder, fmt::format("Saved again\n{}\n", kTrials)).status == 0);
  CHECK(import(folder, kTrials, {}).err == Mentions{"are in results.db already"});
  CHECK(stored() == 3);
  CHECK(import(folder, fmt::format("{}ann,1,5,1,N,DO,N,500,1\n", kTrials)).status == 0);
  CHECK(stored() == 4);
}

TEST_CASE("Stored trials are recognised in another order, or inside a larger file", "[commands]") {
  const auto rows = [](int first, int last, int step) {
    std::string csv = "observer,spacing_deg,target,response\n";
    for (int i = first; i != last; i += step) csv += fmt::format("ann,{},D,H\n", 1 + i / 100.0);
    return csv;
  };
  const Folder folder;
  REQUIRE(import(folder, rows(0, 20, 1), {}).status == 0);
  REQUIRE(import(folder, rows(20, 40, 1), {}).status == 0);
  for (const std::string& again : {rows(19, -1, -1), rows(2, 20, 1), rows(0, 40, 1)}) {
    CHECK(import(folder, again, {}).err == Mentions{"are in results.db already"});
  }
  CHECK(folder.rows("SELECT visit, count(*) FROM responses GROUP BY 1") == Words{"1|20", "2|20"});
}

TEST_CASE("What was not logged is completed so as to agree with what was", "[commands]") {
  std::string csv = "observer,axis,spacing_deg,response,correct\nann,none,NA,D,1\n";
  for (int i = 0; i < 40; ++i) csv += "ann,radial,2,H,0\n";
  const Folder folder;
  REQUIRE(import(folder, csv, {}).status == 0);
  CHECK(folder.rows("SELECT DISTINCT correct = (expected = response) FROM responses") ==
        Words{"1"});
}

TEST_CASE("Trials that two files share are not counted twice", "[commands]") {
  const auto rows = [](int first, int last) {
    std::string csv = "observer,target,response,rt_ms\n";
    for (int i = first; i < last; ++i) csv += fmt::format("7,D,H,{}\n", 400 + i);
    return csv;
  };
  const Folder folder;
  REQUIRE(import(folder, rows(0, 50), {}).status == 0);
  CHECK(import(folder, rows(38, 100), {}).err == Mentions{"are in results.db already"});
  CHECK(import(folder, rows(50, 100), {}).out == Mentions{"their visit 2"});
  for (const std::string id : {"007", "7.", "７"}) {
    CHECK(import(folder, "observer,target,response\n" + id + ",D,H\n", {}).err ==
          Mentions{"the ids 7 and " + id + " differ only in"});
  }
  CHECK(folder.number("SELECT count(*) FROM responses") == 100);
}

TEST_CASE("Groups of people in one file may each have their own settings", "[commands]") {
  const Folder folder;
  const std::string csv = "observer,target,response\nann,D,D\nbob,H,D\n";
  CHECK(import(folder, csv, {"--where", "observer=ann"}).status == 0);
  CHECK(import(folder, csv, {"--where", "observer=bob", "--set", "x_deg=8"}).status == 0);
  CHECK(import(folder, csv, {"--set", "x_deg=8"}).err == Mentions{"trials of ann"});
  CHECK(folder.rows("SELECT condition ->> 'x_deg' FROM responses ORDER BY 1") == Words{"5", "8"});
}

TEST_CASE("A key that the analysis uses is worked out or refused, and never made up",
          "[commands]") {
  const Folder folder;
  const auto views = [&](const std::string& header, const std::string& rows) {
    std::string csv = header;
    for (int i = 0; i < 10; ++i) csv += rows;
    return folder.yoke({"import", folder.write("v.csv", csv), "--experiment", "views"});
  };
  CHECK(views("observer,arc,turn,response,correct\n", "ann,inter,0,no,1\n").err ==
        Mentions{"--map angle_deg=COLUMN"});
  CHECK(views("observer,arc,angle_deg,correct\n", "ann,inter,0,1\n").err ==
        Mentions{"no column item"});
  views("observer,arc,angle_deg,response,correct\n", "ann,inter,0,no,1\nann,inter,15,no,0\n");
  views("observer,arc,angle_deg,expected,response\n", "bob,inter,0,no,no\nbob,inter,15,yes,no\n");
  CHECK(folder.rows("SELECT condition ->> 'angle_deg', condition ->> 'item', count(*) FROM "
                    "responses GROUP BY 1, 2") == Words{"0|distractor|20", "15|target|20"});

  const std::string elsewhere = "observer,ecc,spacing_deg,target,response\nann,10,2,D,D\n";
  CHECK(import(folder, elsewhere, {}).err == Mentions{"Columns not used: ecc"});
  CHECK(import(folder, elsewhere, {"--set", "x_deg=10"}).status == 0);
  CHECK(import(folder, "observer,x_deg,gap,target,response\nbob,10,3,D,D\n", {}).err ==
        Mentions{"--map spacing_deg=COLUMN"});
}

TEST_CASE("A bad row is named, and nothing is imported", "[commands]") {
  const auto [row, cause] =
      GENERATE(std::pair{"cy,1,ten,2,D,HK,D,1,1", "trials.csv:5: x_deg is 'ten'"},
               std::pair{"cy,1,10,2,D,HK,Q,1,1", "trials.csv:5: unknown response 'Q'"},
               std::pair{"cy,1,10,2,D,H,D,1,1", "trials.csv:5: "},
               std::pair{"cy,1,10,2,,HK,D,1,1", "cannot score"},
               std::pair{",1,10,2,D,HK,D,1,1", "trials.csv:5: observer"});
  const Folder folder;
  const Exit exit = import(folder, fmt::format("{}{}\n", kTrials, row));
  CHECK(exit.status == 2);
  CHECK(exit.err == Mentions{cause});
  CHECK_FALSE(std::filesystem::exists(folder / "results.db"));
}

TEST_CASE("A key does not take its default while its column has a near name", "[commands]") {
  const Folder folder;
  const std::string csv = "observer,Spacing,target,response\nann,3,D,D\n";
  CHECK(import(folder, csv, {}).err == Mentions{"--map 'spacing_deg=spacing'"});
  CHECK(import(folder, csv, {"--map", "spacing_deg=Spacing"}).status == 0);
  CHECK(folder.number("SELECT condition ->> 'spacing_deg' FROM responses") == 3);
}

TEST_CASE("What was logged stands against --set, and the command says so", "[commands]") {
  const Folder folder;
  const std::string csv = "observer,x_deg,target,response\nann,10,D,D\n";
  CHECK(import(folder, csv, {"--set", "x_deg=5"}).out == Mentions{"The file has x_deg"});
  CHECK(folder.number("SELECT condition ->> 'x_deg' FROM responses") == 10);
}

}  // namespace
}  // namespace yoke::rig
