#include "runtime/presenter/input.hpp"

#include <utility>  // Boost 1.74's Asio uses std::exchange without including it.

#include <boost/asio/io_context.hpp>
#include <boost/asio/posix/stream_descriptor.hpp>
#include <boost/asio/signal_set.hpp>
#include <boost/asio/steady_timer.hpp>
#include <mutex>
#include <thread>

#include "runtime/presenter/x_input.hpp"

namespace yoke {

namespace asio = boost::asio;

class Input::Thread {
 public:
  Thread(NativeWindow window, Wakeup& arrived) : x_(window), arrived_(&arrived) {
    signals_.async_wait([this](boost::system::error_code error, int /*signal*/) {
      if (!error) on_signal();
    });
    read_x();
    thread_ = std::thread([this] {
      become_realtime(kInputPriority);
      context_.run();
    });
  }

  ~Thread() {
    context_.stop();
    thread_.join();
  }
  Thread(const Thread&) = delete;
  Thread& operator=(const Thread&) = delete;

  std::vector<InputEvent> take() {
    const std::scoped_lock lock(mutex_);
    return std::exchange(events_, {});
  }

  void report(const std::vector<InputEvent>& events) {
    if (events.empty()) return;
    const std::scoped_lock lock(mutex_);
    events_.append_range(events);
    arrived_->post();
  }

 private:
  /// A frozen X server would keep the run from ever stopping. Each finished trial is on the disk.
  void on_signal() {
    report({{InputEvent::Kind::signal, now()}});
    last_resort_.expires_after(std::chrono::seconds(10));
    last_resort_.async_wait([](boost::system::error_code error) {
      if (error) return;
      std::fputs("yoke: stopped by a signal; continue with --resume\n", stderr);
      std::_Exit(1);
    });
  }

  void read_x() {
    socket_.async_wait(asio::posix::stream_descriptor::wait_read,
                       [this](boost::system::error_code error) {
                         if (!error) read_x();
                       });
    report(x_.read());
  }

  XInput x_;
  Wakeup* arrived_;
  asio::io_context context_;
  asio::posix::stream_descriptor socket_{context_, dup(x_.descriptor())};
  asio::signal_set signals_{context_, SIGINT, SIGTERM, SIGHUP};
  asio::steady_timer last_resort_{context_};
  std::mutex mutex_;
  std::vector<InputEvent> events_;
  std::thread thread_;
};

Input::Input(NativeWindow window, Wakeup& arrived)
    : thread_(std::make_unique<Thread>(window, arrived)) {}

Input::~Input() = default;

void Input::post(const InputEvent& event) { thread_->report({event}); }

std::vector<InputEvent> Input::take() { return thread_->take(); }

}  // namespace yoke
