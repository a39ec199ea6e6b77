#pragma once

#include <vector>

#include "arena/web/hosting/access.hpp"
#include "arena/web/hosting/contest_calls.hpp"

namespace congkak::arena {

/// The routes of docs/hosting.md, grouped by whom they are mostly for. A route only reads its
/// parameters, calls an action of contest/actions, and writes the answer.
std::vector<Route> visitor_routes(ContestCalls& calls, Access& access);
/// What anyone may fetch to write a bot with: the manual, the starters and the editor's library.
std::vector<Route> author_routes(const Hosted& hosted);
std::vector<Route> team_routes(ContestCalls& calls, const Hosted& hosted);
std::vector<Route> organiser_routes(ContestCalls& calls);

}  // namespace congkak::arena
