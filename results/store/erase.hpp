// Removing the data of a subject who has withdrawn.
#pragma once

#include <map>

#include "results/store/rows.hpp"

namespace yoke {

/// An SQL condition for the rows of `table` that are about the subjects in the json_list() ?1:
/// their own, those of models yoked or fitted to them, and those that nobody else's runs use.
std::string about_subjects(const TableShape& table);

/// How a subject is known to have been erased.
enum class Erased {
  by_run,  ///< One of their runs was, under any id.
  by_id,   ///< Their id was, and has not been given to anyone since.
};

/// The observers of `runs` who were erased from the file. Simulated runs are passed over.
std::map<std::string, Erased> erased_among(Rows& rows, const std::vector<Run>& runs);

/// A job's folder, which holds copies of a results file's rows.
struct JobFolder {
  std::filesystem::path path;
  std::string plan_hash;  ///< Tells it from a later job in the same place.
};

void remember_job_folder(const std::filesystem::path& file, const JobFolder& folder);
std::vector<JobFolder> job_folders(const std::filesystem::path& file);

/// Whether any run or fit is theirs.
bool holds_subject(const std::filesystem::path& file, const std::string& subject);

/// How many rows of each table erase_subject() would remove. Refuses an unknown subject.
std::map<std::string, int> rows_about(const std::filesystem::path& file,
                                      const std::string& subject);

/// Removes them all or none, and leaves no copy in the file's free space or its journal. Refuses
/// while another program has the file open.
void erase_subject(const std::filesystem::path& file, const std::string& subject);

}  // namespace yoke
