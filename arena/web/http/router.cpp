#include "arena/web/http/router.hpp"

#include <algorithm>

#include "arena/common/errors.hpp"
#include "arena/common/words.hpp"
#include "engine/rules/text.hpp"

namespace congkak::arena {
namespace {

/// The path's own argument, if any; nothing if the path is not the route's.
std::optional<Arguments> match_path(const std::string& pattern, const std::string& path) {
  if (!pattern.ends_with('}')) return pattern == path ? std::optional(Arguments()) : std::nullopt;
  const std::size_t start = pattern.find('{');
  if (path.size() <= start || path.compare(0, start, pattern, 0, start) != 0) return std::nullopt;
  Arguments arguments;
  arguments.set(pattern.substr(start + 1, pattern.size() - start - 2), {path.substr(start)});
  return arguments;
}

/// A parameter that is empty, as forms send them, is one that is not there.
void add_query(const Route::Parameters& parameters, const HttpRequest& request,
               Arguments& arguments) {
  std::vector<std::string> known = parameters.required;
  known.insert(known.end(), parameters.optional.begin(), parameters.optional.end());
  for (const auto& [name, value] : request.query) {
    if (std::ranges::find(known, name) == known.end()) {
      throw InputError(request.path + " has no parameter " + in_quotes(name) +
                       did_you_mean(name, known));
    }
    if (!value.empty()) arguments.set(name, {value});
  }
  for (const auto& name : parameters.required) {
    if (!arguments.has(name)) throw InputError(request.path + " needs the parameter " + name);
  }
}

}  // namespace

Router::Match Router::find(const HttpRequest& request) const {
  std::string allowed;
  for (const Route& route : routes_) {
    auto arguments = match_path(route.path, request.path);
    if (!arguments) continue;
    if (route.method == request.method) {
      if (route.parameters) add_query(*route.parameters, request, *arguments);
      return {&route, std::move(*arguments)};
    }
    allowed += (allowed.empty() ? "" : ", ") + route.method;
  }
  if (!allowed.empty())
    throw HttpError(405, "use " + allowed + " for this address", {{"Allow", allowed}});
  throw HttpError(404, "there is nothing at " + in_quotes(request.path) + "; the pages are at /");
}

std::variant<Router::Match, HttpResponse> Router::admit(const HttpRequest& request) const {
  try {
    guard_(request);
    Match match = find(request);
    if (match.route->before_body) match.route->before_body(request, match.arguments);
    return match;
  } catch (const std::exception&) {
    return response_to_exception();
  }
}

HttpResponse Router::answer(const Match& match, const HttpRequest& request) const {
  try {
    return match.route->answer(request, match.arguments);
  } catch (const std::exception&) {
    return response_to_exception();
  }
}

HttpResponse Router::answer(const HttpRequest& request) const {
  const auto admitted = admit(request);
  const auto* match = std::get_if<Match>(&admitted);
  return match != nullptr ? answer(*match, request) : std::get<HttpResponse>(admitted);
}

HttpResponse Router::response_to_exception() const {
  try {
    throw;
  } catch (const HttpError& error) {
    return error.response();
  } catch (const InputError& error) {
    return error_response(400, error.what());
  } catch (const std::exception& error) {
    log_(error.what());
    return error_response(500, "the server could not do that; its terminal says why");
  }
}

}  // namespace congkak::arena
