#pragma once

#include <chrono>
#include <memory>
#include <stop_token>
#include <string>

#include "arena/common/errors.hpp"
#include "arena/contest/hosting/pending_requests.hpp"
#include "arena/web/http/router.hpp"

namespace congkak::arena {

struct ServerOptions {
  std::string address = "127.0.0.1";
  int port = 0;         ///< 0 for any free one.
  HttpHeaders headers;  ///< Of every response.
  std::string body_folder = "/tmp";
  PendingRequests* pending = nullptr;  ///< If set, it is told of each request.
  /// Past either of these, the connection that has waited longest for its client is closed.
  std::size_t most_connections = 2048;
  std::size_t most_response_bytes = std::size_t{64} << 20;
  std::chrono::milliseconds time_for_head{10'000};
  /// A body may take any time while it makes progress. It must not pause for longer than this, nor
  /// fall this far behind the least pace.
  std::chrono::milliseconds longest_pause_in_body{60'000};
  std::uint64_t least_body_bytes_per_second = 1024;
  std::chrono::milliseconds time_for_response{60'000};
};

class CannotListen : public Failure {
 public:
  enum class Cause : std::uint8_t { port, address };

  CannotListen(const std::string& message, Cause why) : Failure(message), cause(why) {}

  Cause cause;
};

/// Speaks HTTP/1.1, one request for each connection. One thread does all the waiting, so a slow or
/// idle client delays nobody; the routes run on a few others. Routes that take a body run one at a
/// time, in the order in which the bodies arrived, and never keep another body from being read.
class HttpServer {
 public:
  /// Throws CannotListen. The router must outlive the server.
  HttpServer(ServerOptions options, const Router& router);
  ~HttpServer();

  int port() const;
  /// Returns when a stop is requested, the routes that were running have finished, and every body
  /// that has arrived whole has been given to its route.
  void serve(const std::stop_token& stop);

 private:
  class Listener;
  std::unique_ptr<Listener> listener_;
};

}  // namespace congkak::arena
