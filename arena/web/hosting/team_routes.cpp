#include <algorithm>

#include <fmt/format.h>

#include "arena/common/unicode.hpp"
#include "arena/common/words.hpp"
#include "arena/contest/intake/sources.hpp"
#include "arena/contest/intake/stale_files.hpp"
#include "arena/web/hosting/routes.hpp"
#include "arena/web/hosting/team_documents.hpp"

namespace congkak::arena {

namespace {

constexpr std::int64_t kMostWaitingUploads = 10;
constexpr std::int64_t kMostWaitingChallenges = 3;
constexpr std::int64_t kMostChallengeGames = 20;
constexpr std::int64_t kDay = 86'400, kHour = 3600;

/// The viewer's own, or the one that the organiser names.
Team team_in(const Call& call) {
  const std::string name = call.query.text("team").value_or(call.viewer.team);
  Access::require_own(call.viewer, name, "team");
  return name == call.viewer.team && !name.empty()
             ? team_called(call.database, call.contest, name)
             : require_team(call.database, call.contest, name);
}

Team team_before_its_deadline(const Call& call, std::int64_t now) {
  Team team = team_in(call);
  if (team.deadline && now > team.deadline->unix_time)
    throw HttpError(403, "your deadline, " + to_string(*team.deadline) + ", has passed");
  return team;
}

void require_room_for_upload(const Call& call, std::int64_t now) {
  const Hosting& limits = call.contest.hosting;
  const std::string& file = call.query["file"];
  if (path_in_upload(file) != composed(file) || file.find('/') != std::string::npos ||
      printable(file) != file)
    throw InputError("file must be a file's name, such as bot.py or bot.zip");
  team_before_its_deadline(call, now);
  if (call.hosted.is_short_of_disk(3 * (limits.upload_mb << 20)))
    throw HttpError(507,
                    "the site's disk is full, so it takes no uploads for now; try again later, and "
                    "tell the organiser");
  const std::vector<StoredUpload> uploads =
      uploads_of(call.database, call.contest.name, call.viewer.team);
  if (std::ssize(uploads) >= limits.uploads_per_day &&
      uploads.end()[-limits.uploads_per_day].sent + kDay > now)
    refuse_for_now("a team has " + counted(limits.uploads_per_day, "upload") + " a day",
                   uploads.end()[-limits.uploads_per_day].sent + kDay - now);
  if (std::ssize(uploads) - std::ranges::count(uploads, "done", &StoredUpload::state) >=
      kMostWaitingUploads)
    refuse_for_now(fmt::format("{} of your uploads are waiting already", kMostWaitingUploads), 10);
  std::int64_t bytes = 0;
  for (const StoredUpload& upload : uploads) bytes += upload.bytes;
  if (bytes >= limits.team_mb << 20)
    throw HttpError(
        413,
        fmt::format("your versions fill the {} MiB that a team has; ask the organiser for more",
                    limits.team_mb));
}

HttpResponse take_upload(const Call& call) {
  const std::int64_t sent = call.request.arrived;
  const std::string content = read_file(
      call.request.body_file, static_cast<std::size_t>(call.contest.hosting.upload_mb) << 20);
  if (content.empty())
    throw InputError("the body is empty; send the file itself, as with curl --data-binary @bot.py");
  Transaction transaction(call.database);
  require_room_for_upload(call, sent);
  const auto id =
      queue_upload(call.database, call.contest.name,
                   {.team = call.viewer.team, .file = call.query["file"], .sent = sent}, content);
  transaction.commit();
  return json_response(Value::Object{{"id", id}}, 202);
}

std::int64_t id_in(const Call& call) {
  return parse_number<std::int64_t>(call.query["id"]).value_or(0);
}

HttpResponse show_upload(const Call& call) {
  const auto upload = find_upload(call.database, call.contest.name, id_in(call));
  Access::require_own(call.viewer, upload ? std::optional(upload->team) : std::nullopt, "upload");
  return json_response(upload_document(call.database, call.contest, *upload));
}

/// The team's last upload, if it can be mended in the page's editor.
HttpResponse show_draft(const Call& call) {
  const std::vector<StoredUpload> uploads =
      uploads_of(call.database, call.contest.name, call.viewer.team);
  const bool is_python = !uploads.empty() && !ending_among(uploads.back().file, {".py"}).empty();
  const auto text = is_python ? upload_content(call.database, uploads.back().id) : std::nullopt;
  return json_response(Value::Object{{"text", text}});
}

HttpResponse download_version(const Call& call) {
  const Team team = team_in(call);
  const auto number = parse_number(call.query["number"]);
  const bool has_it =
      number && std::ranges::count(team.attempts, number, &SubmissionAttempt::version) > 0;
  Access::require_own(call.viewer, has_it ? std::optional(team.name) : std::nullopt, "version");
  // One at a time, since a version may be large.
  static std::mutex mutex;
  const std::lock_guard lock(mutex);
  return {.content_type = "application/zip",
          .body = zip_of(sources_in_copy(
              program_of(call.database, find_submission(call.database, {team.name, number})).dir)),
          .headers = {{"Content-Disposition",
                       fmt::format("attachment; filename=version-{}.zip", *number)}}};
}

HttpResponse choose_version(const Call& call) {
  const auto version = call.query.integer("version", 1, INT32_MAX);
  choose_final_version(call.database, call.contest,
                       team_before_its_deadline(call, call.request.arrived),
                       version ? std::optional(static_cast<int>(*version)) : std::nullopt);
  return json_response(Value::Object{});
}

HttpResponse take_challenge(const Call& call) {
  const ContestSpec& contest = call.contest;
  const std::int64_t games = call.query.integer("games", 2, kMostChallengeGames).value_or(2);
  if (games % 2 != 0)
    throw InputError("games must be even, so that each bot has each seat equally often");
  const Team team = team_in(call);
  if (team.current_attempt() == nullptr)
    throw InputError("you have no accepted bot yet; upload one first");
  const std::string opponent = stored_spelling(call.database, call.query["opponent"]);
  if (opponent == team.name) throw InputError("a team cannot challenge itself");
  const std::vector<Team> teams = load_teams(call.database, contest);
  if (std::ranges::count(contest.references(), opponent, &BotSpec::name) == 0 &&
      std::ranges::none_of(teams, [&](const Team& one) {
        return one.name == opponent && one.current_attempt() != nullptr;
      }))
    throw HttpError(404, "there is no reference or team with a bot called " + in_quotes(opponent));
  const std::int64_t most = contest.hosting.challenges_per_hour, now = unix_now();
  if (most == 0) throw HttpError(403, "this contest has no challenges");
  const auto lately = challenges_of(call.database, contest.name, team.name, now - kHour + 1);
  if (std::ssize(lately) >= most)
    refuse_for_now("a team has " + counted(most, "challenge") + " an hour",
                   lately.back().asked + kHour - now);
  if (std::ranges::count(waiting_challenges(call.database, contest.name), team.name,
                         &Challenge::team) >= kMostWaitingChallenges)
    refuse_for_now(fmt::format("{} of your challenges are waiting already", kMostWaitingChallenges),
                   10);
  const Challenge challenge{.team = team.name,
                            .version = *team.current_attempt()->version,
                            .opponent = opponent,
                            .games = games,
                            .asked = now};
  return json_response(
      Value::Object{{"id", queue_challenge(call.database, contest.name, challenge)}}, 202);
}

HttpResponse show_challenge(const Call& call) {
  const auto challenge = find_challenge(call.database, call.contest.name, id_in(call));
  Access::require_own(call.viewer, challenge ? std::optional(challenge->team) : std::nullopt,
                      "challenge");
  return json_response(challenge_document(call.database, call.contest, *challenge, true));
}

}  // namespace

std::vector<HostedRoute> team_routes(const Hosted& hosted) {
  const Hosting& limits = hosted.contest.hosting;
  // A body that never ends counts toward no quota, but takes room on the disk for five minutes.
  const auto begun = std::make_shared<Throttle>(
      static_cast<std::size_t>(limits.uploads_per_day) + 10, 300, "uploads were begun");
  const auto admit_upload = [begun](const Call& call) {
    require_room_for_upload(call, call.request.arrived);
    begun->require_room(call.viewer.team);
    begun->count(call.viewer.team);
  };
  const Route::Parameters of_any_team{{}, {"team"}};
  return {{.method = "POST",
           .path = "/api/submissions",
           .open = Open::to_teams,
           .parameters = {{"file"}, {}},
           .most_body_bytes = static_cast<std::uint64_t>(limits.upload_mb) << 20,
           .before_body = admit_upload,
           .answer = take_upload},
          {.path = "/api/submissions/{id}", .open = Open::to_insiders, .answer = show_upload},
          {.path = "/api/team",
           .open = Open::to_insiders,
           .parameters = of_any_team,
           .answer =
               [](const Call& call) {
                 return json_response(team_document(call.database, call.contest, team_in(call)));
               }},
          {.path = "/api/draft", .open = Open::to_teams, .answer = show_draft},
          {.path = "/api/versions/{number}",
           .open = Open::to_insiders,
           .parameters = of_any_team,
           .answer = download_version},
          {.method = "POST",
           .path = "/api/final",
           .open = Open::to_teams,
           .parameters = {{}, {"version"}},
           .answer = choose_version},
          {.method = "POST",
           .path = "/api/challenges",
           .open = Open::to_teams,
           .parameters = {{"opponent"}, {"games"}},
           .answer = take_challenge},
          {.path = "/api/challenges/{id}", .open = Open::to_insiders, .answer = show_challenge}};
}

}  // namespace congkak::arena
