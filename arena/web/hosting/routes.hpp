#pragma once

#include <vector>

#include "arena/contest/teams.hpp"
#include "arena/web/hosting/access.hpp"
#include "arena/web/hosting/contest_calls.hpp"

namespace congkak::arena {

/// The routes of docs/hosting.md, grouped by whom they are mostly for. A route only reads its
/// parameters, calls an action of contest/actions, and writes the answer.
std::vector<Route> visitor_routes(ContestCalls& calls, Access& access);
/// What anyone may fetch to write a bot with: the manual, the starters and the editor's library.
std::vector<Route> author_routes(const Hosted& hosted);
std::vector<Route> team_routes(ContestCalls& calls, const Hosted& hosted);
/// How a team's version is doing: its references, faults and losses, and analyses of those.
std::vector<Route> progress_routes(ContestCalls& calls);
/// The published places, and the organiser's leads to copies of the bundled bots.
std::vector<Route> result_routes(ContestCalls& calls);
std::vector<Route> organiser_routes(ContestCalls& calls);

/// The viewer's own team, or the one that the organiser names with `team`. Throws HttpError.
Team team_in(const ContestCall& call);

}  // namespace congkak::arena
