// How to open a results file, also one that this user may only read.
#pragma once

#include <filesystem>
#include <optional>
#include <string>

namespace yoke {

/// SQLite's readers make -wal and -shm files. A user who may not write the results cannot clear
/// those away, and so would lock its owner out. Such a user reads it as a file that never changes,
/// unless some writer has made them already.
class Location {
 public:
  explicit Location(const std::filesystem::path& file);

  /// Never one of SQLite's special names, which store nothing.
  const std::string& uri() const { return uri_; }

  /// Throws if the file was taken never to change, and has.
  void require_unchanged() const;

 private:
  std::filesystem::path file_;
  std::string uri_;
  std::optional<std::filesystem::file_time_type> frozen_at_;
};

}  // namespace yoke
