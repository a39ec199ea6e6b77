#pragma once

#include <map>
#include <optional>
#include <stdexcept>
#include <string>

namespace congkak::arena {

struct HttpRequest {
  std::string method = "GET";
  std::string path;
  std::map<std::string, std::string> query;
  std::string host = "localhost";  ///< These two are headers.
  std::optional<std::string> origin;
};

struct HttpResponse {
  int status = 200;
  std::string content_type = "application/json";
  std::string body;
};

/// A request that cannot be met. Its message goes to whoever asked.
class HttpError : public std::runtime_error {
 public:
  HttpError(int status, const std::string& message)
      : std::runtime_error(message), status_(status) {}

  int status() const { return status_; }

 private:
  int status_;
};

}  // namespace congkak::arena
