#include "arena/common/hash.hpp"
#include "arena/common/unicode.hpp"
#include "arena/contest/actions/team_actions.hpp"
#include "arena/contest/starters/starters.hpp"
#include "arena/contest/teams.hpp"
#include "arena/reports/hosting_report.hpp"
#include "arena/web/game_documents.hpp"
#include "arena/web/hosting/markdown.hpp"
#include "arena/web/hosting/routes.hpp"
#include "arena/web/hosting/team_documents.hpp"

namespace congkak::arena {

namespace {

Value contest_document(const ContestCall& call) {
  constexpr std::array kRoles{"visitor", "team", "organiser"};
  const ContestSpec& contest = call.contest;
  const TournamentSpec& ladder = contest.ladder.tournament;
  const auto deadline = call.viewer.role == Viewer::Role::team
                            ? load_team(call.database, contest, call.viewer.team.id).deadline
                            : contest.deadline;
  Value::List references;
  for (const BotSpec& reference : contest.references()) references.emplace_back(reference.name);
  return Value::Object{
      {"name", contest.name},
      {"about", markdown_to_html(call.contest.about_text)},
      {"notices", to_value(notices_sheet(call.database, contest))},
      {"deadline", deadline ? Value(to_string(*deadline)) : Value()},
      {"deadline_unix", deadline ? Value(deadline->unix_time) : Value()},
      {"milestones", milestones_document(contest)},
      {"late", late_days_document(contest)},
      {"can_join", !contest.hosting.join_code.empty()},
      {"role", kRoles[static_cast<std::size_t>(call.viewer.role)]},
      {"team", call.viewer.team.name},
      {"team_id", call.viewer.role == Viewer::Role::team ? call.viewer.team.id : Value()},
      {"draft_key", call.viewer.role == Viewer::Role::team ? call.viewer.team.draft_key : Value()},
      {"staff_name", call.viewer.staff},
      {"public_name", call.viewer.team.public_name()},
      {"ladder", ladder.name},
      {"rules", to_string(ladder.conditions.rules)},
      {"options", rule_options(ladder.conditions.rules)},
      {"openings", to_string(ladder.conditions.openings)},
      {"startup_ms", ladder.conditions.time.startup_ms},
      {"time", to_string(ladder.conditions.time)},
      {"scoring", to_string(ladder.conditions.scoring)},
      {"memory_mb", ladder.conditions.limits.memory_mb},
      {"uploads_per_day", contest.hosting.uploads_per_day},
      {"upload_mb", contest.hosting.upload_mb},
      {"challenges_per_hour", contest.hosting.challenges_per_hour},
      {"references", references},
      {"starters", list_of(starter_languages())},
      {"now", unix_now()}};
}

HttpResponse join(const ContestCall& call, Access& access, Throttle& joins) {
  access.require_join_code(call.request, read_file(call.request.body_file, 1024));
  joins.require_room("");
  const Invitation made =
      join_contest(call.database, call.contest, call.query["name"], call.request.arrived);
  joins.count("");
  HttpResponse response =
      json_response(Value::Object{{"team", made.team}, {"token", made.token}}, 201);
  access.sign_in(call.request, made.token, response);
  return response;
}

HttpResponse change_session(const Call& call, const Access& access, const std::string& token) {
  HttpResponse response = json_response(Value::Object{});
  access.sign_in(call.request, token, response);
  return response;
}

}  // namespace

std::vector<Route> visitor_routes(ContestCalls& calls, Access& access) {
  return {
      {.path = "/api/contest",
       .open = Open::to_all,
       .answer = calls.reading(
           [](const ContestCall& call) { return json_response(contest_document(call)); })},
      {.method = "POST",
       .path = "/api/teams",
       .open = Open::to_all,
       .parameters = Route::Parameters{{"name"}, {}},
       .most_body_bytes = 1024,
       .answer =
           calls.writing([&access, joins = std::make_shared<Throttle>(1000, 3600, "new teams")](
                             const ContestCall& call) { return join(call, access, *joins); })},
      {.method = "POST",
       .path = "/api/session",
       .open = Open::to_insiders,
       .answer =
           [&access](const Call& call) {
             return change_session(call, access, Access::bearer_token(call.request).value_or(""));
           }},
      {.method = "DELETE",
       .path = "/api/session",
       .open = Open::to_all,
       .answer = [&access](const Call& call) { return change_session(call, access, ""); }},
  };
}

}  // namespace congkak::arena
