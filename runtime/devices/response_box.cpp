// XID is as Cedrus's own library, pyxid2, speaks it.
#include "runtime/devices/buttons.hpp"
#include "runtime/devices/listeners.hpp"
#include "runtime/devices/realtime.hpp"

namespace yoke {
namespace {

// "c10" chooses the XID protocol, and "_c1" asks which is in use.
constexpr std::string_view kXidGreeting = "c10_c1";
constexpr std::string_view kReply = "_xid0";

/// A packet is 'k'; a byte of button (bits 5 to 7), direction (4) and port (0 to 3); and the box's
/// timer in milliseconds, in four bytes with the lowest first.
class XidListener {
 public:
  XidListener(bool any_port, PressSink sink) : any_port_(any_port), sink_(std::move(sink)) {}

  bool operator()(std::string_view bytes, Instant arrival) {
    // The rest of a packet that was cut short must not be taken from the next one.
    if (arrival - last_arrival_ > kLongestSplit) pending_.clear();
    last_arrival_ = arrival;
    pending_ += bytes;
    while (!pending_.empty()) {
      if (pending_.starts_with(kReply)) {
        greeted_ = true;
        pending_.erase(0, kReply.size());
      } else if (!may_start_packet() && !kReply.starts_with(pending_)) {
        pending_.erase(0, 1);
      } else if (pending_.size() >= kPacket) {
        take_packet(arrival);
        pending_.erase(0, kPacket);
      } else {
        break;
      }
    }
    return greeted_;
  }

 private:
  static constexpr std::size_t kPacket = 6;
  static constexpr Milliseconds kLongestSplit{200};

  unsigned byte(std::size_t index) const { return static_cast<unsigned char>(pending_[index]); }

  /// There is no port over 3.
  bool may_start_packet() const {
    return pending_[0] == 'k' && (pending_.size() == 1 || (byte(1) & 0x0C) == 0);
  }

  void take_packet(Instant arrival) {
    const Milliseconds stamp(byte(2) | byte(3) << 8 | byte(4) << 16 | byte(5) << 24);
    const Instant time = clock_.time_of(stamp, arrival);
    const int button = static_cast<int>(byte(1) >> 5);
    if ((byte(1) & 0x10) == 0 || ((byte(1) & 0x0F) != 0 && !any_port_)) return;
    sink_({button == 0 ? 8 : button, {}, time, "xid"});
  }

  bool any_port_;
  PressSink sink_;
  std::string pending_;
  Instant last_arrival_;
  RemoteClock clock_;
  bool greeted_ = false;
};

Dialogue::Listener byte_listener(const PressSink& sink) {
  return [sink](std::string_view bytes, Instant arrival) {
    for (const char byte : bytes) sink({static_cast<unsigned char>(byte), {}, arrival, "serial"});
    return true;
  };
}

}  // namespace

Dialogue::Listener xid_listener(bool any_port, PressSink sink) {
  return XidListener(any_port, std::move(sink));
}

std::unique_ptr<Device> response_box(const BoxSettings& settings, Health& health, PressSink sink) {
  const auto listener = [settings, sink = std::move(sink)] {
    return settings.xid ? xid_listener(settings.any_input, sink) : byte_listener(sink);
  };
  return listen_to(settings.port, {std::string(settings.xid ? kXidGreeting : ""), listener}, health,
                   kInputPriority);
}

}  // namespace yoke
