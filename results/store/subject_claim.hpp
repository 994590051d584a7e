// A small file beside the results file, held for as long as a subject's run lasts.
#pragma once

#include "results/store/store.hpp"

namespace yoke {

/// Its lock keeps out a second run of the same subject, and the kernel drops that lock however the
/// program ends. Its space is reserved, so a finished trial can wait in it when the results file is
/// locked or the disk is full.
class SubjectClaim {
 public:
  /// Refuses a subject whom another process holds. Stores a trial that was left waiting.
  SubjectClaim(Store& store, std::string_view subject);

  /// Removes the file, unless a trial is waiting in it.
  ~SubjectClaim();
  SubjectClaim(const SubjectClaim&) = delete;
  SubjectClaim& operator=(const SubjectClaim&) = delete;

  /// Returns whether the attempt, without its stills, is now on the disk.
  bool keep(const Attempt& attempt);

  /// The attempt has reached the results file.
  void release();

  const std::filesystem::path& file() const { return file_; }

 private:
  std::filesystem::path file_;
  int descriptor_ = -1;
  bool keeping_ = false;
};

/// Stores the trials left waiting by runs that have ended, and removes their files.
void store_waiting_trials(Store& store);

}  // namespace yoke
