#include "tests/rig/photodiode.hpp"

#include <poll.h>
#include <xcb/damage.h>

#include <cstring>

#include "runtime/devices/realtime.hpp"
#include "tests/rig/connection.hpp"
#include "tests/rig/framebuffer.hpp"

namespace yoke::rig {
namespace {

/// Black if the server has gone.
Capture grab(const Connection& x) {
  const xcb_screen_t& screen = x.screen();
  const int width = screen.width_in_pixels;
  const int height = screen.height_in_pixels;
  const auto image = owned(xcb_get_image_reply(
      x, xcb_get_image(x, XCB_IMAGE_FORMAT_Z_PIXMAP, screen.root, 0, 0, width, height, ~0U),
      nullptr));
  Capture capture{width, height, std::vector<std::uint32_t>(Rect{0, 0, width, height}.area())};
  if (image) {
    std::memcpy(capture.pixels.data(), xcb_get_image_data(image.get()), capture.pixels.size() * 4);
  }
  for (std::uint32_t& pixel : capture.pixels) pixel |= 0xFF000000;
  return capture;
}

/// A busy server may put up the next frame before it answers a request, so the pixels that are
/// timed come from its memory. A capture comes by request, which cannot catch a frame half drawn.
Reading read_screen(const Connection& x, const Framebuffer& memory, Photodiode::Keep keep) {
  Reading reading{now(), memory.grey(25, 25) == 255,
                  memory.grey(x.screen().width_in_pixels / 2, x.screen().height_in_pixels / 2)};
  if (keep == Photodiode::Keep::all_frames ||
      (keep == Photodiode::Keep::lit_frames && reading.lit)) {
    reading.capture = std::make_shared<Capture>(grab(x));
  }
  return reading;
}

}  // namespace

Photodiode::Photodiode(const std::string& display, const std::string& server_log, Keep keep) {
  Connection connection(display);
  Framebuffer framebuffer(server_log, connection.screen().width_in_pixels,
                          connection.screen().height_in_pixels);
  owned(xcb_damage_query_version_reply(connection, xcb_damage_query_version(connection, 1, 1),
                                       nullptr));
  xcb_damage_create(connection, xcb_generate_id(connection), connection.screen().root,
                    XCB_DAMAGE_REPORT_LEVEL_RAW_RECTANGLES);
  connection.sync();
  while (owned(xcb_poll_for_event(connection))) {
  }
  thread_ = std::thread([this, keep, x = std::move(connection), memory = std::move(framebuffer)] {
    become_realtime(30);
    while (!ending_ && xcb_connection_has_error(x) == 0) {
      bool changed = false;
      while (owned(xcb_poll_for_event(x))) changed = true;
      if (changed) {
        Reading reading = read_screen(x, memory, keep);
        const std::scoped_lock lock(mutex_);
        readings_.push_back(std::move(reading));
      } else {
        pollfd socket{xcb_get_file_descriptor(x), POLLIN, 0};
        poll(&socket, 1, 50);
      }
    }
  });
}

Photodiode::~Photodiode() {
  ending_ = true;
  thread_.join();
}

std::vector<Reading> Photodiode::readings(std::size_t first) const {
  const std::scoped_lock lock(mutex_);
  return {readings_.begin() + static_cast<std::ptrdiff_t>(first), readings_.end()};
}

std::size_t Photodiode::count() const {
  const std::scoped_lock lock(mutex_);
  return readings_.size();
}

}  // namespace yoke::rig
