#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <stdexcept>
#include <string>
#include <utility>
#include <vector>

#include "arena/common/moment.hpp"

namespace congkak::arena {

struct HttpRequest {
  std::string method = "GET";  ///< HEAD comes as GET.
  std::string path;            ///< Percent-decoded, like `query`.
  std::map<std::string, std::string> query;
  /// By names in lower case. The values of a repeated header are joined by commas.
  std::map<std::string, std::string> headers{{"host", "localhost"}};
  std::string peer;  ///< The IP address at the other end.
  /// The Unix time at which the last byte so far reached this machine. Deadlines are compared with
  /// this, because a request may wait long for its route.
  std::int64_t arrived = unix_now();
  /// The file that holds the body, for a route that takes one. It is removed after the answer,
  /// unless the route has moved it.
  std::string body_file;

  std::optional<std::string> header(const std::string& name) const;
  std::optional<std::string> cookie(const std::string& name) const;
  /// Sets `path` and `query` from `/path?key=value`. A whole URL also replaces the `host` header.
  /// Throws HttpError.
  void set_target(std::string_view target);
};

using HttpHeaders = std::vector<std::pair<std::string, std::string>>;

struct HttpResponse {
  int status = 200;
  std::string content_type = "application/json";
  std::string body;
  HttpHeaders headers;

  /// The cookie is kept from scripts and from other sites' requests. It names no path, so a browser
  /// keeps it to the folder of the address that it asked for, which includes a proxy's sub-path.
  /// `value` is letters and digits, `seconds` of 0 removes it, and `secure` keeps it to HTTPS.
  void set_cookie(const std::string& name, std::string_view value, std::int64_t seconds,
                  bool secure);
};

/// `{"error": message}`
HttpResponse error_response(int status, const std::string& message);

/// A request that cannot be met. Its message goes to whoever asked.
class HttpError : public std::runtime_error {
 public:
  HttpError(int status, const std::string& message, HttpHeaders headers = {})
      : std::runtime_error(message), status_(status), headers_(std::move(headers)) {}

  HttpResponse response() const;

 private:
  int status_;
  HttpHeaders headers_;
};

}  // namespace congkak::arena
