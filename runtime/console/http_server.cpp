#include "runtime/console/http_server.hpp"

#include <sys/resource.h>

#include <utility>  // Boost 1.74's Asio uses std::exchange without including it.

#include <boost/algorithm/string/case_conv.hpp>
#include <boost/algorithm/string/split.hpp>
#include <boost/asio/io_context.hpp>
#include <boost/asio/ip/host_name.hpp>
#include <boost/asio/ip/tcp.hpp>
#include <boost/asio/steady_timer.hpp>
#include <boost/beast/core/flat_buffer.hpp>
#include <boost/beast/http/read.hpp>
#include <boost/beast/http/string_body.hpp>
#include <boost/beast/http/write.hpp>
#include <list>
#include <optional>
#include <random>
#include <thread>

#include "runtime/devices/authority.hpp"
#include "stimuli/error.hpp"

namespace yoke {
namespace {

namespace asio = boost::asio;
namespace http = boost::beast::http;
using asio::ip::tcp;
using boost::system::error_code;
using namespace std::chrono_literals;

constexpr std::size_t kMostConnections = 64;
constexpr std::size_t kLargestBody = 16'384;

constexpr const char* kPolicy =
    "default-src 'none'; script-src 'self'; style-src 'self'; connect-src 'self'; "
    "media-src 'self'; img-src data:; base-uri 'none'; form-action 'none'; frame-ancestors 'none'";

std::string new_token() {
  std::random_device entropy;
  return fmt::format("{:08x}{:08x}{:08x}{:08x}", entropy(), entropy(), entropy(), entropy());
}

/// Takes as long wherever they differ.
bool same_secret(std::string_view given, std::string_view secret) {
  if (given.size() != secret.size()) return false;
  int difference = 0;
  for (std::size_t i = 0; i < secret.size(); ++i) difference |= given[i] ^ secret[i];
  return difference == 0;
}

struct Site {
  std::string name;  ///< As it is printed.
  std::string token = new_token();
  HttpServer::Handler handler;

  /// A page elsewhere can point a name of its own at this machine, so only ours are taken.
  bool is_named(const std::string& host, const tcp::endpoint& local) const {
    return host == authority(name, local.port()) ||
           host == authority(local.address().to_string(), local.port()) ||
           (local.address().is_loopback() && host == authority("localhost", local.port()));
  }

  Reply answer(const http::request<http::string_body>& request, const tcp::endpoint& local) const {
    const std::string host = boost::to_lower_copy(std::string(request[http::field::host]));
    std::vector<std::string> path;
    boost::split(path, std::string(request.target()), [](char c) { return c == '/'; });
    if (!is_named(host, local) || path.size() < 3 || !same_secret(path[1], token) ||
        (request.count(http::field::origin) > 0 &&
         request[http::field::origin] != fmt::format("http://{}", host))) {
      return {.body = "Open the whole address that yoke run printed.\n", .status = 403};
    }
    const bool post = request.method() == http::verb::post;
    if (!post && request.method() != http::verb::get) return {.status = 405};
    try {
      return handler({post, {path.begin() + 2, path.end()}, request.body()});
    } catch (const BadInput& error) {
      return {.body = error.what(), .status = 400};
    } catch (const std::exception& error) {
      return {.body = error.what(), .status = 500};
    }
  }
};

/// One request and its reply. It lasts as long as a handler holds it.
class Exchange : public std::enable_shared_from_this<Exchange> {
 public:
  Exchange(tcp::socket socket, const Site& site) : socket_(std::move(socket)), site_(site) {}

  void read() {
    parser_.body_limit(kLargestBody);
    http::async_read(
        socket_, buffer_, parser_,
        [self = shared_from_this()](error_code error, std::size_t) { self->on_read(error); });
  }

  void close() {
    error_code ignored;
    std::ignore = socket_.close(ignored);
  }

 private:
  void on_read(error_code error) {
    if (error == http::error::body_limit) write({.body = "That is too long.", .status = 413});
    if (error) return;
    const tcp::endpoint local = socket_.local_endpoint(error);
    if (!error) write(site_.answer(parser_.get(), local));
  }

  void write(Reply reply) {
    response_.result(reply.status);
    response_.set(http::field::content_type, reply.type);
    response_.set(http::field::cache_control, "no-store");
    response_.set("Content-Security-Policy", kPolicy);
    response_.set("X-Content-Type-Options", "nosniff");
    response_.set("Referrer-Policy", "same-origin");
    response_.keep_alive(false);
    response_.body() = std::move(reply.body);
    response_.prepare_payload();
    http::async_write(socket_, response_, [self = shared_from_this()](error_code, std::size_t) {});
  }

  tcp::socket socket_;
  const Site& site_;
  boost::beast::flat_buffer buffer_;
  http::request_parser<http::string_body> parser_;
  http::response<http::string_body> response_;
};

}  // namespace

class HttpServer::Listener {
 public:
  Listener(const std::string& host, int port) {
    try {
      const auto found = tcp::resolver(context).resolve(host, std::to_string(port));
      acceptor = tcp::acceptor(context, *found.begin());
    } catch (const boost::system::system_error& error) {
      throw BadInput("the console cannot listen on {}: {}; give an address of this machine",
                     authority(host, port), error.code().message());
    }
    site.name = boost::to_lower_copy(
        acceptor.local_endpoint().address().is_unspecified() ? asio::ip::host_name() : host);
  }

  void accept() {
    acceptor.async_accept([this](error_code error, tcp::socket socket) {
      if (error) {
        retry.expires_after(100ms);
        retry.async_wait([this](error_code) { accept(); });
        return;
      }
      // The oldest gives way, so that idle connections can use up neither the run's descriptors
      // nor the experimenter's turn.
      std::erase_if(open, [](const auto& exchange) { return exchange.expired(); });
      if (open.size() >= kMostConnections) {
        open.front().lock()->close();
        open.pop_front();
      }
      const auto exchange = std::make_shared<Exchange>(std::move(socket), site);
      open.push_back(exchange);
      exchange->read();
      accept();
    });
  }

  Site site;
  asio::io_context context;
  tcp::acceptor acceptor{context};
  asio::steady_timer retry{context};
  std::list<std::weak_ptr<Exchange>> open;
  std::thread thread;
};

HttpServer::HttpServer(const std::string& host, int port)
    : listener_(std::make_unique<Listener>(host, port)) {}

HttpServer::~HttpServer() { stop(); }

std::string HttpServer::url() const {
  return fmt::format("http://{}/{}/",
                     authority(listener_->site.name, listener_->acceptor.local_endpoint().port()),
                     listener_->site.token);
}

bool HttpServer::on_loopback() const {
  return listener_->acceptor.local_endpoint().address().is_loopback();
}

void HttpServer::start(Handler handler) {
  listener_->site.handler = std::move(handler);
  listener_->accept();
  listener_->thread = std::thread([this] {
    setpriority(PRIO_PROCESS, 0, 10);  // On Linux this lowers the one thread.
    listener_->context.run();
  });
}

void HttpServer::stop() {
  listener_->context.stop();
  if (listener_->thread.joinable()) listener_->thread.join();
}

}  // namespace yoke
