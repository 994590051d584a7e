#include "results/parallel.hpp"

#include <algorithm>
#include <atomic>
#include <future>
#include <thread>
#include <vector>

namespace yoke {

int usable_cores() { return static_cast<int>(std::max(1U, std::thread::hardware_concurrency())); }

void in_parallel(std::size_t count, int threads, const std::function<void(std::size_t)>& work) {
  std::atomic<std::size_t> next = 0;
  const auto take = [&] {
    try {
      for (std::size_t i = next++; i < count; i = next++) work(i);
    } catch (...) {
      next = count;
      throw;
    }
  };
  std::vector<std::future<void>> workers(std::min<std::size_t>(threads, count));
  // A worker that gets no thread, as under a cluster's limit, is deferred.
  for (auto& worker : workers) worker = std::async(take);
  for (auto& worker : workers) worker.get();
}

}  // namespace yoke
