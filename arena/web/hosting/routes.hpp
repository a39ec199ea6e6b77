#pragma once

#include <functional>
#include <mutex>

#include "arena/web/hosting/access.hpp"

namespace congkak::arena {

/// One request to a route of a hosted contest.
struct Call {
  const Hosted& hosted;
  const ContestSpec& contest;
  const Viewer& viewer;
  const HttpRequest& request;
  const Arguments& query;
  /// For GET it sees one moment. For a change it is the site's one writing connection.
  const Database& database;
};

struct HostedRoute {
  std::string method = "GET";
  std::string path;
  Open open = Open::to_organiser;
  Route::Parameters parameters;
  std::uint64_t most_body_bytes = 0;
  std::function<void(const Call&)> before_body;
  std::function<HttpResponse(const Call&)> answer;
};

HttpResponse json_response(const Value& value, int status = 200);

/// The routes of docs/hosting.md, by whom they are mostly for.
std::vector<HostedRoute> visitor_routes(const Hosted& hosted, Access& access);
std::vector<HostedRoute> team_routes(const Hosted& hosted);
std::vector<HostedRoute> organiser_routes(Hosted& hosted);

}  // namespace congkak::arena
