#include <algorithm>

#include <fmt/format.h>

#include "arena/common/unicode.hpp"
#include "arena/common/words.hpp"
#include "arena/contest/actions/entry_actions.hpp"
#include "arena/contest/actions/team_actions.hpp"
#include "arena/contest/intake/sources.hpp"
#include "arena/contest/intake/stale_files.hpp"
#include "arena/web/hosting/downloads.hpp"
#include "arena/web/hosting/routes.hpp"
#include "arena/web/hosting/team_documents.hpp"

namespace congkak::arena {

namespace {

/// Another team's things are answered like those that do not exist.
[[noreturn]] void refuse_as_unknown(const std::string& what) {
  throw HttpError(404, "you have no such " + what);
}

/// The viewer's own team, or the one that the organiser names.
Team team_in(const ContestCall& call) {
  const auto name = call.query.text("team");
  if (call.viewer.role == Viewer::Role::organiser)
    return require_team(call.database, call.contest, name.value_or(""));
  if (name && name != call.viewer.team.name) refuse_as_unknown("team");
  return load_team(call.database, call.contest, call.viewer.team.id);
}

StoredUpload upload_in(const ContestCall& call) {
  return {.team = call.viewer.team.id, .file = call.query["file"], .sent = call.request.arrived};
}

/// Refuses an upload before its body is read.
HttpResponse admit_upload(const ContestCall& call, Throttle& begun) {
  require_upload_allowed(call.database, call.contest, upload_in(call));
  if (call.hosted.is_short_of_disk(3 * (call.contest.hosting.upload_mb << 20))) {
    throw HttpError(507,
                    "the site's disk is full, so it takes no uploads for now; try again later, and "
                    "tell the organiser");
  }
  begun.require_room(call.viewer.team.name,
                     static_cast<std::size_t>(call.contest.hosting.uploads_per_day));
  begun.count(call.viewer.team.name);
  return {};
}

HttpResponse take_upload(const ContestCall& call) {
  const std::string content = read_file(
      call.request.body_file, static_cast<std::size_t>(call.contest.hosting.upload_mb) << 20);
  if (content.empty())
    throw InputError("the body is empty; send the file itself, as with curl --data-binary @bot.py");
  const std::int64_t id = enqueue_upload(call.database, call.contest, upload_in(call), content);
  return json_response(Value::Object{{"id", id}}, 202);
}

std::int64_t id_in(const ContestCall& call) {
  return parse_number<std::int64_t>(call.query["id"]).value_or(0);
}

HttpResponse show_upload(const ContestCall& call) {
  const auto upload = find_upload(call.database, call.contest.name, id_in(call));
  if (!upload || !call.viewer.may_see(upload->team)) refuse_as_unknown("upload");
  return json_response(upload_document(call.database, call.contest, *upload));
}

HttpResponse download_upload(const ContestCall& call) {
  const auto upload = find_upload(call.database, call.contest.name, id_in(call));
  if (!upload || !call.viewer.may_see(upload->team)) refuse_as_unknown("upload");
  auto content = upload_content(call.database, upload->id);
  if (!content) throw HttpError(404, "only a team's last upload is kept as it was sent");
  return {.content_type = "application/octet-stream",
          .body = std::move(*content),
          .headers = {{"Content-Disposition", "attachment"}}};
}

/// The team's last upload, if it can be mended in the page's editor.
HttpResponse show_draft(const ContestCall& call) {
  const std::vector<StoredUpload> uploads = uploads_of(call.database, call.viewer.team.id);
  const bool is_python = !uploads.empty() && !ending_among(uploads.back().file, {".py"}).empty();
  const auto text = is_python ? upload_content(call.database, uploads.back().id) : std::nullopt;
  return json_response(Value::Object{{"text", text}});
}

HttpResponse download_version(const ContestCall& call) {
  const Team team = team_in(call);
  const auto number = parse_number(call.query["number"]);
  if (!number || std::ranges::count(team.attempts, number, &SubmissionAttempt::version) == 0)
    refuse_as_unknown("version");
  // One at a time, since a version may be large.
  static std::mutex mutex;
  const std::lock_guard lock(mutex);
  return {.content_type = "application/zip",
          .body = zip_of(sources_in_copy(
              program_of(call.database, find_submission(call.database, {team.bot, number})).dir)),
          .headers = {{"Content-Disposition",
                       fmt::format("attachment; filename=version-{}.zip", *number)}}};
}

HttpResponse download_games(const ContestCall& call, Throttle& downloads) {
  // The organiser gets just what the team would, so that the file can be passed on.
  const Viewer team{Viewer::Role::team, call.viewer.contest, team_in(call)};
  const auto before = call.query.integer("before", 1, INT64_MAX).value_or(INT64_MAX);
  if (call.viewer.role == Viewer::Role::team) {
    downloads.require_room(team.team.name);
    downloads.count(team.team.name);
  }
  // One at a time, since each may take seconds and much memory.
  static std::mutex mutex;
  const std::lock_guard lock(mutex);
  return {.content_type = "application/vnd.sqlite3",
          .body = games_file_for(team, call.hosted.database_path, before),
          .headers = {{"Content-Disposition", "attachment; filename=games.db"}}};
}

HttpResponse download_settings(const ContestCall& call) {
  return {.content_type = "application/yaml",
          .body = settings_file_for(call.database, call.contest.ladder),
          .headers = {{"Content-Disposition", "attachment; filename=settings.yaml"}}};
}

HttpResponse choose_version(const ContestCall& call) {
  const auto version = call.query.integer("version", 1, INT32_MAX);
  choose_final_version(call.database, call.contest, team_in(call),
                       {version ? std::optional(static_cast<int>(*version)) : std::nullopt,
                        call.query.text("stage"), call.request.arrived});
  return json_response(Value::Object{});
}

HttpResponse choose_alias(const ContestCall& call) {
  const std::string alias =
      change_alias(call.database, call.contest, team_in(call), call.query["alias"]);
  return json_response(Value::Object{{"alias", alias}});
}

HttpResponse take_challenge(const ContestCall& call) {
  const std::int64_t games = call.query.integer("games", 2, kMostChallengeGames).value_or(2);
  const std::int64_t id =
      enqueue_challenge(call.database, call.contest, team_in(call), call.query["opponent"], games);
  return json_response(Value::Object{{"id", id}}, 202);
}

HttpResponse show_team(const ContestCall& call, Cache<Grades>& grades) {
  return json_response(team_document(call.database, call.contest, team_in(call), grades));
}

HttpResponse show_challenge(const ContestCall& call) {
  const auto challenge = find_challenge(call.database, call.contest.name, id_in(call));
  if (!challenge || !call.viewer.may_see(challenge->team)) refuse_as_unknown("challenge");
  return json_response(challenge_document(call.database, call.contest, *challenge, true));
}

}  // namespace

std::vector<Route> team_routes(ContestCalls& calls, const Hosted& hosted) {
  using Parameters = Route::Parameters;
  // A body that never ends counts toward no quota, but takes room on the disk for five minutes.
  const auto begun = std::make_shared<Throttle>(10, 300, "uploads were begun");
  const auto downloads = std::make_shared<Throttle>(20, 300, "downloads of games");
  const Parameters of_any_team{{}, {"team"}};
  return {
      {.method = "POST",
       .path = "/api/submissions",
       .open = Open::to_teams,
       .parameters = Parameters{{"file"}, {}},
       .present_body_limit =
           [&hosted] {
             return static_cast<std::uint64_t>(hosted.contest()->hosting.upload_mb) << 20;
           },
       .before_body =
           calls.reading([begun](const ContestCall& call) { return admit_upload(call, *begun); }),
       .answer = calls.writing(take_upload)},
      {.path = "/api/submissions/{id}",
       .open = Open::to_insiders,
       .answer = calls.reading(show_upload)},
      {.path = "/api/team",
       .open = Open::to_insiders,
       .parameters = of_any_team,
       .answer = calls.reading([grades = std::make_shared<Cache<Grades>>()](
                                   const ContestCall& call) { return show_team(call, *grades); })},
      {.path = "/api/team/games.db",
       .open = Open::to_insiders,
       .parameters = Parameters{{}, {"team", "before"}},
       .answer = calls.reading(
           [downloads](const ContestCall& call) { return download_games(call, *downloads); })},
      {.path = "/api/team/settings.yaml",
       .open = Open::to_insiders,
       .parameters = of_any_team,
       .answer = calls.reading(download_settings)},
      {.path = "/api/uploads/{id}",
       .open = Open::to_insiders,
       .answer = calls.reading(download_upload)},
      {.path = "/api/draft", .open = Open::to_teams, .answer = calls.reading(show_draft)},
      {.path = "/api/versions/{number}",
       .open = Open::to_insiders,
       .parameters = of_any_team,
       .answer = calls.reading(download_version)},
      {.method = "POST",
       .path = "/api/final",
       .open = Open::to_teams,
       .parameters = Parameters{{}, {"version", "stage"}},
       .answer = calls.writing(choose_version)},
      {.method = "POST",
       .path = "/api/alias",
       .open = Open::to_insiders,
       .parameters = Parameters{{"alias"}, {"team"}},
       .answer = calls.writing(choose_alias)},
      {.method = "POST",
       .path = "/api/challenges",
       .open = Open::to_teams,
       .parameters = Parameters{{"opponent"}, {"games"}},
       .answer = calls.writing(take_challenge)},
      {.path = "/api/challenges/{id}",
       .open = Open::to_insiders,
       .answer = calls.reading(show_challenge)}};
}

}  // namespace congkak::arena
