#include "tests/rig/browser.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <netinet/in.h>
#include <sys/stat.h>
#include <unistd.h>

#include <csignal>
#include <nlohmann/json.hpp>

namespace yoke::rig {
namespace {

using Json = nlohmann::json;

constexpr Seconds kPatience{90};

int open_pipe(const std::filesystem::path& path) {
  mkfifo(path.c_str(), 0600);
  return open(path.c_str(), O_RDWR | O_CLOEXEC);
}

Words chromium_command() {
  Words command{"sh",
                "-c",
                R"(exec "$@" 3<to 4>from)",
                "sh",
                CHROMIUM,
                "--headless",
                "--remote-debugging-pipe",
                "--user-data-dir=profile",
                "--window-size=1400,1000",
                "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
                "--no-proxy-server",
                "--no-first-run",
                "--disable-gpu",
                "--disable-quic",
                "--disable-sync",
                "--disable-background-networking",
                "--disable-component-update",
                "--mute-audio"};
  if (geteuid() == 0) command.emplace_back("--no-sandbox");
  return command;
}

}  // namespace

ConsoleAddress::ConsoleAddress(Process& program) {
  constexpr std::string_view kStart = "http://127.0.0.1:";
  if (!eventually([&] { return program.errors().contains(kStart); }, kPatience)) {
    throw std::runtime_error("no console was announced: " + program.errors());
  }
  url = program.errors().substr(program.errors().find(kStart));
  url.erase(url.find('\n'));
  port = std::stoi(url.substr(kStart.size()));
  token = url.substr(url.find('/', kStart.size()) + 1);
  token.pop_back();
}

std::string ConsoleAddress::exchange(const std::string& request) const {
  const Descriptor socket(loopback_socket(SOCK_STREAM));
  const sockaddr_in address{AF_INET, htons(port), {htonl(INADDR_LOOPBACK)}};
  if (connect(socket, reinterpret_cast<const sockaddr*>(&address), sizeof address) != 0) return "";
  socket.write(request);
  std::string reply;
  for (auto more = socket.read(kPatience); more && !more->empty(); more = socket.read(kPatience)) {
    reply += *more;
  }
  return reply;
}

std::string ConsoleAddress::ask(std::string_view method, std::string_view path,
                                std::string_view body, std::string_view headers) const {
  return exchange(
      fmt::format("{} /{}/{} HTTP/1.1\r\nHost: 127.0.0.1:{}\r\n{}Content-Length: {}\r\n\r\n{}",
                  method, token, path, port, headers, body.size(), body));
}

bool Browser::installed() { return std::filesystem::exists(CHROMIUM); }

Browser::Browser(const std::string& url)
    : to_(open_pipe(folder_ / "to")),
      from_(open_pipe(folder_ / "from")),
      process_(chromium_command(), folder_.path()) {
  Json target = Json::parse(call("Target.createTarget", R"({"url":"about:blank"})"));
  target["flatten"] = true;
  session_ = Json::parse(call("Target.attachToTarget", target.dump())).at("sessionId");
  call("Runtime.enable");
  call("Page.navigate", Json{{"url", url}}.dump());
}

Browser::~Browser() {
  process_.signal(SIGTERM);  // So that it ends its own children.
  process_.wait(Seconds{10});
}

std::string Browser::call(std::string_view method, const std::string& parameters) {
  Json request{{"id", ++calls_}, {"method", method}, {"params", Json::parse(parameters)}};
  if (!session_.empty()) request["sessionId"] = session_;
  to_.write(request.dump() + '\0');
  for (const Instant end = now() + kPatience; now() < end && process_.running();) {
    const std::size_t length = unread_.find('\0');
    if (length == std::string::npos) {
      unread_ += from_.read(Milliseconds{100}).value_or("");
      continue;
    }
    const Json message = Json::parse(unread_.substr(0, length));
    unread_.erase(0, length + 1);
    if (message.value("method", "") == "Runtime.exceptionThrown") errors_.push_back(message.dump());
    if (message.value("id", 0) == calls_) return message.value("result", Json::object()).dump();
  }
  throw std::runtime_error(
      fmt::format("Chromium did not answer {}: {}", method, process_.errors()));
}

std::string Browser::evaluate(const std::string& expression) {
  const Json request{{"expression", fmt::format("Promise.resolve({}).then(String)", expression)},
                     {"awaitPromise", true},
                     {"userGesture", true}};
  return Json::parse(call("Runtime.evaluate", request.dump()))
      .value("/result/value"_json_pointer, "(failed)");
}

std::string Browser::text(std::string_view selector) {
  return evaluate(fmt::format("document.querySelector({})?.textContent", Json(selector).dump()));
}

void Browser::click(std::string_view selector) {
  evaluate(fmt::format("document.querySelector({}).click()", Json(selector).dump()));
}

void Browser::reload() {
  evaluate("window.stale = true");
  call("Page.reload");
  eventually([&] { return evaluate("window.stale") == "undefined"; }, kPatience);
}

bool Browser::shows(std::string_view selector, std::string_view part) {
  return eventually(
      [&] {
        std::this_thread::sleep_for(Milliseconds{30});
        return text(selector).contains(part);
      },
      kPatience);
}

}  // namespace yoke::rig
