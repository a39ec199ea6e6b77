#include "arena/web/http/router.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "arena/common/errors.hpp"
#include "arena/common/words.hpp"
#include "arena/contest/actions/denied.hpp"
#include "engine/rules/text.hpp"

namespace congkak::arena {
namespace {

void require_open(Open open, Viewer::Role role) {
  if (open == Open::to_all) return;
  if (role == Viewer::Role::visitor)
    throw HttpError(401, "sign in first, or send Authorization: Bearer TOKEN");
  if (open == Open::to_teams && role != Viewer::Role::team)
    throw HttpError(403, "this is for a team's token, not the organiser's");
  if (open == Open::to_organiser && role != Viewer::Role::organiser)
    throw HttpError(403, "this is for the organiser");
}

HttpResponse response_to(const Denied& denied) {
  switch (denied.cause) {
    case Denied::Cause::closed: return error_response(403, denied.what());
    case Denied::Cause::unknown: return error_response(404, denied.what());
    case Denied::Cause::too_large: return error_response(413, denied.what());
    case Denied::Cause::too_often: break;
  }
  const std::int64_t seconds = std::max<std::int64_t>(denied.wait_seconds, 1);
  const std::string wait = seconds <= 120    ? counted(seconds, "second")
                           : seconds <= 7200 ? counted((seconds + 59) / 60, "minute")
                                             : counted((seconds + 3599) / 3600, "hour");
  return HttpError(429, fmt::format("{}; try again in {}", denied.what(), wait),
                   {{"Retry-After", std::to_string(seconds)}})
      .response();
}

/// Gives nothing unless `path` fits the pattern. The part in braces becomes an argument.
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
    Viewer viewer = identify_(request);
    Match match = find(request);
    require_open(match.route->open, viewer.role);
    match.viewer = std::move(viewer);
    const auto& limit = match.route->present_body_limit;
    match.most_body_bytes = limit ? limit() : match.route->most_body_bytes;
    if (match.route->before_body)
      match.route->before_body({request, match.arguments, match.viewer});
    return match;
  } catch (const std::exception&) {
    return response_to_exception();
  }
}

HttpResponse Router::answer(const Match& match, const HttpRequest& request) const {
  try {
    return match.route->answer({request, match.arguments, match.viewer});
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
  } catch (const Denied& denied) {
    return response_to(denied);
  } catch (const InputError& error) {
    return error_response(400, error.what());
  } catch (const std::exception& error) {
    log_(error.what());
    return error_response(500, "the server could not do that; its terminal says why");
  }
}

}  // namespace congkak::arena
