#include "results/store/bulk_writer.hpp"

namespace yoke {
namespace {

constexpr std::size_t kMostQueued = 8192;
constexpr Milliseconds kGather{100};
constexpr Milliseconds kTransaction{10};  // With its commit, under 20 ms.

}  // namespace

BulkWriter::BulkWriter(const std::filesystem::path& file)
    : store_(file, Store::Use::bulk), thread_([this] { write_until_closed(); }) {}

BulkWriter::~BulkWriter() { stop(); }

void BulkWriter::add(Entry entry) {
  std::unique_lock lock(mutex_);
  changed_.wait(lock, [&] { return queue_.size() < kMostQueued || failure_; });
  if (failure_) std::rethrow_exception(failure_);
  queue_.push_back(std::move(entry));
  if (queue_.size() == kMostQueued) changed_.notify_all();
}

void BulkWriter::close() {
  stop();
  if (failure_) std::rethrow_exception(failure_);
}

void BulkWriter::stop() {
  {
    const std::scoped_lock lock(mutex_);
    closed_ = true;
  }
  changed_.notify_all();
  if (thread_.joinable()) thread_.join();
}

void BulkWriter::write_until_closed() {
  try {
    for (bool last = false; !last;) {
      std::deque<Entry> batch;
      {
        std::unique_lock lock(mutex_);
        changed_.wait_for(lock, kGather, [&] { return closed_ || queue_.size() >= kMostQueued; });
        batch.swap(queue_);
        last = closed_;
      }
      changed_.notify_all();
      write(batch);
    }
  } catch (...) {
    const std::scoped_lock lock(mutex_);
    failure_ = std::current_exception();
    changed_.notify_all();
  }
}

void BulkWriter::write(std::deque<Entry>& batch) {
  while (!batch.empty()) {
    store_.transaction([&] {
      for (const Instant end = now() + kTransaction; !batch.empty() && now() < end;) {
        const Entry& entry = batch.front();
        if (const auto* attempt = std::get_if<Attempt>(&entry)) store_.add(*attempt);
        if (const auto* run = std::get_if<Run>(&entry)) store_.add(*run);
        if (const auto* finished = std::get_if<RunFinished>(&entry)) {
          store_.finish(finished->run_id);
        }
        batch.pop_front();
      }
    });
    std::this_thread::sleep_for(kWritersPause);
  }
}

}  // namespace yoke
