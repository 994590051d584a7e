// merge.
#include <fmt/ranges.h>

#include "results/store/merge.hpp"
#include "runtime/cli/commands.hpp"
#include "runtime/cli/common.hpp"
#include "runtime/engine/job_array.hpp"
#include "runtime/external/slurm.hpp"
#include "stimuli/counted.hpp"
#include "stimuli/error.hpp"

namespace yoke {
namespace {

namespace fs = std::filesystem;

struct MergeRequest {
  std::vector<std::string> files;
  std::vector<std::string> renames;
  MergeOptions options;
};

void merge_file(const fs::path& file, const fs::path& db, const MergeOptions& options) {
  // `yoke merge *.db` names the target too.
  if (fs::exists(db) && fs::equivalent(file, db)) return;
  const MergeSummary summary = merge_results(file, db, options);
  fmt::print("{}: added {} and {} to {}.\n", file.string(), counted(summary.trials, "trial"),
             counted(summary.runs, "run"), db.string());
  for (const std::string& subject : summary.withdrawn) {
    fmt::print(
        "  Left out {}, who was erased from {}. Erase them from {} too, or --rename someone else "
        "of that id.\n",
        subject, db.string(), file.string());
  }
  for (const std::string& subject : summary.lingering) {
    fmt::print("  {} was erased from that file, but is still in {}. See `yoke erase`.\n", subject,
               db.string());
  }
  for (const std::string& table : summary.foreign) {
    fmt::print("  Left out the table {}, which is not Yoke's.\n", table);
  }
}

void merge_command(const Common& common, MergeRequest request) {
  if (!request.renames.empty() && request.files.size() > 1) {
    throw BadInput("--rename is about one file's subjects; merge that file by itself");
  }
  for (const std::string& rename : request.renames) {
    const auto [from, to] = split_assignment(rename, "--rename");
    request.options.renames[observer_id(from, "--rename")] = observer_id(to, "--rename");
  }
  for (const std::string& file : request.files) {
    if (!fs::exists(file)) throw BadInput("there is no file {}, so nothing was merged", file);
  }
  std::vector<std::string> gaps;
  for (const std::string& file : request.files) {
    if (!fs::is_directory(file)) {
      merge_file(file, common.db, request.options);
      continue;
    }
    const JobArray array(file);
    if (const std::vector<int> left = array.unfinished(); !left.empty()) {
      gaps.push_back(fmt::format("in {}, tasks {} have not finished", file, task_list(left)));
    }
    for (const fs::path& part : array.finished_files()) {
      merge_file(fs::proximate(part), common.db, request.options);
    }
  }
  if (gaps.empty()) return;
  throw std::runtime_error(
      fmt::format("{}. The rest is merged. Wait for them, or see their logs and repeat the "
                  "simulate command; then merge again",
                  fmt::join(gaps, "; ")));
}

}  // namespace

void add_merge(Command command) {
  auto& common = command.keep<Common>();
  auto& request = command.keep<MergeRequest>();
  command
      .option("FILE", "", request.files, "Results files, or a job array's folder, to add to --db")
      .required();
  command.option("--rename", "OLD=NEW", request.renames,
                 "Give one of the file's subjects another id");
  command.flag("--same-subjects", request.options.same_subjects,
               "An id and visit that two files share is one person who sat twice");
  common.add_db(command);
  command.examples({"yoke merge room1.db room2.db --db all.db", "yoke merge job"});
  command.on_run([&] { merge_command(common, request); });
}

}  // namespace yoke
