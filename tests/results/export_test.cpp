#include <nlohmann/json.hpp>
#include <set>

#include "paradigms/table.hpp"
#include "results/csv.hpp"
#include "stimuli/png.hpp"
#include "tests/check.hpp"
#include "tests/rig/process.hpp"
#include "tests/rig/sitting.hpp"

namespace yoke::rig {
namespace {

using nlohmann::json;

Words column(const std::filesystem::path& file, const std::string& name) {
  const Table table(file, {name});
  Words cells;
  for (std::size_t row = 0; row < table.rows(); ++row) {
    cells.emplace_back(table.text(row, table.column(name).value()));
  }
  return cells;
}

/// Two experiments, ids that BIDS cannot spell, a second visit, a resumed run, a pilot and a model.
void hold_study(const Folder& folder) {
  const auto db = folder / "results.db";
  sit(db, {{"S-1"}, 2});
  sit(db, {{.subject = "S-1", .resume = true}, 1});
  sit(db, {{"s1"}, 2, "a\tb\n\"c\""});
  sit(db, {{"Zoë"}, 2});
  sit(db, {{"Zoë"}, 2});
  sit(db, {.booking = {"try"}, .kind = Kind::pilot});
  folder.must(
      {"import",
       folder.write("in.csv",
                    "observer,arc,angle_deg,item,response,rt_ms\nP9,inter,0,distractor,yes,700\n"),
       "--experiment", "views"});
  folder.must({"simulate", "crowding", "--model", "poder", "--yoked", "Zoë"});
}

TEST_CASE("Text that a spreadsheet would run stays text, and numbers stay numbers", "[unit]") {
  CHECK(csv_text("=1+1") == "'=1+1");
  CHECK(csv_text("@SUM(A1,A2)") == "\"'@SUM(A1,A2)\"");
  CHECK(csv_text(" +A1") == "' +A1");
  CHECK(csv_text("-2+3") == "'-2+3");
  CHECK(csv_text("-2.5") == "-2.5");
  CHECK(csv_text("a\r=b") == "\"a\r=b\"");
  CHECK(csv_text("say \"x\"") == "\"say \"\"x\"\"\"");
}

TEST_CASE("The CSV holds every trial, with a column for each key, and can be imported again",
          "[commands]") {
  const Folder folder;
  sit(folder / "results.db", {{"=cmd()"}, 3, "@A1"});
  folder.must(
      {"simulate", "crowding", "--model", "poder", "--repeats", "2", "--param", "window=0.25"});
  CHECK(folder.must({"export", "--format", "csv", "--out", "all.csv"}).out ==
        Mentions{"3 human and 22 model trials"});
  const auto stored = [&](const std::string& value) {
    return folder.rows("SELECT " + value + " FROM responses ORDER BY observer, trial_index");
  };
  CHECK(column(folder / "all.csv", "x_deg") == stored("condition ->> 'x_deg'"));
  CHECK(column(folder / "all.csv", "trial_id") == stored("trial_id"));
  CHECK(column(folder / "all.csv", "detail") == stored("detail"));
  CHECK(column(folder / "all.csv", "param_window").back() == "0.25");
  CHECK(folder.read("all.csv") == Mentions{",'=cmd(),"});
  CHECK(folder.read("all.csv") == Mentions{",'@A1,"});
  CHECK(column(folder / "all.csv", "observer").front() == "=cmd()");
  CHECK(column(folder / "all.csv", "response").front() == "@A1");

  folder.must({"export", "--format", "csv", "--table", "events", "--out", "events.csv"});
  CHECK(column(folder / "events.csv", "observer") == Words(12, "=cmd()"));
  CHECK(folder.read("events.csv") == Mentions{",'=cmd(),"});
  CHECK(folder.read("events.csv") != Mentions{",=cmd()"});
  CHECK(column(folder / "events.csv", "shown_frames").at(1) == "9");

  folder.must({"export", "crowding", "--format", "csv", "--kind", "model", "--out", "model.csv"});
  folder.must({"import", "model.csv", "--experiment", "crowding", "--db", "again.db"});
  const std::string trials =
      "SELECT condition, response, correct, phase FROM responses WHERE kind = 'model'";
  CHECK(folder.rows(trials, "again.db") == folder.rows(trials));
}

TEST_CASE("An export overwrites nothing, and says what is wrong", "[commands]") {
  const Folder folder;
  sit(folder / "results.db", {.booking = {"S1"}, .kind = Kind::pilot});
  for (const auto& [options, cause] :
       {std::pair{Words{"csv", "--out", "results.db"}, "exists already"},
        {Words{"cvs", "--out", "x"}, "unknown format 'cvs'"},
        {Words{"bids", "--out", "x"}, "add --kind pilot"},
        {Words{"csv", "--out", "x", "--subject", "S2"}, "unknown subject"},
        {Words{"png", "--out", "x"}, "say which trial"},
        {Words{"png", "--out", "x", "--trial", "4"}, "are 0 to 3"}}) {
    const Exit exit = folder.yoke(Words{"export", "--format"} + options);
    CHECK(exit.status == 2);
    CHECK(exit.err == Mentions{cause});
  }
  CHECK(std::distance(std::filesystem::directory_iterator(folder.path()), {}) == 1);
}

TEST_CASE("A BIDS export holds people only, in seconds and metres", "[commands]") {
  const Folder folder;
  hold_study(folder);
  folder.must({"export", "--format", "bids", "--out", "bids/"});
  CHECK(column(folder / "bids/participants.tsv", "observer") == Words{"P9", "S-1", "Zoë", "s1"});
  const std::string id = column(folder / "bids/participants.tsv", "participant_id")[1];
  const std::string stem = fmt::format("bids/{0}/ses-1/beh/{0}_ses-1_task-crowding_", id);
  CHECK(column(folder / (stem + "beh.tsv"), "response_time") == Words(3, "0.4125"));
  // Each trial is 500 ms of fixation, 150 of letters, 300 of blank and 500 of waiting.
  CHECK(column(folder / (stem + "events.tsv"), "onset") == Words{"0", "0.5", "0.65", "0.95", "1.45",
                                                                 "1.95", "2.1", "2.4", "2.9", "3.4",
                                                                 "3.55", "3.85"});
  CHECK(column(folder / (stem + "events.tsv"), "response_time")[0] == "n/a");
  CHECK(column(folder / (stem + "events.tsv"), "response_time")[1] == "0.4125");
  CHECK(json::parse(folder.read(stem + "events.json"))["StimulusPresentation"]["ScreenDistance"] ==
        0.4);
  CHECK_FALSE(json::parse(folder.read("bids/sub-P9/ses-1/beh/sub-P9_ses-1_task-views_beh.json"))
                  .contains("StimulusPresentation"));
}

#ifdef BIDS_VALIDATOR
TEST_CASE("The official validator accepts a BIDS export, and not a broken one", "[commands]") {
  const Folder folder;
  hold_study(folder);
  folder.must({"export", "--format", "bids", "--kind", "human,model,pilot", "--out", "bids"});
  const auto errors = [&] {
    Words keys;
    const json verdict =
        json::parse(Process({BIDS_VALIDATOR, "bids", "--json"}, folder.path()).wait().out);
    for (const json& error : verdict.at("issues").at("errors")) keys.push_back(error["key"]);
    return keys;
  };
  CHECK(errors().empty());
  folder.write("bids/sub-Zo/ses-1/beh/sub-Zo_ses-1_task-crowding_events.tsv", "start\tend\n0\t1\n");
  CHECK(errors().at(0) == "EVENTS_COLUMN_ONSET");
}
#endif

TEST_CASE("A Psych-DS export describes exactly the columns that it has", "[commands]") {
  const Folder folder;
  hold_study(folder);
  folder.must({"export", "--format", "psych-ds", "--out", "ds"});
  std::set<std::string> columns;
  for (const char* file : {"ds/data/study-crowding_data.csv", "ds/data/study-views_data.csv"}) {
    const Table table(folder / file, {"observer"});
    columns.insert(table.header().begin(), table.header().end());
  }
  const json description = json::parse(folder.read("ds/dataset_description.json"));
  std::set<std::string> described;
  for (const json& variable : description["variableMeasured"]) {
    INFO(variable["name"].dump());
    CHECK_FALSE(variable["description"].get<std::string>().empty());
    described.insert(variable["name"].get<std::string>());
  }
  CHECK(described == columns);
  CHECK(description["@type"] == "Dataset");
}

TEST_CASE("A trial's frames are the pictures that were shown", "[commands]") {
  const Folder folder;
  const std::string run = sit(folder / "results.db", {{"S1"}});
  folder.must({"export", "--format", "png", "--trial", run + "-2", "--out", "frames"});
  CHECK(column(folder / "frames/frames.csv", "frames") == Words{"30", "9", "18", "30"});
  const Hash letters{std::stoull(
      folder.rows("SELECT picture_hash FROM events WHERE trial_index = 2 AND timed").at(0), nullptr,
      16)};
  const auto shown = Store(folder / "results.db", Store::Use::existing).still(letters);
  CHECK((folder.read("frames/frame-00001.png") == to_png(*shown, {0, 0, 1920, 1080})));

  folder.must({"simulate", "views", "--model", "guess", "--trials", "1", "--set",
               "event.first_view.ms=50", "--set", "event.second_view.ms=50"});
  folder.must({"export", "views", "--format", "png", "--trial", "0", "--out", "motion"});
  CHECK(folder.read("motion/frames.csv") == Mentions{"frame-00003.png,first_view,2,1\n"});
  CHECK((folder.read("motion/frame-00001.png") != folder.read("motion/frame-00003.png")));
}

}  // namespace
}  // namespace yoke::rig
