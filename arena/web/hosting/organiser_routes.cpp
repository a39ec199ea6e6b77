#include "arena/common/place.hpp"
#include "arena/contest/actions/publishing.hpp"
#include "arena/contest/actions/ruling_actions.hpp"
#include "arena/contest/actions/team_actions.hpp"
#include "arena/contest/stages.hpp"
#include "arena/reports/contest_report.hpp"
#include "arena/reports/hosting_report.hpp"
#include "arena/reports/people_report.hpp"
#include "arena/web/hosting/routes.hpp"

namespace congkak::arena {
namespace {

Team named_team(const ContestCall& call) {
  return require_team(call.database, call.contest, call.query["team"]);
}

HttpResponse show_overview(const ContestCall& call) {
  const std::vector<Team> teams = load_teams(call.database, call.contest);
  const auto bots_out = disqualified_teams(call.database, call.contest, call.contest.stages.size());
  Value::List disqualified;
  for (const Team& team : teams) {
    if (bots_out.contains(team.bot)) disqualified.emplace_back(team.name);
  }
  Value::Object fields = hosting_status(call.database, call.contest).fields();
  fields.push_back({"teams", to_value(teams_sheet(call.contest, teams))});
  fields.push_back({"disqualified", std::move(disqualified)});
  fields.push_back({"troubles", list_of(call.hosted.troubles())});
  return json_response(fields);
}

HttpResponse extend(const ContestCall& call) {
  std::optional<Extension> extension;
  if (const auto time = call.query.text("time")) {
    extension = {at_place("the time", [&] { return parse_deadline(*time, call.contest.zone); }),
                 call.query.has("past")};
  }
  const std::string note = extend_deadline(call.database, call.contest, named_team(call), extension,
                                           call.query.text("stage"));
  return json_response(Value::Object{{"note", note}});
}

HttpResponse reset_token(const ContestCall& call) {
  const Invitation made =
      invite_teams(call.database, call.contest, {call.query["team"]}, OldToken::replace).at(0);
  return json_response(Value::Object{{"team", made.team}, {"token", made.token}});
}

HttpResponse invite_people(const ContestCall& call) {
  const std::string site = site_address(call.query["site"]);
  require_people(call.contest);
  const auto invitations =
      invite_teams(call.database, call.contest, {},
                   call.query.has("reset") ? OldToken::replace : OldToken::keep);
  return json_response(
      Value::Object{{"people", to_value(invitations_by_person(call.contest, invitations, site))}});
}

HttpResponse rule(const ContestCall& call) {
  const Database& database = call.database;
  Ruling ruling{
      .tournament = call.query.text("tournament").value_or(call.contest.ladder.tournament.name),
      .note = call.query.text("note").value_or(""),
      .undo = call.query.has("undo")};
  const std::string& target = call.query["target"];
  const auto kind = call.query.one_of("kind", {"disqualify", "replace", "void"});
  if (kind == 0) {
    rule_disqualified(database, ruling, bot_ruled_on(database, call.contest.name, target));
  } else if (kind == 1) {
    const SubmissionRef given = parse_bot_version(target);
    rule_replaced(database, ruling,
                  {bot_ruled_on(database, call.contest.name, given.name), given.version});
  } else {
    const std::int64_t game = call.query.integer("target", 1, INT64_MAX).value();
    ruling.tournament = load_summary(database, game).tournament;
    rule_void(database, ruling, {game});
  }
  return json_response(Value::Object{{"tournament", ruling.tournament}});
}

HttpResponse publish(const ContestCall& call) {
  publish_stage(call.database, call.contest, call.query["stage"], !call.query.has("undo"));
  return json_response(Value::Object{});
}

}  // namespace

std::vector<Route> organiser_routes(ContestCalls& calls) {
  const auto action = [&](const std::string& name, Route::Parameters parameters,
                          ContestCalls::Handler handler) {
    return Route{.method = "POST",
                 .path = "/api/organiser/" + name,
                 .open = Open::to_organiser,
                 .parameters = std::move(parameters),
                 .answer = calls.writing(std::move(handler))};
  };
  return {{.path = "/api/organiser",
           .open = Open::to_organiser,
           .answer = calls.reading(show_overview)},
          action("extend", {{"team"}, {"time", "past", "stage"}}, extend),
          action("token", {{"team"}, {}}, reset_token),
          action("invitations", {{"site"}, {"reset"}}, invite_people),
          action("ruling", {{"kind", "target"}, {"tournament", "note", "undo"}}, rule),
          action("publish", {{"stage"}, {"undo"}}, publish)};
}

}  // namespace congkak::arena
