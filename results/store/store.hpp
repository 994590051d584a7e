// The results file.
#pragma once

#include <filesystem>
#include <functional>
#include <memory>
#include <stdexcept>

#include "results/records.hpp"

namespace yoke {

/// Another program kept the file locked for longer than this store waits.
class StoreLocked : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// A trial's outcome, without the cost of its whole record. The text lasts for one callback.
struct Outcome {
  Phase phase = Phase::test;
  bool valid = true;
  std::optional<bool> correct;
  std::string_view condition;
  std::string_view flags;
};

class Database;

/// One connection, for one thread at a time. A file that is not a results file, or is of a newer
/// format, is refused and left untouched.
class Store {
 public:
  enum class Use {
    existing,  ///< The file must be there already.
    person,    ///< Each commit reaches the disk; waits only briefly for a lock.
    bulk,      ///< A power cut may undo the last commits, but leaves a sound file.
  };

  Store(const std::filesystem::path& file, Use use);
  ~Store();
  Store(const Store&) = delete;
  Store& operator=(const Store&) = delete;

  const std::filesystem::path& file() const { return file_; }

  /// All of `writes` is stored, or none. The methods that write must be called inside one.
  void transaction(const std::function<void()>& writes);

  /// A run that is stored already is reopened, and takes the new definition.
  void add(const Run& run);

  /// Does nothing if the run holds that index already.
  void add(const Attempt& attempt);

  void finish(const std::string& run_id);

  /// In order of observer, then visit.
  std::vector<Run> runs(std::string_view experiment);
  bool holds_run(const std::string& run_id);
  std::vector<Attempt> attempts(const std::string& run_id);
  void each_outcome(const std::string& run_id, const std::function<void(const Outcome&)>& take);

  /// Empty if it was not stored. Refuses one that no longer has its hash.
  std::shared_ptr<const Picture> still(Hash hash);

 private:
  void add(const Attempt& attempt, const EventRecord& event);

  std::filesystem::path file_;
  std::unique_ptr<Database> database_;
  std::shared_ptr<const std::string> last_definition_;
  std::string last_definition_id_;
};

}  // namespace yoke
