#include <GL/glx.h>

#include <thread>

#include "runtime/presenter/frame_clock.hpp"

namespace yoke {
namespace {

template <typename Function>
Function glx_function(const char* name) {
  return reinterpret_cast<Function>(glXGetProcAddressARB(reinterpret_cast<const GLubyte*>(name)));
}

class OmlClock : public FrameClock {
 public:
  explicit OmlClock(NativeWindow window) : display_(static_cast<Display*>(window.display)) {}

  std::string_view name() const override { return "oml_sync_control"; }

  /// The count of the latest refresh, if the driver's answer can be believed.
  std::optional<std::int64_t> latest_refresh() const {
    std::int64_t time = 0;
    std::int64_t count = 0;
    std::int64_t swaps = 0;
    if (sync_values_(display_, drawable_, &time, &count, &swaps) == False || !is_recent(time)) {
      return {};
    }
    return count;
  }

  Flip flip(std::optional<std::int64_t> target, Seconds /*period*/) override {
    const Instant asked = now();
    glFlush();  // This swap, unlike glXSwapBuffers, does not flush.
    const std::int64_t swap = swap_(display_, drawable_, target.value_or(0), 0, 0);
    std::int64_t time = 0;
    std::int64_t count = 0;
    std::int64_t swaps = 0;
    if (swap <= 0 || wait_(display_, drawable_, swap, &time, &count, &swaps) == False) {
      throw std::runtime_error("the graphics driver failed to swap buffers");
    }
    return reported_flip(count, time, asked, now());
  }

 private:
  Display* display_;
  GLXDrawable drawable_ = glXGetCurrentDrawable();
  PFNGLXGETSYNCVALUESOMLPROC sync_values_ =
      glx_function<PFNGLXGETSYNCVALUESOMLPROC>("glXGetSyncValuesOML");
  PFNGLXSWAPBUFFERSMSCOMLPROC swap_ =
      glx_function<PFNGLXSWAPBUFFERSMSCOMLPROC>("glXSwapBuffersMscOML");
  PFNGLXWAITFORSBCOMLPROC wait_ = glx_function<PFNGLXWAITFORSBCOMLPROC>("glXWaitForSbcOML");
};

class SwapClock : public FrameClock {
 public:
  explicit SwapClock(NativeWindow window) : window_(window) {}

  std::string_view name() const override { return "finished_swap"; }

  Flip flip(std::optional<std::int64_t> target, Seconds period) override {
    if (target) {
      std::this_thread::sleep_until(last_.time +
                                    period * (static_cast<double>(*target - last_.count) - 0.6));
    }
    const Instant asked = now();
    swap_and_finish(window_);
    const Instant time = now();
    taken_ = refreshes_taken(time - last_.time, period, taken_);
    return last_ = allowing_for_delay({last_.count + taken_.value, time, time, time}, asked,
                                      last_.time, period);
  }

 private:
  NativeWindow window_;
  Flip last_{.time = now()};
  Frames taken_{1};
};

}  // namespace

std::unique_ptr<FrameClock> oml_clock(NativeWindow window) {
  auto* display = static_cast<Display*>(window.display);
  XWindowAttributes attributes{};
  XGetWindowAttributes(display, window.id, &attributes);
  const std::string_view extensions =
      glXQueryExtensionsString(display, XScreenNumberOfScreen(attributes.screen));
  if (!extensions.contains("GLX_OML_sync_control")) return {};
  auto clock = std::make_unique<OmlClock>(window);
  if (!clock->latest_refresh()) return {};
  return clock;
}

std::unique_ptr<FrameClock> swap_clock(NativeWindow window) {
  return std::make_unique<SwapClock>(window);
}

void swap_and_finish(NativeWindow window) {
  glXSwapBuffers(static_cast<Display*>(window.display), glXGetCurrentDrawable());
  // A driver may return before the swap, but cannot draw to the back buffer until after it.
  glEnable(GL_SCISSOR_TEST);
  glScissor(0, 0, 1, 1);
  glClear(GL_COLOR_BUFFER_BIT);
  glDisable(GL_SCISSOR_TEST);
  glFinish();
}

void swap_and_sync(NativeWindow window) {
  auto* display = static_cast<Display*>(window.display);
  const unsigned long first = XNextRequest(display);
  glXSwapBuffers(display, glXGetCurrentDrawable());
  // Mesa may have waited for the server already. A second round trip could queue behind another
  // client's request, and make the flip look later than it was.
  const unsigned long answered = XLastKnownRequestProcessed(display);
  if (answered < first || answered + 1 != XNextRequest(display)) XSync(display, False);
}

}  // namespace yoke
