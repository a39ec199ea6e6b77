#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <variant>
#include <vector>

#include "arena/common/arguments.hpp"
#include "arena/web/http/messages.hpp"

namespace congkak::arena {

struct Route {
  std::string method = "GET";
  /// A last part in braces, as in `/api/things/{id}`, matches any text, and is passed as an
  /// argument.
  std::string path;
  /// The query's parameters; any other is refused. If `parameters` is unset, the query is ignored.
  struct Parameters {
    std::vector<std::string> required;
    std::vector<std::string> optional;
  };
  std::optional<Parameters> parameters;
  /// With 0, a body is never read.
  std::uint64_t most_body_bytes = 0;
  /// If set, sees the request before its body is read, and refuses it as `answer` may.
  std::function<void(const HttpRequest&, const Arguments&)> before_body;
  /// May throw HttpError, or InputError for status 400.
  std::function<HttpResponse(const HttpRequest&, const Arguments&)> answer;
};

/// A list of routes. Once it is filled, any thread may use it.
class Router {
 public:
  /// Sees each request before its route is looked up, and before any body is read. It refuses one
  /// by throwing HttpError.
  using Guard = std::function<void(const HttpRequest&)>;
  /// Told the cause of a status 500, which may name the machine's paths and so is not sent.
  using ErrorLog = std::function<void(const std::string&)>;

  Router(Guard guard, ErrorLog log) : guard_(std::move(guard)), log_(std::move(log)) {}

  const std::vector<Route>& routes() const { return routes_; }
  void add(Route route) { routes_.push_back(std::move(route)); }

  struct Match {
    const Route* route = nullptr;
    Arguments arguments;
  };
  /// The route for a request whose body has not been read yet, or the refusal.
  std::variant<Match, HttpResponse> admit(const HttpRequest& request) const;
  HttpResponse answer(const Match& match, const HttpRequest& request) const;
  /// admit(), then answer().
  HttpResponse answer(const HttpRequest& request) const;

  /// The response for the current exception. Call it only inside a catch block.
  HttpResponse response_to_exception() const;

 private:
  Match find(const HttpRequest& request) const;

  Guard guard_;
  ErrorLog log_;
  std::vector<Route> routes_;
};

}  // namespace congkak::arena
