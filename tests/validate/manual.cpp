// Runs the commands that the manual shows, page by page, with a robot for the subject.
#include <boost/algorithm/string.hpp>
#include <map>

#include "tests/rig/manual.hpp"
#include "tests/rig/sitting.hpp"
#include "tests/rig/stroop.hpp"
#include "tests/rig/voice_scenarios.hpp"
#include "tests/rig/workbook.hpp"
#include "tests/validate/checks.hpp"

namespace yoke::rig {
namespace {

/// These need an instrument, a cluster, a compiler or someone typing, and have tests of their own.
bool needs_more(const std::string& line) {
  return !line.starts_with("yoke ") ||
         std::ranges::any_of(
             std::array{"yoke rig", "--slurm", "merge job", "dots.toml", "yoke score"},
             [&](const char* part) { return line.contains(part); });
}

/// The files that a page takes its reader to have. $0 is the program.
std::string prelude(const std::string& page) {
  const std::map<std::string, std::string> by_page{
      {"crowding-displays.md",
       "awk -F, 'NR == 1 || $1 == 5' $DATA/crowding-smithers2023/trials.csv > trials.csv"},
      {"export.md", "cp results.db room1.db; cp results.db room2.db"},
      {"fit.md",
       "rm results.db*; head -n 1400 $DATA/crowding-kurzawski/trials.csv | awk -F, -v OFS=, 'NR > "
       "1 { $2 = NR < 700 ? \"S01\" : \"S02\" } 1' > trials.csv; \"$0\" import trials.csv "
       "--experiment crowding"},
      {"images.md", "ln -s $DATA/consistency-geirhos/* .; ln -s stimuli/edges photos"},
      {"own-models.md", "ln -s $DATA/mobilenet-v2-imagenet/* ."},
      {"tables.md",
       "ln -s $DATA/crowding-kurzawski/trials.csv .; mkdir data; printf "
       "'observer,corrAns,response\\np1,red,r\\n' > data/p1.csv"}};
  return by_page.contains(page) ? by_page.at(page) : "";
}

Words commands_of(const std::string& page) {
  Words lines;
  for (const std::string& block : code_blocks(page, "sh")) {
    Words own;
    boost::split(own, boost::erase_all_copy(block, "\\\n"), boost::is_any_of("\n"));
    for (const std::string& line : own) {
      lines.push_back(boost::trim_copy(line.substr(0, line.find('#'))));
    }
  }
  std::erase(lines, "");
  return lines;
}

/// It answers each trial aloud, with a key of every built-in experiment, and with clicks.
void sit_through(Lab& lab, Booth& booth, Process& program) {
  const Wave word = spoken("hello");
  const Instant start = now();
  while (program.running() && now() - start < Seconds{240}) {
    const bool trial = lab.next_trial(Seconds{2}).has_value();
    booth.say(word, now() + Milliseconds{300});
    std::this_thread::sleep_for(Milliseconds{trial ? 600 : 0});
    for (const char key : std::string_view("dfryc5")) lab.robot.tap(key);
    if (trial) lab.robot.click(850, 878);  // The first row of words.
  }
}

void check_page(const std::string& page, const Folders& folders, Checks& checks) {
  Lab lab({.size = "1920x1080", .keep = Photodiode::Keep::nothing});
  Booth booth;
  const Words environment = booth.environment() + Words{"DATA=" + folders.data.string()};
  lab.folder.write("stroop.toml", manual_stroop());
  lab.folder.write(
      "words.xlsx",
      workbook({{"Words",
                 {"text,letterColor,corrAns,congruent", "red,red,red,1", "red,green,green,0"}}}));
  for (const auto& [subject, experiment] :
       {std::pair{"S01", "crowding"}, {"S02", "crowding"}, {"S07", "priming"}}) {
    Sitting sitting{.trials = 14, .kind = Kind::human, .experiment = experiment};
    sitting.booking.subject = subject;
    sit(lab.folder / "results.db", sitting);
  }
  lab.start(Words{"bash", "-c", prelude(std::filesystem::path(page).filename())} + yoke_command({}),
            environment)
      .wait();
  for (const std::string& line : commands_of(page)) {
    if (needs_more(line)) {
      fmt::print("      not run: {}\n", line);
      continue;
    }
    const bool person = line.starts_with("yoke run");
    const std::string command =
        person ? line.substr(0, line.find(" --trials")) +
                     (page.ends_with("tutorial.md") ? " --trials 60" : " --trials 4")
        : line.starts_with("yoke erase") ? line + " --yes"
                                         : line;
    Process& program = lab.start(
        Words{"bash", "-c", "exec \"$0\"" + command.substr(4)} + yoke_command({}), environment);
    if (person) sit_through(lab, booth, program);
    const Exit exit = program.wait(Seconds{person ? 1 : 600});
    checks.within(fmt::format("{} ({:.0f} s)", command, exit.wall.count()), exit.status, 0, 0);
    if (exit.status != 0) fmt::print("{}\n", exit.err);
  }
}

}  // namespace

void check_manual(const Folders& folders, Checks& checks) {
  for (const std::string& page : manual_pages()) {
    fmt::print("      {}\n", page);
    if (!std::ranges::all_of(commands_of(page), needs_more)) check_page(page, folders, checks);
  }
}

}  // namespace yoke::rig
