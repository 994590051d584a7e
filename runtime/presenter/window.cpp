#include "runtime/presenter/window.hpp"

#include <SDL.h>
#include <SDL_syswm.h>
#include <unistd.h>

#include <cstdlib>
#include <thread>

#include "stimuli/error.hpp"

namespace yoke {
namespace {

[[noreturn]] void fail(std::string_view what) {
  throw std::runtime_error(fmt::format("{}: {}", what, SDL_GetError()));
}

/// Xlib does not let this return. Another thread gives the main one time to finish storing a
/// trial; that one then finds the connection broken too.
[[noreturn]] int on_server_lost(Display* /*display*/) {
  if (gettid() != getpid()) std::this_thread::sleep_for(Seconds{5});
  std::fputs(
      "yoke: the X server has gone. Every finished trial is stored; continue with --resume\n",
      stderr);
  std::fflush(stdout);
  std::_Exit(1);
}

bool has_window_manager(Display* display, Window window) {
  XWindowAttributes attributes{};
  XGetWindowAttributes(display, window, &attributes);
  XGetWindowAttributes(display, attributes.root, &attributes);
  return (attributes.all_event_masks & SubstructureRedirectMask) != 0;
}

std::vector<Monitor> list_monitors() {
  std::vector<Monitor> monitors;
  for (int index = 0; index < SDL_GetNumVideoDisplays(); ++index) {
    SDL_DisplayMode mode{};
    SDL_GetDesktopDisplayMode(index, &mode);
    const char* name = SDL_GetDisplayName(index);
    monitors.push_back({name == nullptr ? "" : name, mode.w, mode.h});
    if (mode.refresh_rate > 0) monitors.back().nominal = Hertz(mode.refresh_rate);
  }
  return monitors;
}

}  // namespace

std::size_t choose_monitor(const std::vector<Monitor>& monitors, const std::string& wanted) {
  std::vector<std::size_t> named;
  std::string listing;
  for (std::size_t i = 0; i < monitors.size(); ++i) {
    const Monitor& monitor = monitors[i];
    if (wanted == std::to_string(i + 1)) return i;
    const bool is_number =
        !wanted.empty() && wanted.find_first_not_of("0123456789") == std::string::npos;
    if (!is_number && monitor.name.contains(wanted)) named.push_back(i);
    listing += fmt::format("\n  monitor = {}   # {}, {} x {}", i + 1, monitor.name,
                           monitor.width_px, monitor.height_px);
  }
  if (named.size() == 1) return named.front();
  throw BadInput("{}; put one of these lines in the rig file:{}",
                 wanted.empty() ? "there are several monitors"
                                : fmt::format("'{}' does not name one monitor", wanted),
                 listing);
}

StimulusWindow::Video::Video() {
  // Mesa's software renderer is quicker at plain copies without its pool of threads, and then
  // shares the frame thread's priority. Hardware drivers ignore this.
  setenv("LP_NUM_THREADS", "0", 0);
  setenv("SDL_VIDEODRIVER", "x11", 1);
  SDL_SetHint(SDL_HINT_NO_SIGNAL_HANDLERS, "1");
  SDL_SetHint(SDL_HINT_VIDEO_MINIMIZE_ON_FOCUS_LOSS, "0");
  if (SDL_Init(SDL_INIT_VIDEO) != 0) fail("cannot open an X display (is DISPLAY set?)");
  SDL_DisableScreenSaver();
  SDL_StopTextInput();
  XSetIOErrorHandler(on_server_lost);
  // A request fails only if the window has gone, and that has an event of its own.
  XSetErrorHandler([](Display*, XErrorEvent*) { return 0; });
}

StimulusWindow::Video::~Video() { SDL_Quit(); }

StimulusWindow::StimulusWindow(const std::string& monitor, bool windowed)
    : window_(nullptr, SDL_DestroyWindow), context_(nullptr, SDL_GL_DeleteContext) {
  const std::vector<Monitor> monitors = list_monitors();
  const std::size_t index = choose_monitor(monitors, windowed && monitor.empty() ? "1" : monitor);
  monitor_ = monitors[index];
  width_px_ = windowed ? monitor_.width_px * 85 / 200 * 2 : monitor_.width_px;
  height_px_ = windowed ? monitor_.height_px * 85 / 200 * 2 : monitor_.height_px;

  for (const SDL_GLattr channel : {SDL_GL_RED_SIZE, SDL_GL_GREEN_SIZE, SDL_GL_BLUE_SIZE}) {
    SDL_GL_SetAttribute(channel, 8);
  }
  SDL_GL_SetAttribute(SDL_GL_DEPTH_SIZE, 0);
  const int centre = static_cast<int>(SDL_WINDOWPOS_CENTERED_DISPLAY(index));
  window_.reset(SDL_CreateWindow("Yoke", centre, centre, width_px_, height_px_,
                                 SDL_WINDOW_OPENGL | SDL_WINDOW_ALLOW_HIGHDPI | SDL_WINDOW_HIDDEN));
  if (!window_) fail("cannot open a window");
  SDL_SysWMinfo info{};
  SDL_VERSION(&info.version);
  if (SDL_GetWindowWMInfo(window_.get(), &info) == SDL_FALSE) fail("cannot find the X window");
  native_ = {info.info.x11.display, info.info.x11.window};

  // With no window manager it covers the monitor already, and SDL would wait 100 ms for one.
  if (!windowed && has_window_manager(info.info.x11.display, native_.id)) {
    SDL_SetWindowFullscreen(window_.get(), SDL_WINDOW_FULLSCREEN_DESKTOP);
  }
  SDL_ShowWindow(window_.get());
  context_.reset(SDL_GL_CreateContext(window_.get()));
  if (!context_) fail("cannot start OpenGL");
  release_context();
  SDL_ShowCursor(SDL_DISABLE);
}

void StimulusWindow::pump() {
  for (SDL_Event event{}; SDL_PollEvent(&event) != 0;) {
    if (event.type == SDL_QUIT) closed_ = true;
    if (event.type == SDL_MOUSEMOTION && pointer_allowed_) SDL_ShowCursor(SDL_ENABLE);
  }
}

bool StimulusWindow::resized() const {
  int width = 0;
  int height = 0;
  SDL_GL_GetDrawableSize(window_.get(), &width, &height);
  return width != width_px_ || height != height_px_;
}

void StimulusWindow::allow_pointer(bool allowed) {
  pointer_allowed_ = allowed;
  if (!allowed) SDL_ShowCursor(SDL_DISABLE);
}

PixelPoint StimulusWindow::pointer() {
  pump();
  int x = 0;
  int y = 0;
  SDL_GetMouseState(&x, &y);
  return {Pixels(x), Pixels(y)};
}

void StimulusWindow::raise() const {
  XRaiseWindow(static_cast<Display*>(native_.display), native_.id);
  XFlush(static_cast<Display*>(native_.display));
}

void StimulusWindow::take_focus() const {
  auto* display = static_cast<Display*>(native_.display);
  XSetInputFocus(display, native_.id, RevertToParent, CurrentTime);
  XSync(display, False);
}

bool StimulusWindow::on_wayland() const {
  int unused = 0;
  return XQueryExtension(static_cast<Display*>(native_.display), "XWAYLAND", &unused, &unused,
                         &unused) != False;
}

bool StimulusWindow::compositor_running() const {
  auto* display = static_cast<Display*>(native_.display);
  XWindowAttributes attributes{};
  XGetWindowAttributes(display, native_.id, &attributes);
  const std::string name = fmt::format("_NET_WM_CM_S{}", XScreenNumberOfScreen(attributes.screen));
  return XGetSelectionOwner(display, XInternAtom(display, name.c_str(), False)) != None;
}

void StimulusWindow::bind_context(bool vertical_sync) const {
  if (SDL_GL_MakeCurrent(window_.get(), context_.get()) != 0) fail("cannot use OpenGL");
  // SDL's answer proves nothing either way, so the flips themselves are measured.
  SDL_GL_SetSwapInterval(vertical_sync ? 1 : 0);
}

void StimulusWindow::release_context() const { SDL_GL_MakeCurrent(window_.get(), nullptr); }

}  // namespace yoke
