#include "tests/rig/workbook.hpp"

#include "paradigms/table.hpp"
#include "tests/check.hpp"
#include "tests/rig/stroop.hpp"

namespace yoke::rig {
namespace {

Table sheet_of(const std::vector<WorkbookSheet>& sheets, const std::string& sheet = "") {
  return {Folder().write("t.xlsx", workbook(sheets)) + sheet, {"x_deg", "target"}};
}

TEST_CASE("A workbook's table is found under titles, beside notes and on any sheet", "[unit]") {
  const Table table =
      sheet_of({{"Read me", {"target"}},
                {"Trials", {"My trials", "", ",X deg, Target ", ",-2.5,שלום", "", ",1.234,7"}},
                {"Empty", {}}});
  REQUIRE(table.rows() == 2);
  CHECK(table.number(0, 1) == -2.5);
  CHECK(table.number(1, 1) == 1.234);
  CHECK(table.text(0, table.column("target").value()) == "שלום");
  CHECK(table.text(1, 2) == "7");
  CHECK(table.where(1) == Mentions{"t.xlsx#Trials:6"});
}

TEST_CASE("A cell gives what Excel shows, and never a number that it does not mean", "[unit]") {
  const Table table =
      sheet_of({{"S",
                 {"x_deg,target",
                  R"(><f>0.1+0.2</f><v>0.30000000000000004</v>, t="str"><f>NOSUCH(A2)</f><v>D</v>)",
                  R"( s="1"><v>45322</v>, s="2"><v>7</v>)", R"(><f>1+1</f>, t="b"><v>1</v>)",
                  R"(1, t="inlineStr"><is><t>K</t></is>)"}}});
  CHECK(table.number(0, 0) == 0.3);
  CHECK(table.text(0, 1) == "D");
  CHECK(refusal([&] { table.number(1, 0); }) == Mentions{"t.xlsx:3: x_deg is '2024-01-31'"});
  CHECK(table.text(1, 1) == "007");
  CHECK(refusal([&] { table.number(2, 0); }) == Mentions{"t.xlsx:4: x_deg is a formula"});
  CHECK(table.flag(2, 1));
  CHECK(table.text(3, 1) == "K");
}

TEST_CASE("Two sheets that both fit need a name, and a damaged workbook is refused", "[unit]") {
  const std::vector<WorkbookSheet> two{{"Day 1", {"x_deg", "1"}}, {"Day 2", {"x_deg", "2"}}};
  CHECK(refusal([&] { sheet_of(two); }) == Mentions{"t.xlsx#Day 1'"});
  CHECK(sheet_of(two, "#Day 2").number(0, 0) == 2);
  CHECK(refusal([&] { sheet_of(two, "#Day2"); }) == Mentions{"did you mean 'Day 2'"});
  const Folder folder;
  for (const std::string& bytes :
       {workbook(two).substr(0, 900), std::string("x_deg\n1\n"), std::string()}) {
    CHECK(refusal([&] { Table(folder.write("t.xlsx", bytes), {"x_deg"}); }) ==
          Mentions{"not a sound xlsx"});
  }
  CHECK(refusal([&] { Table(folder.write("t.xls", ""), {}); }) == Mentions{"save it as xlsx"});
}

TEST_CASE("The robot runs the manual's Stroop task from a workbook", "[window]") {
  Lab lab;
  lab.folder.write("words.xlsx", workbook({{"Sheet1",
                                            {"text,letterColor,corrAns,congruent", "red,red,red,1",
                                             "red,green,green,0", "green,blue,blue,0"}}}));
  CHECK(take_stroop(lab, {"--repeats", "1", "--set", "practice.repeats=0", "--set",
                          "design.repeat_invalid=false", "--set", "event.word.ms=20000"}) == 3);
  CHECK(
      lab.folder.rows("SELECT condition ->> 'text', response, correct FROM responses ORDER BY 2") ==
      Words{"green|blue|1", "red|green|1", "red|red|1"});
}

}  // namespace
}  // namespace yoke::rig
