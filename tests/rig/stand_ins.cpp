#include "tests/rig/stand_ins.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <netinet/in.h>
#include <netinet/tcp.h>
#include <poll.h>
#include <termios.h>
#include <unistd.h>

#include <array>
#include <csignal>

#include "runtime/devices/realtime.hpp"

namespace yoke::rig {
namespace {

constexpr int kPriority = 30;
constexpr Milliseconds kGlance{20};

bool readable(int descriptor, Seconds patience) {
  const auto wait = std::chrono::duration_cast<std::chrono::nanoseconds>(patience).count();
  const timespec time{wait / 1'000'000'000, wait % 1'000'000'000};
  pollfd wanted{descriptor, POLLIN, 0};
  return ppoll(&wanted, 1, &time, nullptr) > 0;
}

int open_slave(int master) {
  unlockpt(master);
  const int slave = open(ptsname(master), O_RDWR | O_NOCTTY | O_CLOEXEC);
  termios mode{};
  tcgetattr(slave, &mode);
  cfmakeraw(&mode);
  tcsetattr(slave, TCSANOW, &mode);
  return slave;
}

std::jthread on_each_read(const Descriptor& from, std::function<void(const Arrival&)> take) {
  return std::jthread([&from, take = std::move(take)](const std::stop_token& stop) {
    become_realtime(kPriority);
    while (!stop.stop_requested()) {
      const std::string bytes = from.read(kGlance).value_or("");
      if (!bytes.empty()) take({now(), bytes});
    }
  });
}

}  // namespace

Descriptor::Descriptor(int number) : number_(number) {
  if (number < 0) throw std::system_error(errno, std::generic_category(), "no descriptor");
  std::signal(SIGPIPE, SIG_IGN);
}

Descriptor::~Descriptor() { close(number_); }

std::optional<std::string> Descriptor::read(Seconds patience) const {
  if (!readable(number_, patience)) return "";
  std::array<char, 8192> buffer{};
  const ssize_t count = ::read(number_, buffer.data(), buffer.size());
  if (count <= 0) return {};
  return std::string(buffer.data(), count);
}

void Descriptor::write(std::string_view bytes) const {
  for (ssize_t count = 0; !bytes.empty(); bytes.remove_prefix(count)) {
    count = ::write(number_, bytes.data(), bytes.size());
    if (count < 0) return;
  }
}

int loopback_socket(int type, int port) {
  const int made = socket(AF_INET, type | SOCK_CLOEXEC, 0);
  const int yes = 1;
  if (type == SOCK_STREAM) setsockopt(made, SOL_SOCKET, SO_REUSEADDR, &yes, sizeof yes);
  const sockaddr_in address{AF_INET, htons(port), {htonl(INADDR_LOOPBACK)}};
  if (bind(made, reinterpret_cast<const sockaddr*>(&address), sizeof address) == 0) return made;
  close(made);
  return -1;
}

int port_of(int socket) {
  sockaddr_in address{};
  socklen_t size = sizeof address;
  getsockname(socket, reinterpret_cast<sockaddr*>(&address), &size);
  return ntohs(address.sin_port);
}

std::vector<Arrival> Arrivals::all() const {
  const std::scoped_lock lock(mutex_);
  return arrivals_;
}

void Arrivals::add(Arrival arrival) {
  const std::scoped_lock lock(mutex_);
  arrivals_.push_back(std::move(arrival));
}

SerialStandIn::SerialStandIn(std::filesystem::path path, Speaks speaks)
    : path_(std::move(path)),
      master_(posix_openpt(O_RDWR | O_NOCTTY | O_CLOEXEC)),
      slave_(open_slave(master_)) {
  std::filesystem::create_symlink(ptsname(master_), path_);
  thread_ = on_each_read(master_, [this, speaks, command = std::string(),
                                   protocol = '3'](const Arrival& arrival) mutable {
    for (const char byte : arrival.bytes) {
      received.add({arrival.time, {byte}});
      command += byte;
      if (speaks != Speaks::xid || command.size() < 3) continue;
      if (command == "_c1") send(fmt::format("_xid{}", protocol));
      if (command.starts_with("c1")) protocol = byte;
      command.clear();
    }
  });
}

SerialStandIn::~SerialStandIn() { unlink(path_.c_str()); }

std::string SerialStandIn::packet(int button, bool down, Instant time, int port) const {
  const auto timer = static_cast<std::uint32_t>(Milliseconds(time - started_).count());
  std::string bytes{'k', static_cast<char>(button % 8 * 32 + (down ? 16 : 0) + port)};
  for (const int shift : {0, 8, 16, 24}) bytes += static_cast<char>(timer >> shift);
  return bytes;
}

UdpStandIn::UdpStandIn(int port)
    : socket_(loopback_socket(SOCK_DGRAM, port)),
      thread_(on_each_read(socket_, [this](const Arrival& arrival) { received.add(arrival); })) {}

GazeStandIn::GazeStandIn(int port) : listener_(loopback_socket(SOCK_STREAM, port)) {
  listen(listener_, 4);
  thread_ = std::jthread([this](const std::stop_token& stop) {
    become_realtime(kPriority);
    while (!stop.stop_requested()) {
      if (!readable(listener_, kGlance)) continue;
      serve(Descriptor(accept4(listener_, nullptr, nullptr, SOCK_CLOEXEC | SOCK_NONBLOCK)), stop);
    }
  });
}

std::string GazeStandIn::rig_lines() const {
  return fmt::format("[gaze]\nopen_gaze = '127.0.0.1:{}'\n", port());
}

void GazeStandIn::behave(const Behaviour& behaviour) {
  const std::scoped_lock lock(mutex_);
  behaviour_ = behaviour;
}

void GazeStandIn::serve(const Descriptor& client, const std::stop_token& stop) {
  const int yes = 1;
  setsockopt(client, IPPROTO_TCP, TCP_NODELAY, &yes, sizeof yes);
  std::string asked;
  std::string unsent;
  const auto enabled = [&](std::string_view what) {
    return asked.contains(fmt::format("<SET ID=\"ENABLE_SEND_{}\" STATE=\"1\" />\r\n", what));
  };
  const Instant start = now();
  for (int count = 0; !stop.stop_requested(); ++count) {
    std::this_thread::sleep_until(start + Milliseconds(count));
    const std::optional<std::string> heard = client.read({});
    if (!heard) return;
    asked += *heard;
    if (!heard->empty()) unsent += "<ACK ID=\"ENABLE_SEND_DATA\" STATE=\"1\" />\r\n";
    const Behaviour how = [&] {
      const std::scoped_lock lock(mutex_);
      return behaviour_;
    }();
    if (!enabled("DATA") || how.silent) continue;
    if (how.ragged && count % 7 == 0) {
      unsent += "\xFF\xFE<CAL LY4=\"0.84930 />\r\n<REC TIME=\"1\" BPOGX=\"0.9x\" BPOGY=\"0.9\" ";
      unsent += "BPOGV=\"1\" />\r\n<REC TIME=\"1\" BPOGX=\"0.9";
    }
    unsent += "<REC ";
    if (enabled("TIME")) unsent += fmt::format("TIME=\"{:.5f}\" ", 700 + count / 1000.0);
    if (enabled("POG_BEST")) {
      unsent +=
          fmt::format(R"(BPOGX="{:.5f}" BPOGY="{:.5f}" BPOGV="{:d}" )", how.x, how.y, how.eye);
    }
    unsent += "/>\r\n";
    if (how.holding) continue;
    const std::size_t sent = unsent.size() - (how.ragged ? count * 13 % 50 : 0);
    client.write(std::string_view(unsent).substr(0, sent));
    unsent.erase(0, sent);
  }
}

}  // namespace yoke::rig
