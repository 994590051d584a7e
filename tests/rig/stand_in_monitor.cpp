// Loaded with LD_PRELOAD, it makes Xvfb act like a driver with a 59.94 Hz monitor, as the
// GLX_OML_sync_control specification describes one. MONITOR chooses its behaviour:
//   oml       offers that extension
//   present   blocks in the swap, and gives X Present the monitor's refreshes
//   swap      only blocks in the swap
//   half, unsteady, unsynced   takes two refreshes, stamps up to 2 ms early, or does not wait
// With LATE set, every 13th blocking swap returns two frames after its picture appeared.
#include <GL/glx.h>
#include <SDL_video.h>
#include <dlfcn.h>
#include <xcb/present.h>

#include <cstdlib>
#include <string_view>
#include <thread>

#include "stimuli/units.hpp"

namespace {

constexpr yoke::Seconds kFrame{1 / 59.94};

bool is(std::string_view behaviour) {
  const char* chosen = std::getenv("MONITOR");
  return chosen != nullptr && chosen == behaviour;
}

template <typename Function>
Function* real(Function* /*ours*/, const char* name) {
  return reinterpret_cast<Function*>(dlsym(RTLD_NEXT, name));
}

int64_t latest_refresh() { return static_cast<int64_t>(yoke::now().time_since_epoch() / kFrame); }

yoke::Instant time_of(int64_t refresh) {
  return yoke::Instant{kFrame * static_cast<double>(refresh)};
}

int64_t microseconds(int64_t refresh) {
  const int64_t early = is("unsteady") ? refresh % 3 * 1000 : 0;
  return static_cast<int64_t>(time_of(refresh).time_since_epoch().count() * 1e6) - early;
}

Bool sync_values(Display* /*display*/, GLXDrawable /*drawable*/, int64_t* time, int64_t* count,
                 int64_t* /*swaps*/) {
  *count = latest_refresh();
  *time = microseconds(*count);
  return True;
}

/// A swap's number is the refresh that it is due on, so that nothing need be remembered.
int64_t schedule_swap(Display* /*display*/, GLXDrawable /*drawable*/, int64_t target,
                      int64_t /*divisor*/, int64_t /*remainder*/) {
  return std::max(target, latest_refresh() + (is("half") ? 2 : 1));
}

Bool wait_for_swap(Display* display, GLXDrawable drawable, int64_t swap, int64_t* time,
                   int64_t* count, int64_t* /*swaps*/) {
  std::this_thread::sleep_until(time_of(swap));
  real(glXSwapBuffers, "glXSwapBuffers")(display, drawable);
  *count = swap;
  *time = microseconds(swap);
  return True;
}

/// The refresh that this thread last asked X Present for.
int64_t& requested() {
  thread_local int64_t refresh = 0;
  return refresh;
}

}  // namespace

extern "C" {

int SDL_GetDesktopDisplayMode(int displayIndex, SDL_DisplayMode* mode) {
  const int status = real(SDL_GetDesktopDisplayMode, __func__)(displayIndex, mode);
  mode->refresh_rate = 60;
  return status;
}

const char* glXQueryExtensionsString(Display* /*dpy*/, int /*screen*/) {
  return is("swap") || is("present") || is("unsynced") ? "" : "GLX_OML_sync_control";
}

__GLXextFuncPtr glXGetProcAddressARB(const GLubyte* name) {
  const std::string_view wanted = reinterpret_cast<const char*>(name);
  if (wanted == "glXGetSyncValuesOML") return reinterpret_cast<__GLXextFuncPtr>(sync_values);
  if (wanted == "glXSwapBuffersMscOML") return reinterpret_cast<__GLXextFuncPtr>(schedule_swap);
  if (wanted == "glXWaitForSbcOML") return reinterpret_cast<__GLXextFuncPtr>(wait_for_swap);
  return real(glXGetProcAddressARB, __func__)(name);
}

void glXSwapBuffers(Display* dpy, GLXDrawable drawable) {
  static int swaps = 0;
  if (!is("unsynced")) std::this_thread::sleep_until(time_of(latest_refresh() + 1));
  real(glXSwapBuffers, __func__)(dpy, drawable);
  if (std::getenv("LATE") != nullptr && ++swaps % 13 == 0) std::this_thread::sleep_for(kFrame * 2);
}

xcb_void_cookie_t xcb_present_notify_msc(xcb_connection_t* c, xcb_window_t window, uint32_t serial,
                                         uint64_t target_msc, uint64_t divisor,
                                         uint64_t remainder) {
  requested() = static_cast<int64_t>(target_msc);
  return real(xcb_present_notify_msc, __func__)(c, window, serial, is("present") ? 0 : target_msc,
                                                divisor, remainder);
}

xcb_generic_event_t* xcb_wait_for_event(xcb_connection_t* c) {
  xcb_generic_event_t* event = real(xcb_wait_for_event, __func__)(c);
  if (is("present") && event != nullptr && event->response_type == XCB_GE_GENERIC) {
    auto* tick = reinterpret_cast<xcb_present_complete_notify_event_t*>(event);
    std::this_thread::sleep_until(time_of(requested()));
    const int64_t refresh = latest_refresh();
    tick->msc = refresh;
    tick->ust = microseconds(refresh);
  }
  return event;
}
}
