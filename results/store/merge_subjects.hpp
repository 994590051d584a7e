// Who is who, in two results files that are being merged.
#pragma once

#include "results/records.hpp"
#include "results/store/merge.hpp"
#include "results/store/rows.hpp"

namespace yoke {

/// One of the two files, and its runs by id.
struct MergeSide {
  MergeSide(const std::filesystem::path& file, Store::Use use);

  std::vector<Run> listed() const;

  std::map<std::string, Run> runs;
  Rows rows;
};

class MergedSubjects {
 public:
  /// Refuses an id that may stand for two people.
  MergedSubjects(MergeSide& source, MergeSide& target, const MergeOptions& options);

  /// Those of the source who were erased from the target.
  const std::vector<std::string>& withdrawn() const { return withdrawn_; }
  std::string renamed(const std::string& subject) const;
  /// A fit to one subject names them in its target, and by default in its own name. Renames them
  /// there, and returns false if they were erased from the target.
  bool admit_fit(const TableShape& table, Row& row) const;

 private:
  void require_distinct_sittings(const MergeSide& source, const MergeSide& target) const;

  Rows* target_;
  std::map<std::string, std::string> renames_;
  std::vector<std::string> withdrawn_;
};

}  // namespace yoke
