#include <algorithm>

#include <fmt/format.h>

#include "arena/common/unicode.hpp"
#include "arena/common/words.hpp"
#include "arena/contest/actions/entry_actions.hpp"
#include "arena/contest/actions/team_actions.hpp"
#include "arena/contest/hosting/upload_check.hpp"
#include "arena/contest/intake/sources.hpp"
#include "arena/contest/intake/stale_files.hpp"
#include "arena/contest/intake/unwrap.hpp"
#include "arena/web/hosting/challenge_documents.hpp"
#include "arena/web/hosting/downloads.hpp"
#include "arena/web/hosting/routes.hpp"
#include "arena/web/hosting/team_documents.hpp"
#include "arena/web/hosting/upload_documents.hpp"

namespace congkak::arena {

namespace {

/// Another team's things are answered like those that do not exist.
[[noreturn]] void refuse_as_unknown(const std::string& what) {
  throw HttpError(404, "you have no such " + what);
}

StoredUpload upload_in(const ContestCall& call) {
  return {.team = call.viewer.team.id, .file = call.query["file"], .sent = call.request.arrived};
}

void require_disk_for_body(const ContestCall& call) {
  if (!call.hosted.is_short_of_disk(3 * (call.contest.hosting.upload_mb << 20))) return;
  throw HttpError(507,
                  "the site's disk is full, so it takes no uploads for now; try again later, and "
                  "tell the organiser");
}

std::string body_in(const ContestCall& call) {
  return read_file(call.request.body_file, static_cast<std::size_t>(call.contest.hosting.upload_mb)
                                               << 20);
}

std::string file_in(const ContestCall& call) {
  std::string content = body_in(call);
  if (content.empty())
    throw InputError("the body is empty; send the file itself, as with curl --data-binary @bot.py");
  return content;
}

/// Refuses an upload before its body is read.
HttpResponse admit_upload(const ContestCall& call) {
  require_upload_allowed(call.database, call.contest, upload_in(call));
  require_disk_for_body(call);
  return {};
}

HttpResponse take_upload(const ContestCall& call) {
  const std::int64_t id =
      enqueue_upload(call.database, call.contest, upload_in(call), file_in(call));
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
  if (!content) throw HttpError(404, "this upload is no longer kept as it was sent");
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

int own_version(const Team& team, const std::string& text) {
  const auto number = parse_number(text);
  if (!number || std::ranges::count(team.attempts, number, &SubmissionAttempt::version) == 0)
    refuse_as_unknown("version");
  return *number;
}

Bundle sources_of_copy(const Database& database, const Team& team, int version) {
  return sources_in_copy(program_of(database, find_submission(database, {team.bot, version})).dir);
}

HttpResponse download_version(const ContestCall& call) {
  const Team team = team_in(call);
  const int number = own_version(team, call.query["number"]);
  return {.content_type = "application/zip",
          .body = zip_of(sources_of_copy(call.database, team, number)),
          .headers = {
              {"Content-Disposition", fmt::format("attachment; filename=version-{}.zip", number)}}};
}

/// The files of an upload as they were sent. Where the upload is no longer kept, they come from the
/// copy of its version, which may also hold text that its build made.
HttpResponse show_sources(const ContestCall& call) {
  const auto id = call.query.integer("upload", 1, INT64_MAX);
  if (id.has_value() == call.query.has("version"))
    throw InputError("/api/sources needs either the parameter version or upload");
  const Team team = team_in(call);
  std::optional<int> version;
  if (!id) version = own_version(team, call.query["version"]);
  std::map<std::string, std::optional<int>> version_of_attempt;
  for (const SubmissionAttempt& attempt : team.attempts)
    version_of_attempt[attempt.arrival.attempt] = attempt.version;

  for (const StoredUpload& upload : uploads_of(call.database, team.id)) {
    const std::optional<int> became = version_of_attempt[upload.attempt()];
    if (id ? upload.id != *id : became != version) continue;
    version = became;
    if (!upload.has_content) continue;
    Bundle sources({.mebibytes = unpacked_mebibytes(call.contest)});
    sources.add(upload.file, {upload_content(call.database, upload.id).value_or("")});
    unwrap(sources, {});
    return json_response(sources_document(sources));
  }
  if (!version) throw HttpError(404, "you have no such upload, or it is no longer kept");
  return json_response(sources_document(sources_of_copy(call.database, team, *version)));
}

HttpResponse download_games(const ContestCall& call) {
  // The organiser gets just what the team would, so that the file can be passed on.
  const Viewer team{Viewer::Role::team, call.viewer.contest, team_in(call)};
  const auto before = call.query.integer("before", 1, INT64_MAX).value_or(INT64_MAX);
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

ChallengeRequest challenge_in(const ContestCall& call) {
  return {.opponent = call.query["opponent"],
          .games = call.query.integer("games", 2, kMostChallengeGames).value_or(2),
          .file = call.query.text("file")};
}

/// Refuses a trial before its body is read.
HttpResponse admit_challenge(const ContestCall& call) {
  const ChallengeRequest request = challenge_in(call);
  if (!request.file) return {};
  require_challenge_allowed(call.database, call.contest, team_in(call), request);
  require_disk_for_body(call);
  return {};
}

HttpResponse take_challenge(const ContestCall& call) {
  const ChallengeRequest request = challenge_in(call);
  if (!request.file && !body_in(call).empty())
    throw InputError("to try the code in the body, give its file's name, as in &file=bot.py");
  const std::int64_t id = enqueue_challenge(call.database, call.contest, team_in(call), request,
                                            request.file ? file_in(call) : "");
  return json_response(Value::Object{{"id", id}}, 202);
}

HttpResponse list_uploads(const ContestCall& call) {
  constexpr std::size_t kMostListed = 1000;
  return json_response(latest_uploads(call.database, call.contest, team_in(call), kMostListed));
}

HttpResponse show_team(const ContestCall& call, Cache<Grades>& grades) {
  return json_response(team_document(call.database, call.contest, team_in(call), grades));
}

HttpResponse show_challenge(const ContestCall& call) {
  const auto challenge = find_challenge(call.database, call.contest.name, id_in(call));
  if (!challenge || !call.viewer.may_see(challenge->team)) refuse_as_unknown("challenge");
  return json_response(challenge_document(call.database, call.contest, *challenge));
}

/// Each team may have `most` successful calls in any `seconds`. The organiser has no limit.
ContestCalls::Handler throttled(ContestCalls::Handler handler, std::size_t most,
                                std::int64_t seconds, const std::string& what) {
  return [handler = std::move(handler),
          throttle = std::make_shared<Throttle>(most, seconds, what)](const ContestCall& call) {
    if (call.viewer.role != Viewer::Role::team) return handler(call);
    const std::string team = std::to_string(call.viewer.team.id);
    throttle->require_room(team);
    HttpResponse response = handler(call);
    throttle->count(team);
    return response;
  };
}

}  // namespace

Team team_in(const ContestCall& call) {
  const auto name = call.query.text("team");
  if (call.viewer.role == Viewer::Role::organiser)
    return require_team(call.database, call.contest, name.value_or(""));
  if (name && name != call.viewer.team.name) refuse_as_unknown("team");
  return load_team(call.database, call.contest, call.viewer.team.id);
}

std::vector<Route> team_routes(ContestCalls& calls, const Hosted& hosted) {
  using Parameters = Route::Parameters;
  const auto largest_upload = [&hosted] {
    return static_cast<std::uint64_t>(hosted.contest()->hosting.upload_mb) << 20;
  };
  const Parameters of_any_team{{}, {"team"}};
  return {
      {.method = "POST",
       .path = "/api/submissions",
       .open = Open::to_teams,
       .parameters = Parameters{{"file"}, {}},
       .present_body_limit = largest_upload,
       .before_body = calls.reading(admit_upload),
       .answer = calls.writing(take_upload)},
      {.path = "/api/submissions", .open = Open::to_teams, .answer = calls.reading(list_uploads)},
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
       .is_slow = true,
       .answer = calls.reading(throttled(download_games, 20, 300, "downloads of games"))},
      {.path = "/api/team/settings.yaml",
       .open = Open::to_insiders,
       .parameters = of_any_team,
       .is_slow = true,
       .answer = calls.reading(download_settings)},
      {.path = "/api/uploads/{id}",
       .open = Open::to_insiders,
       .is_slow = true,
       .answer = calls.reading(download_upload)},
      {.path = "/api/draft", .open = Open::to_teams, .answer = calls.reading(show_draft)},
      {.path = "/api/sources",
       .open = Open::to_insiders,
       .parameters = Parameters{{}, {"version", "upload", "team"}},
       .is_slow = true,
       .answer = calls.reading(show_sources)},
      {.path = "/api/versions/{number}",
       .open = Open::to_insiders,
       .parameters = of_any_team,
       .is_slow = true,
       .answer = calls.reading(download_version)},
      // Each of these two changes makes the stages plan again, and empties the pages' caches.
      {.method = "POST",
       .path = "/api/final",
       .open = Open::to_teams,
       .parameters = Parameters{{}, {"version", "stage"}},
       .answer = calls.writing(throttled(choose_version, 30, 3600, "choices of a version"))},
      {.method = "POST",
       .path = "/api/alias",
       .open = Open::to_insiders,
       .parameters = Parameters{{"alias"}, {"team"}},
       .answer = calls.writing(throttled(choose_alias, 30, 3600, "changes of your alias"))},
      {.method = "POST",
       .path = "/api/challenges",
       .open = Open::to_teams,
       .parameters = Parameters{{"opponent"}, {"games", "file"}},
       .present_body_limit = largest_upload,
       .before_body = calls.reading(admit_challenge),
       .answer = calls.writing(take_challenge)},
      {.path = "/api/challenges/{id}",
       .open = Open::to_insiders,
       .answer = calls.reading(show_challenge)}};
}

}  // namespace congkak::arena
