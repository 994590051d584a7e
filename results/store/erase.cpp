#include "results/store/erase.hpp"

#include <fmt/ranges.h>

#include <algorithm>

#include "results/store/subject_claim.hpp"
#include "results/subject_ids.hpp"
#include "stimuli/error.hpp"

namespace yoke {
namespace {

constexpr std::string_view kSubjects = "(SELECT value FROM json_each(?1))";

std::string own_runs() {
  return fmt::format("SELECT run_id FROM runs WHERE origin != 'simulated' AND observer IN {}",
                     kSubjects);
}

std::string runs_about() {
  return fmt::format("({0} UNION SELECT run_id FROM runs WHERE yoked_to IN ({0}))", own_runs());
}

std::string trace_of(const std::string& id) { return hash_of("erased", id).hex(); }

/// A trial that waits beside the file must not outlive the rest.
void gather(const std::filesystem::path& file, Store::Use use) {
  Store store(file, use);
  store_waiting_trials(store);
}

std::filesystem::path folder_of(const std::filesystem::path& file) {
  return std::filesystem::canonical(file).parent_path();
}

}  // namespace

std::string about_subjects(const TableShape& table) {
  const auto used_by_no_other = [](std::string_view key, std::string_view user) {
    return fmt::format("{0} NOT IN (SELECT {0} FROM {1} WHERE run_id NOT IN {2})", key, user,
                       runs_about());
  };
  if (table.name == "definitions") return used_by_no_other("definition_id", "runs");
  if (table.name == "stills") return used_by_no_other("picture_hash", "showings");
  // They do not say whose trials they sum up.
  if (table.name == "checkpoints") return "1";
  if (table.name == "fits") {
    return "EXISTS (SELECT 1 FROM json_each(?1) WHERE instr(target, value || ' (') = 1)";
  }
  std::vector<std::string> ways{"0"};
  if (table.column("run_id")) ways.push_back(fmt::format("run_id IN {}", runs_about()));
  if (table.column("observer") && table.name != "runs") {
    ways.push_back(fmt::format("observer IN {}", kSubjects));
  }
  return fmt::format("({})", fmt::join(ways, " OR "));
}

std::map<std::string, Erased> erased_among(Rows& rows, const std::vector<Run>& runs) {
  const auto listed = [&](const std::string& id) {
    return !rows.all(
                    "SELECT 1 FROM erasures WHERE erased_run_id = ?1"
                    " AND NOT EXISTS (SELECT 1 FROM runs WHERE run_id = ?1)",
                    {id})
                .empty();
  };
  const auto traced = [&](const std::string& id) {
    // Stored files have traces of all three.
    const std::set spellings{gist_of(id), plainest_id(id), id};
    return std::ranges::any_of(spellings, listed, trace_of);
  };
  std::map<std::string, Erased> erased;
  for (const Run& run : runs) {
    if (run.origin == Origin::simulated) continue;
    if (listed(run.id)) {
      erased[run.observer] = Erased::by_run;
    } else if (traced(run.observer) && rows.all(own_runs(), {json_list({run.observer})}).empty()) {
      erased.emplace(run.observer, Erased::by_id);
    }
  }
  return erased;
}

void remember_job_folder(const std::filesystem::path& file, const JobFolder& folder) {
  Rows rows(file, Store::Use::bulk);
  rows.transaction([&] {
    rows.run("REPLACE INTO job_folders VALUES (?, ?)",
             {proximate(folder.path, folder_of(file)).string(), folder.plan_hash});
  });
}

std::vector<JobFolder> job_folders(const std::filesystem::path& file) {
  Rows rows(file, Store::Use::person);
  std::vector<JobFolder> folders;
  for (const Row& row : rows.all("SELECT path, plan_hash FROM job_folders")) {
    folders.push_back({folder_of(file) / text_in(row[0]), text_in(row[1])});
  }
  return folders;
}

bool holds_subject(const std::filesystem::path& file, const std::string& subject) {
  const std::string sql =
      fmt::format("{} UNION SELECT name FROM fits WHERE {}", own_runs(), about_subjects({"fits"}));
  return !Rows(file, Store::Use::again).all(sql, {json_list({subject})}).empty();
}

std::map<std::string, int> rows_about(const std::filesystem::path& file,
                                      const std::string& subject) {
  gather(file, Store::Use::existing);
  Rows rows(file, Store::Use::again);
  require_known(rows.texts("SELECT DISTINCT observer FROM runs WHERE origin != 'simulated'"),
                "subject", subject, rows.name());
  std::map<std::string, int> counts;
  for (const TableShape& table : rows.tables()) {
    const auto count = rows.texts(
        fmt::format("SELECT count(*) FROM [{}] WHERE {}", table.name, about_subjects(table)),
        {json_list({subject})});
    if (count[0] != "0") counts[table.name] = std::stoi(count[0]);
  }
  return counts;
}

void erase_subject(const std::filesystem::path& file, const std::string& subject) try {
  gather(file, Store::Use::again);
  Rows rows(file, Store::Use::person);
  std::vector<TableShape> tables = rows.tables();
  std::ranges::reverse(tables);  // Rows go before those that they refer to.
  // Another connection would keep the old pages alive in the journal.
  rows.run("PRAGMA locking_mode = EXCLUSIVE");
  rows.run("PRAGMA secure_delete = ON");
  rows.transaction([&] {
    const Row who{json_list({subject})};
    rows.run(fmt::format("INSERT OR IGNORE INTO erasures {}", own_runs()), who);
    rows.run("INSERT OR IGNORE INTO erasures VALUES (?)", {trace_of(gist_of(subject))});
    for (const TableShape& table : tables) {
      rows.run(fmt::format("DELETE FROM [{}] WHERE {}", table.name, about_subjects(table)), who);
    }
  });
  // Rows that were moved from page to page in the past may have left copies behind.
  rows.run("VACUUM");
  rows.run("PRAGMA wal_checkpoint(TRUNCATE)");
} catch (const StoreLocked&) {
  throw BadInput(
      "another program has {} open, so nothing was erased from it; close that and repeat",
      file.string());
}

}  // namespace yoke
