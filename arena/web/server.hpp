#pragma once

#include <functional>
#include <memory>
#include <string>

#include "arena/web/http.hpp"

namespace congkak::arena {

/// Speaks HTTP. A request may take 32 KiB and 10 seconds to arrive, and its body is never read.
class HttpServer {
 public:
  /// Called from many threads at once.
  using Handler = std::function<HttpResponse(const HttpRequest&)>;

  /// Port 0 is any free one. Throws Failure if the address cannot be had.
  HttpServer(const std::string& address, int port, Handler handler);
  ~HttpServer();

  int port() const { return port_; }
  void serve_until(const std::function<bool()>& done);

 private:
  class Listener;

  std::unique_ptr<Listener> listener_;
  int port_;
};

}  // namespace congkak::arena
