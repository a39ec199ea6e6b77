#include "arena/web/http/server.hpp"

#include <algorithm>

#include <boost/asio/steady_timer.hpp>
#include <fmt/format.h>

#include "arena/common/files.hpp"
#include "arena/web/http/connection.hpp"

namespace congkak::arena {

namespace asio = boost::asio;
using asio::ip::tcp;
using ErrorCode = boost::system::error_code;

class HttpServer::Listener {
 public:
  Listener(ServerOptions options, const Router& router) : shared_{std::move(options), router} {
    // Half of the descriptors are left for the routes.
    std::size_t& most = shared_.options.most_connections;
    most = std::min(most, raise_file_limit() / 2);
    listen(shared_.options.address, shared_.options.port);
  }

  int port() const { return acceptor_.local_endpoint().port(); }

  void serve(const std::stop_token& stop) {
    const std::stop_callback on_stop(stop, [this] { shared_.io.stop(); });
    accept();
    shared_.io.run();
    shared_.routes.stop();
    shared_.slow_routes.stop();
    shared_.admissions.stop();
    for (auto* pool :
         {&shared_.routes, &shared_.slow_routes, &shared_.admissions, &shared_.routes_with_bodies})
      pool->join();
  }

 private:
  void listen(const std::string& address, int port) {
    ErrorCode error;
    for (const auto& found :
         tcp::resolver(shared_.io)
             .resolve(address, std::to_string(port), tcp::resolver::passive, error)) {
      try {
        tcp::acceptor acceptor(shared_.io, found.endpoint().protocol());
        acceptor.set_option(tcp::acceptor::reuse_address(true));
        acceptor.bind(found.endpoint());
        acceptor.listen();
        acceptor_ = std::move(acceptor);
        return;
      } catch (const boost::system::system_error& thrown) {
        error = thrown.code();
        if (is_about_port(error)) break;
      }
    }
    throw CannotListen(
        fmt::format("cannot listen on {}, port {}: {}", address, port, error.message()),
        is_about_port(error) ? CannotListen::Cause::port : CannotListen::Cause::address);
  }

  static bool is_about_port(ErrorCode error) {
    return error == asio::error::address_in_use || error == asio::error::access_denied;
  }

  void accept() {
    acceptor_.async_accept([this](ErrorCode error, tcp::socket socket) {
      if (!error) {
        serve_connection(shared_, std::move(socket));
        return accept();
      }
      // Most likely there are no descriptors left, so retry after a pause.
      pause_.expires_after(std::chrono::milliseconds(50));
      pause_.async_wait([this](ErrorCode) { accept(); });
    });
  }

  ServerState shared_;
  tcp::acceptor acceptor_{shared_.io};
  asio::steady_timer pause_{shared_.io};
};

HttpServer::HttpServer(ServerOptions options, const Router& router)
    : listener_(std::make_unique<Listener>(std::move(options), router)) {}

HttpServer::~HttpServer() = default;

int HttpServer::port() const { return listener_->port(); }

void HttpServer::serve(const std::stop_token& stop) { listener_->serve(stop); }

}  // namespace congkak::arena
