#include "arena/common/place.hpp"
#include "arena/contest/hosting/organising.hpp"
#include "arena/contest/stages.hpp"
#include "arena/reports/contest_report.hpp"
#include "arena/reports/hosting_report.hpp"
#include "arena/store/games.hpp"
#include "arena/store/hosting/tokens.hpp"
#include "arena/store/rulings.hpp"
#include "arena/store/teams.hpp"
#include "arena/tournament/standings/active_entries.hpp"
#include "arena/tournament/standings/standings.hpp"
#include "arena/web/hosting/routes.hpp"

namespace congkak::arena {

namespace {

Value overview_document(const Call& call, Hosted& hosted) {
  Value::Object fields = hosting_status(call.database, call.contest).fields();
  fields.push_back(
      {"teams", to_value(teams_sheet(call.contest, load_teams(call.database, call.contest)))});
  fields.push_back({"disqualified", list_of(disqualified_teams(call.database, call.contest,
                                                               call.contest.stages.size()))});
  fields.push_back({"troubles", list_of(hosted.troubles())});
  return fields;
}

HttpResponse move_deadline(const Call& call) {
  const Team team = require_team(call.database, call.contest, call.query["team"]);
  const auto time = call.query.text("time");
  const auto moved =
      time ? std::optional(at_place("the time",
                                    [&] { return parse_moment(*time, contest_zone(call.contest)); })
                               .unix_time)
           : std::nullopt;
  store_deadline(call.database, call.contest.name, team.name, moved);
  return json_response(Value::Object{});
}

HttpResponse reset_token(const Call& call) {
  Transaction transaction(call.database);
  const std::string team = require_team(call.database, call.contest, call.query["team"]).name;
  const std::string token = issue_token(call.database, call.contest.name, team);
  transaction.commit();
  return json_response(Value::Object{{"team", team}, {"token", token}});
}

HttpResponse rule(const Call& call) {
  const Database& database = call.database;
  const bool undo = call.query.has("undo");
  const std::string note = call.query.text("note").value_or("");
  const std::string& target = call.query["target"];
  const auto kind = call.query.one_of("kind", {"disqualify", "replace", "void"});
  Transaction transaction(database);
  std::string name = call.query.text("tournament").value_or(call.contest.ladder.tournament.name);
  if (kind == 0) {
    (undo ? undo_disqualify : disqualify)(database, require_tournament(database, name),
                                          require_bot(database, target), note);
  } else if (kind == 1 && undo) {
    undo_replace(database, require_tournament(database, name), parse_bot_version(target), note);
  } else if (kind == 1) {
    replace_version(database, require_tournament(database, name),
                    find_submission(database, parse_bot_version(target)), note);
  } else {
    const std::vector games{call.query.integer("target", 1, INT64_MAX).value()};
    name = load_summary(database, games.front()).tournament;
    undo ? static_cast<void>(undo_void(database, games, note)) : void_games(database, games, note);
  }
  const StoredTournament tournament = require_tournament(database, name);
  refresh_ratings(database, tournament);
  update_completion(database, tournament);
  transaction.commit();
  return json_response(Value::Object{{"tournament", name}});
}

HttpResponse publish(const Call& call) {
  publish_stage(call.database, call.contest, call.query["stage"], !call.query.has("undo"));
  return json_response(Value::Object{});
}

}  // namespace

std::vector<HostedRoute> organiser_routes(Hosted& hosted) {
  return {
      {.path = "/api/organiser",
       .answer =
           [&hosted](const Call& call) { return json_response(overview_document(call, hosted)); }},
      {.method = "POST",
       .path = "/api/organiser/extend",
       .parameters = {{"team"}, {"time"}},
       .answer = move_deadline},
      {.method = "POST",
       .path = "/api/organiser/token",
       .parameters = {{"team"}, {}},
       .answer = reset_token},
      {.method = "POST",
       .path = "/api/organiser/ruling",
       .parameters = {{"kind", "target"}, {"tournament", "note", "undo"}},
       .answer = rule},
      {.method = "POST",
       .path = "/api/organiser/publish",
       .parameters = {{"stage"}, {"undo"}},
       .answer = publish}};
}

}  // namespace congkak::arena
