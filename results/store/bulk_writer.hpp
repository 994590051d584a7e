// The one thread that writes a simulation's or an import's rows.
#pragma once

#include <condition_variable>
#include <deque>
#include <mutex>
#include <thread>
#include <variant>

#include "results/store/store.hpp"

namespace yoke {

/// Between transactions: two of a waiting writer's polls.
constexpr Milliseconds kWritersPause{2.5};

struct RunFinished {
  std::string run_id;
};

/// Keeps each transaction short and pauses between them, because SQLite has no fairness and a
/// person's trial may be waiting for the same file.
class BulkWriter {
 public:
  using Entry = std::variant<Run, Attempt, RunFinished>;

  explicit BulkWriter(const std::filesystem::path& file);
  ~BulkWriter();
  BulkWriter(const BulkWriter&) = delete;
  BulkWriter& operator=(const BulkWriter&) = delete;

  /// Any thread may call it. Blocks while the queue is full, and rethrows a failure to write.
  void add(Entry entry);

  /// Writes what is queued, ends the thread and rethrows a failure to write.
  void close();

 private:
  void write_until_closed();
  void write(std::deque<Entry>& batch);
  void stop();

  Store store_;
  std::mutex mutex_;
  std::condition_variable changed_;
  std::deque<Entry> queue_;
  bool closed_ = false;
  std::exception_ptr failure_;
  std::thread thread_;
};

}  // namespace yoke
