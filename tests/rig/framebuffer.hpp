// The pixels of a test's X server, read from its memory, so that a read never waits for the server.
#pragma once

#include <sys/shm.h>

#include <cerrno>
#include <cstdint>
#include <memory>
#include <span>
#include <sstream>
#include <stdexcept>
#include <string>
#include <system_error>

namespace yoke::rig {

/// The first screen of an Xvfb that was started with -shmem.
class Framebuffer {
 public:
  /// `log` is the server's standard error, which has "screen N shmid ID" for each screen.
  Framebuffer(const std::string& log, int width, int height) : width_(width) {
    std::istringstream words(log);
    for (std::string word; words >> word;) {
      int id = 0;
      shmid_ds segment{};
      if (word != "shmid" || !(words >> id) || shmctl(id, IPC_STAT, &segment) != 0) continue;
      if (!memory_) {
        memory_.reset(shmat(id, nullptr, SHM_RDONLY));
        if (reinterpret_cast<std::intptr_t>(memory_.get()) == -1) {
          throw std::system_error(errno, std::generic_category(), "Xvfb's screen");
        }
        // A header comes before the pixels.
        pixels_ = std::span(static_cast<const std::uint32_t*>(memory_.get()), segment.shm_segsz / 4)
                      .last(static_cast<std::size_t>(width) * height);
      }
      shmctl(id, IPC_RMID, nullptr);  // Xvfb would leave it behind. It lasts while it is in use.
    }
    if (!memory_) throw std::runtime_error("Xvfb shares no screen: " + log);
  }

  int grey(int x, int y) const { return static_cast<int>(pixels_[y * width_ + x] >> 8 & 0xFF); }

 private:
  std::unique_ptr<const void, int (*)(const void*)> memory_{nullptr, shmdt};
  std::span<const std::uint32_t> pixels_;
  int width_;
};

}  // namespace yoke::rig
