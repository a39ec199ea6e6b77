#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <variant>
#include <vector>

#include "arena/common/arguments.hpp"
#include "arena/web/http/messages.hpp"
#include "arena/web/viewer.hpp"

namespace congkak::arena {

/// One request, as a route gets it.
struct Call {
  const HttpRequest& request;
  const Arguments& query;
  const Viewer& viewer;
};

struct Route {
  /// May throw HttpError, Denied, or InputError for status 400.
  using Answer = std::function<HttpResponse(const Call&)>;

  std::string method = "GET";
  /// A last part in braces, as in `/api/things/{id}`, matches any text, and is passed as an
  /// argument.
  std::string path;
  Open open = Open::to_organiser;
  /// The query's parameters; any other is refused. With `std::nullopt`, the query is ignored.
  struct Parameters {
    std::vector<std::string> required;
    std::vector<std::string> optional;
  };
  std::optional<Parameters> parameters = Parameters{};
  /// For a route without a body that may take seconds and much memory. Only a few such requests run
  /// at once, on threads of their own, and a team may have only a few waiting.
  bool is_slow = false;
  /// With 0, a body is never read.
  std::uint64_t most_body_bytes = 0;
  /// Takes the place of `most_body_bytes`, for a limit that may change while the server runs.
  std::function<std::uint64_t()> present_body_limit;
  /// If set, sees the request before its body is read, and refuses it as `answer` may.
  std::function<void(const Call&)> before_body;
  Answer answer;
};

/// A list of routes. Once it is filled, any thread may use it.
class Router {
 public:
  /// Says who is asking, before the route is looked up and before any body is read. It refuses a
  /// request by throwing HttpError.
  using Identify = std::function<Viewer(const HttpRequest&)>;
  /// Told the cause of a status 500, which may name the machine's paths and so is not sent.
  using ErrorLog = std::function<void(const std::string&)>;

  Router(Identify identify, ErrorLog log) : identify_(std::move(identify)), log_(std::move(log)) {}

  const std::vector<Route>& routes() const { return routes_; }
  void add(Route route) { routes_.push_back(std::move(route)); }

  struct Match {
    const Route* route = nullptr;
    Arguments arguments;
    Viewer viewer;
    std::uint64_t most_body_bytes = 0;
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

  Identify identify_;
  ErrorLog log_;
  std::vector<Route> routes_;
};

}  // namespace congkak::arena
