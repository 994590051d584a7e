#include "stimuli/random.hpp"
#include "tests/check.hpp"
#include "tests/rig/estimates.hpp"

namespace yoke::rig {
namespace {

/// Made-up trials of an observer who is at 70% where spacing is `factor` times eccentricity.
std::string trials_of(const std::string& who, const char* kind, double factor, int valid = 1) {
  Random random(hash_of(who));
  std::string rows;
  for (int trial = 0; trial < 1200; ++trial) {
    const double x = trial % 2 == 0 ? 5 : -10;
    const double ratio = std::pow(1.3, trial / 2 % 6 - 2.5);
    const double p = 1 - 8.0 / 9 * std::pow(0.3 * 9 / 8, std::pow(ratio, 2.5));
    rows += fmt::format("{},{},{},{},{},{}\n", who, kind, x, ratio * factor * std::abs(x),
                        static_cast<double>(random.below(1000)) < 1000 * p, valid);
  }
  return rows;
}

void import_rows(const Folder& folder, const std::string& rows) {
  folder.must({"import",
               folder.write("t.csv", "observer,kind,x_deg,spacing_deg,correct,valid\n" + rows),
               "--experiment", "crowding"});
}

Condition radial() { return {{"axis", std::string("radial")}}; }

TEST_CASE("Each pilot is compared with the model that was yoked to them", "[commands]") {
  const Folder folder;
  std::string rows = "observer,kind,x_deg,spacing_deg,target,flankers,response\n";
  for (int i = 0; i < 400; ++i) {
    rows += fmt::format("{},pilot,5,{},D,KN,{}\n", i % 2 == 0 ? "ann" : "bob", 1 + i / 400.0,
                        "DHD"[i % 3]);
  }
  folder.must({"import", folder.write("t.csv", rows), "--experiment", "crowding"});
  folder.must({"simulate", "crowding", "--model", "guess", "--yoked", "all"});
  folder.must({"compare", "crowding", "--table", "table.csv"});
  for (const char* pilot : {"ann", "bob"}) {
    CHECK(folder.read("table.csv") ==
          Mentions{fmt::format("pilot {0}),{0},error_consistency", pilot)});
  }
}

TEST_CASE("People pool into a group; pilots and invalid trials never do", "[commands]") {
  const Folder folder;
  import_rows(folder, trials_of("ann", "human", 0.2) + trials_of("bob", "human", 0.45) +
                          trials_of("bob", "human", 3, 0) + trials_of("cy", "pilot", 0.9));
  const Exit exit = folder.must({"compare", "crowding", "--table", "table.csv"});
  CHECK(exit.out == Mentions{"1200 invalid"});
  CHECK(exit.out == Mentions{"1200 pilot trials are left out"});
  CHECK(folder.read("table.csv").starts_with("observer,versus,measure,at,value,low,high,n"));
  CHECK(from_table(folder, "ann", "bouma_factor", radial()).value == Approx(0.2).epsilon(0.06));
  CHECK(from_table(folder, "humans", "bouma_factor", radial()).value == Approx(0.3).epsilon(0.06));

  folder.must({"compare", "crowding", "--subject", "cy", "--table", "table.csv"});
  CHECK(from_table(folder, "cy", "bouma_factor", radial()).value == Approx(0.9).epsilon(0.06));
  CHECK(folder.read("table.csv") != Mentions{"human"});
}

TEST_CASE("Runs with other settings or parameters stay apart unless pooled", "[commands]") {
  const Folder folder;
  const Words simulate{"simulate", "crowding", "--model", "poder", "--trials", "30"};
  folder.must(simulate);
  folder.must(simulate + Words{"--param", "noise=0.3"});
  CHECK(folder.must({"compare", "crowding"}).out == Mentions{"poder (noise=0.3)"});
  folder.must(simulate + Words{"--set", "size_deg=1"});
  CHECK(folder.must({"compare", "crowding"}).out == Mentions{"differs in: keys.size_deg="});
  CHECK(folder.must({"compare", "crowding", "--pool"}).out ==
        Mentions{"poder (noise=0.025): 48 trials used"});
  CHECK(folder.must({"compare", "crowding", "--by", "target"}).out == Mentions{"target=Z"});
}

TEST_CASE("Each run is fitted with its own chance level, and a partial mean says so",
          "[commands]") {
  const Folder folder;
  const Words two{"--set", "keys.target.draw=['D', 'H']", "--set", "question.options=['D', 'H']"};
  folder.must(
      Words{"import",
            folder.write("t.csv", "observer,kind,x_deg,spacing_deg,correct,valid\n" +
                                      trials_of("ann", "human", 0.3) + "ann,human,7,1,1,1\n"),
            "--experiment", "crowding"} +
      two);
  const std::string plain = folder.must({"compare", "crowding"}).out;
  CHECK(plain == folder.must(Words{"compare", "crowding"} + two).out);
  CHECK(plain == Mentions{"(2 of 3 places)"});
}

TEST_CASE("A subject's id stays text in the table and the report", "[commands]") {
  const Folder folder;
  import_rows(folder, trials_of("=1+1</script><b>", "human", 0.3));
  folder.must({"compare", "crowding", "--table", "table.csv", "--report", "report.html"});
  CHECK(folder.read("table.csv") == Mentions{"\n'=1+1"});
  CHECK(folder.read("report.html") != Mentions{"</script><b>"});
}

#ifdef CHROMIUM
TEST_CASE("The report draws a person and a model in a browser, from the one file", "[commands]") {
  const Folder folder;
  import_rows(folder, trials_of("<b>ann", "human", 0.3));
  folder.must({"simulate", "crowding", "--model", "poder", "--yoked", "all"});
  folder.must({"compare", "crowding", "--report", "report.html"});
  Words browser{CHROMIUM,
                "--headless",
                "--disable-gpu",
                "--disable-quic",
                "--no-first-run",
                "--disable-background-networking",
                "--disable-component-update",
                "--disable-sync",
                "--user-data-dir=profile",
                "--enable-logging=stderr",
                "--virtual-time-budget=5000",
                "--dump-dom",
                "file://" + (folder / "report.html").string()};
  if (geteuid() == 0) browser.emplace_back("--no-sandbox");
  const Exit exit = Process(browser, folder.path()).wait();
  CHECK(exit.err != Mentions{"CONSOLE"});
  const std::string page = exit.out.substr(0, exit.out.find("</main>"));
  const std::string functions = page.substr(std::min(page.size(), page.find("<details")));
  for (const char* colour : {"#0072b2", "#d55e00"}) {
    CHECK(functions.contains(fmt::format(R"(stroke="{}" stroke-width="1.8")", colour)));
  }
  for (const char* text :
       {">Eccentricity (deg)<", "&lt;b&gt;ann", " src=\"data:image/png", "Kurzawski", ">Agreement<",
        ">Timing<", ">Single trials<", "withheld: the stimuli were reconstructed", ">Save SVG<",
        "were collected elsewhere and imported"}) {
    INFO(text);
    CHECK(page.contains(text));
  }
}
#endif

}  // namespace
}  // namespace yoke::rig
