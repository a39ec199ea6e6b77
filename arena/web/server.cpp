#include "arena/web/server.hpp"

#include <httplib.h>
#include <poll.h>
#include <sys/socket.h>

#include <array>
#include <chrono>
#include <future>

#include <fmt/core.h>

#include "arena/base/descriptor.hpp"
#include "arena/base/errors.hpp"
#include "arena/web/page_files.hpp"

namespace congkak::arena {
namespace {

constexpr std::size_t kMostRequestBytes = std::size_t{32} * 1024;
constexpr std::chrono::seconds kTimeToAsk{10};
constexpr std::chrono::seconds kTimeToTakeAnswer{60};
constexpr std::chrono::milliseconds kLookForStopEvery{100};
constexpr std::size_t kServingThreads = 48;

/// A connection for one request. cpp-httplib's own stream would read a line, or a list of headers,
/// of any length for any time.
class BoundedStream : public httplib::Stream {
 public:
  BoundedStream(int socket, const std::atomic<socket_t>& listening)
      : socket_(socket), listening_(listening) {}

  bool is_readable() const override { return next_ < filled_ || await(POLLIN, kTimeToAsk); }
  bool is_writable() const override { return await(POLLOUT, kTimeToTakeAnswer); }

  ssize_t read(char* into, size_t size) override {
    if (next_ == filled_) {
      if (filled_ == request_.size() || !is_readable()) return -1;
      const ssize_t got = ::recv(socket(), &request_[filled_], request_.size() - filled_, 0);
      if (got <= 0) return got;
      filled_ += static_cast<std::size_t>(got);
    }
    size = std::min(size, filled_ - next_);
    std::copy_n(&request_[next_], size, into);
    next_ += size;
    return static_cast<ssize_t>(size);
  }

  ssize_t write(const char* from, size_t size) override {
    for (std::size_t sent = 0; sent < size;) {
      if (!is_writable()) return -1;
      const ssize_t count = ::send(socket(), from + sent, size - sent, MSG_NOSIGNAL | MSG_DONTWAIT);
      if (count < 0 && errno != EAGAIN && errno != EINTR) return -1;
      if (count > 0) sent += static_cast<std::size_t>(count);
    }
    return static_cast<ssize_t>(size);
  }

  void get_remote_ip_and_port(std::string& /*ip*/, int& /*port*/) const override {}
  void get_local_ip_and_port(std::string& /*ip*/, int& /*port*/) const override {}
  socket_t socket() const override { return socket_.get(); }

 private:
  /// The time limit counts from the start of the connection.
  bool await(short event, std::chrono::seconds limit) const {
    pollfd wanted{.fd = socket_.get(), .events = event};
    while (listening_ != INVALID_SOCKET && std::chrono::steady_clock::now() < opened_ + limit) {
      if (::poll(&wanted, 1, kLookForStopEvery.count()) > 0) return true;
    }
    return false;
  }

  Descriptor socket_;
  const std::atomic<socket_t>& listening_;
  std::chrono::steady_clock::time_point opened_ = std::chrono::steady_clock::now();
  std::array<char, kMostRequestBytes> request_;
  std::size_t filled_ = 0;
  std::size_t next_ = 0;
};

/// Ranges can multiply an answer, and cpp-httplib's Brotli takes a second for each megabyte.
void refuse_costly_encodings(httplib::Request& request) {
  request.ranges.clear();
  const bool gzip = request.get_header_value("Accept-Encoding").find("gzip") != std::string::npos;
  request.headers.erase("Accept-Encoding");
  if (gzip) request.set_header("Accept-Encoding", "gzip");
}

HttpRequest plain_request(const httplib::Request& request) {
  HttpRequest plain{.method = request.method == "HEAD" ? "GET" : request.method,
                    .path = request.path,
                    .query = {request.params.begin(), request.params.end()},
                    .host = request.get_header_value("Host")};
  if (request.has_header("Origin")) plain.origin = request.get_header_value("Origin");
  return plain;
}

}  // namespace

class HttpServer::Listener : public httplib::Server {
 public:
  /// Returns the port, or -1.
  int open(const std::string& address, int port) {
    // The default, SO_REUSEPORT, would let a second server share the port without a word.
    set_socket_options([](socket_t socket) {
      const int yes = 1;
      ::setsockopt(socket, SOL_SOCKET, SO_REUSEADDR, &yes, sizeof yes);
    });
    set_tcp_nodelay(true);
    new_task_queue = [] { return new httplib::ThreadPool(kServingThreads); };
    if (port == 0) {
      port = bind_to_any_port(address);
    } else if (!bind_to_port(address, port)) {
      port = -1;
    }
    if (port >= 0) ::listen(svr_sock_, SOMAXCONN);  // the library lets only 5 wait
    return port;
  }

 private:
  /// One request for each connection, so that an idle browser holds no thread.
  bool process_and_close_socket(socket_t socket) override {
    BoundedStream stream(socket, svr_sock_);
    bool closed = false;
    return process_request(stream, true, closed, refuse_costly_encodings);
  }
};

HttpServer::HttpServer(const std::string& address, int port, Handler handler)
    : listener_(std::make_unique<Listener>()) {
  errno = 0;
  port_ = listener_->open(address, port);
  if (port_ < 0) {
    const std::string what = fmt::format("cannot listen on {}, port {}", address, port);
    if (errno == EADDRINUSE || errno == EACCES) {
      throw Failure(with_errno(what) + "; choose another with --port, or any free one with 0");
    }
    throw Failure(what + "; --host takes an address of this machine, or 0.0.0.0 for all of them");
  }
  listener_->set_default_headers(
      {{"Content-Security-Policy", std::string(kContentPolicy) + "; frame-ancestors 'none'"},
       {"X-Content-Type-Options", "nosniff"},
       {"Cross-Origin-Resource-Policy", "same-origin"},
       {"Referrer-Policy", "same-origin"},
       {"Cache-Control", "no-cache"}});
  // This handler comes before the library would read a body.
  listener_->set_pre_routing_handler(
      [handler = std::move(handler)](const httplib::Request& request, httplib::Response& response) {
        const HttpResponse answer = handler(plain_request(request));
        response.status = answer.status;
        response.set_content(answer.body, answer.content_type);
        return httplib::Server::HandlerResponse::Handled;
      });
}

HttpServer::~HttpServer() = default;

void HttpServer::serve_until(const std::function<bool()>& done) {
  auto listening = std::async(std::launch::async, [&] { listener_->listen_after_bind(); });
  bool stopped = false;
  while (listening.wait_for(kLookForStopEvery) != std::future_status::ready) {
    if (stopped || !done() || !listener_->is_running()) continue;
    listener_->stop();
    stopped = true;
  }
  listening.get();
  if (!stopped) throw Failure("the server could no longer accept connections");
}

}  // namespace congkak::arena
