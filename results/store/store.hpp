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

/// A trial's outcome, with its latest mark and what it follows taken into account. The text lasts
/// for one callback.
struct Outcome {
  Phase phase = Phase::test;
  bool valid = true;
  std::optional<bool> correct;
  std::string_view condition;
  std::string_view flags;
  std::string_view item_id;
  std::string_view expected;
  std::string_view response;
  std::optional<Milliseconds> rt;
  std::optional<double> model_time;
};

class Database;

/// One connection, for one thread at a time. A file that is not a results file, or is of a newer
/// format, is refused and left untouched. The uses that add trials upgrade an older one.
class Store {
 public:
  enum class Use {
    existing,  ///< The file must be there already. All of it is checked for damage.
    again,     ///< The same without the check, for a file that this command has opened before.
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

  void add(const Mark& mark);
  void add(const LogEntry& entry);
  /// Leaves a subject out of every analysis of an experiment, or lets them back in.
  void set_excluded(const std::string& experiment, const std::string& observer, bool excluded,
                    const std::string& reason);
  void add(const Fit& fit);
  void add_checkpoint(Hash evaluation, const std::vector<double>& numbers);
  void finish(const std::string& run_id);

  /// In order of experiment, observer and visit. No name gives those of every experiment.
  std::vector<Run> runs(std::string_view experiment);
  bool holds_run(const std::string& run_id);
  std::vector<Attempt> attempts(const std::string& run_id, int first = 0);
  void each_outcome(const std::string& run_id, const std::function<void(const Outcome&)>& take);

  /// The latest first.
  std::vector<Fit> fits();
  /// Empty if there is none.
  std::vector<double> checkpoint(Hash evaluation);
  /// The latest of each marked attempt, by index.
  std::map<int, Mark> marks(const std::string& run_id);
  /// Those of one kind, oldest first.
  std::vector<LogEntry> log(const std::string& run_id, std::string_view kind);
  /// The indices of the attempts that have one.
  std::vector<int> utterances(const std::string& run_id);
  std::optional<Utterance> utterance(const std::string& run_id, int index);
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
