#include <algorithm>

#include "arena/common/place.hpp"
#include "arena/common/unicode.hpp"
#include "arena/contest/actions/erase_action.hpp"
#include "arena/contest/actions/publishing.hpp"
#include "arena/contest/actions/redoing.hpp"
#include "arena/contest/actions/ruling_actions.hpp"
#include "arena/contest/actions/staff_actions.hpp"
#include "arena/contest/actions/team_actions.hpp"
#include "arena/contest/stages.hpp"
#include "arena/reports/contest_report.hpp"
#include "arena/reports/hosting_report.hpp"
#include "arena/reports/people_report.hpp"
#include "arena/store/hosting/uploads.hpp"
#include "arena/store/rulings.hpp"
#include "arena/web/hosting/overview.hpp"
#include "arena/web/hosting/routes.hpp"
#include "arena/web/redaction.hpp"

namespace congkak::arena {
namespace {

Team named_team(const ContestCall& call) {
  return require_team(call.database, call.contest, call.query["team"]);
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

HttpResponse choose_for_team(const ContestCall& call) {
  const auto version = call.query.integer("version", 1, INT32_MAX);
  const std::string note =
      choose_final_version(call.database, call.contest, named_team(call),
                           {version ? std::optional(static_cast<int>(*version)) : std::nullopt,
                            call.query.text("stage")});
  return json_response(Value::Object{{"note", note}});
}

HttpResponse rename_named_team(const ContestCall& call) {
  const std::string& name = call.query["name"];
  const std::string note = rename_team(call.database, call.contest, call.query["team"], name);
  return json_response(Value::Object{{"team", composed(trim(name))}, {"note", note}});
}

HttpResponse erase_named_team(const ContestCall& call) {
  if (composed(call.query["confirm"]) != composed(call.query["team"]))
    throw InputError("confirm must repeat the team's name, so nothing was erased");
  const Erasure done = erase_team(call.database, call.contest, call.query["team"]);
  return json_response(Value::Object{{"team", done.neutral_name}, {"note", done.advice}});
}

HttpResponse change_notices(const ContestCall& call) {
  const auto old = call.query.integer("undo", 1, INT64_MAX);
  if (old.has_value() == call.query.has("text"))
    throw InputError("give either text, or undo with a notice's id");
  if (!old) {
    const std::int64_t id = announce(call.database, call.contest, call.query["text"]);
    return json_response(Value::Object{{"id", id}});
  }
  withdraw_notice(call.database, call.contest, *old);
  return json_response(Value::Object{});
}

HttpResponse change_staff(const ContestCall& call) {
  const std::string& name = call.query["name"];
  if (call.query.has("revoke")) {
    revoke_staff(call.database, call.contest, name);
    return json_response(Value::Object{});
  }
  const auto token = invite_staff(call.database, call.contest, name,
                                  call.query.has("reset") ? OldToken::replace : OldToken::keep);
  if (!token) throw InputError(in_quotes(name) + " has a token already; reset replaces it");
  return json_response(Value::Object{{"name", name}, {"token", *token}});
}

HttpResponse reset_token(const ContestCall& call) {
  if (call.query.has("revoke")) {
    revoke_team(call.database, call.contest, call.query["team"]);
    return json_response(Value::Object{});
  }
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
  Ruling ruling{.tournament = call.query.text("tournament").value_or(""),
                .note = call.query.text("note").value_or(""),
                .undo = call.query.has("undo"),
                .contest = &call.contest};
  const std::string& target = call.query["target"];
  const auto kind = call.query.one_of("kind", {"disqualify", "replace", "void"});
  RulingResult result;
  if (kind == 0) {
    result = rule_disqualified(database, ruling, bot_ruled_on(database, ruling.contest, target));
  } else if (kind == 1) {
    const SubmissionRef given = parse_bot_version(target);
    result = rule_replaced(database, ruling,
                           {bot_ruled_on(database, ruling.contest, given.name), given.version});
  } else {
    const std::int64_t game = call.query.integer("target", 1, INT64_MAX).value();
    ruling.tournament = load_summary(database, game).tournament;
    result = rule_void(database, ruling, {game});
  }
  return json_response(Value::Object{
      {"tournament", ruling.tournament.empty() ? call.contest.name : ruling.tournament},
      {"done", result.done},
      {"note", result.note}});
}

HttpResponse take_ruling_back(const ContestCall& call) {
  const RulingResult result =
      undo_ruling(call.database, call.contest, call.query.integer("ruling", 1, INT64_MAX).value(),
                  call.query.text("note").value_or(""));
  return json_response(Value::Object{{"done", result.done}, {"note", result.note}});
}

HttpResponse redo(const ContestCall& call) {
  const Redone redone = redo_stage(call.database, call.contest, call.query["stage"]);
  return json_response(Value::Object{{"done", redone.done}, {"note", redone.note}});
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
  return {
      {.path = "/api/organiser",
       .open = Open::to_organiser,
       .parameters = Route::Parameters{{}, {"offset", "limit", "search", "show"}},
       .answer = calls.reading([overview = std::make_shared<Overview>()](const ContestCall& call) {
         return json_response(overview->document(call));
       })},
      action("extend", {{"team"}, {"time", "past", "stage"}}, extend),
      action("final", {{"team"}, {"version", "stage"}}, choose_for_team),
      action("token", {{"team"}, {"revoke"}}, reset_token),
      action("staff", {{"name"}, {"reset", "revoke"}}, change_staff),
      action("rename", {{"team", "name"}, {}}, rename_named_team),
      action("erase", {{"team", "confirm"}, {}}, erase_named_team),
      action("announce", {{}, {"text", "undo"}}, change_notices),
      action("invitations", {{"site"}, {"reset"}}, invite_people),
      action("ruling", {{"kind", "target"}, {"tournament", "note", "undo"}}, rule),
      action("undo", {{"ruling"}, {"note"}}, take_ruling_back),
      action("redo", {{"stage"}, {}}, redo),
      action("publish", {{"stage"}, {"undo"}}, publish)};
}

}  // namespace congkak::arena
