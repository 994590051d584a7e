// erase.
#include <fmt/ranges.h>
#include <unistd.h>

#include <iostream>

#include "results/store/erase.hpp"
#include "runtime/cli/commands.hpp"
#include "runtime/cli/common.hpp"
#include "runtime/engine/job_array.hpp"
#include "stimuli/error.hpp"

namespace yoke {
namespace {

struct EraseOptions {
  std::string subject;
  bool yes = false;
};

void erase_command(const Common& common, const EraseOptions& options) {
  const std::string subject = observer_id(options.subject, "--subject");
  std::vector<std::string> counts;
  for (const auto& [table, count] : rows_about(common.db, subject)) {
    counts.push_back(fmt::format("{} {}", table, count));
  }
  if (!options.yes) {
    fmt::print(stderr,
               "This removes, for good, the rows about {} and the models yoked to them: {}.\n",
               subject, fmt::join(counts, ", "));
    if (isatty(STDIN_FILENO) == 0) throw BadInput("nothing was erased; add --yes to go ahead");
    fmt::print(stderr, "Type the subject's id to go ahead: ");
    std::string typed;
    std::getline(std::cin, typed);
    if (typed != options.subject) throw BadInput("that is not {}, so nothing was erased", subject);
  }
  for (const JobArray& array : job_arrays_of(common.db)) {
    if (!array.erase(subject)) continue;
    fmt::print("Erased {} from the job in {}.\n", subject, proximate(array.folder()).string());
  }
  erase_subject(common.db, subject);
  fmt::print(
      "Erased {} from {}. Rows removed: {}.\n"
      "Other copies are untouched: backups, exports, reports, imported files, other rooms' "
      "files, and job folders that have moved in relation to this file.\n",
      subject, common.db.string(), fmt::join(counts, ", "));
}

}  // namespace

void add_erase(Command command) {
  auto& common = command.keep<Common>();
  auto& options = command.keep<EraseOptions>();
  command.option("--subject", "ID", options.subject, "Who has withdrawn").required();
  command.flag("--yes", options.yes, "Do not ask first");
  common.add_db(command);
  command.examples({"yoke erase --subject S07"});
  command.on_run([&] { erase_command(common, options); });
}

}  // namespace yoke
