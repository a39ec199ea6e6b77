#include "arena/contest/actions/entry_actions.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "arena/common/unicode.hpp"
#include "arena/common/words.hpp"
#include "arena/contest/actions/denied.hpp"
#include "arena/contest/actions/quotas.hpp"
#include "arena/contest/actions/team_actions.hpp"
#include "arena/contest/intake/bundle.hpp"
#include "arena/store/hosting/challenges.hpp"
#include "engine/rules/text.hpp"

namespace congkak::arena {
namespace {

constexpr std::int64_t kMostWaitingUploads = 10;
constexpr std::int64_t kMostWaitingChallenges = 3;

constexpr std::int64_t kSecondsForAQueueToMove = 10;

[[noreturn]] void deny_for(std::int64_t seconds, const std::string& message) {
  throw Denied(Denied::Cause::too_often, message, seconds);
}

std::string bot_of_opponent(const Database& database, const ContestSpec& contest,
                            const std::string& opponent) {
  for (const BotSpec& reference : contest.references()) {
    if (composed(reference.name) == composed(opponent)) return reference.name;
  }
  auto team = find_team_shown_as(database, contest.name, composed(opponent));
  // An early release kept a name's accents as they were typed.
  if (!team) team = find_team_shown_as(database, contest.name, stored_spelling(database, opponent));
  if (team && takes_part(database, contest, *team) &&
      load_team(database, contest, team->id).current_attempt() != nullptr)
    return team->bot;
  throw Denied(Denied::Cause::unknown,
               "there is no reference or team with a bot called " + in_quotes(opponent));
}

/// `what` is a noun, such as `upload`.
void require_left(const Quota& quota, std::int64_t now, std::string_view what) {
  if (quota.left > 0) return;
  deny_for(quota.more_at.value_or(now) - now,
           fmt::format("a team has {} {}", counted(quota.limit, what),
                       quota.hours == 1 ? "an hour" : "a day"));
}

void require_file_name(const std::string& file) {
  if (path_in_upload(file) != composed(file) || file.find('/') != std::string::npos ||
      printable(file) != file)
    throw InputError("file must be a file's name, such as bot.py or bot.zip");
}

/// As Challenge::opponent has it.
std::string stored_opponent(const Database& database, const ContestSpec& contest, const Team& team,
                            const std::string& opponent) {
  if (const auto number = own_version_in(opponent)) {
    if (std::ranges::count(team.attempts, number, &SubmissionAttempt::version) == 0)
      throw Denied(Denied::Cause::unknown, fmt::format("you have no version {}", *number));
    return fmt::format("@{}", *number);
  }
  std::string bot = bot_of_opponent(database, contest, opponent);
  if (bot == team.bot)
    throw InputError("to play your own bot, name one of its versions, as in opponent=@1");
  return bot;
}

/// The challenge that the request asks for, if the team may have it.
Challenge allowed_challenge(const Database& database, const ContestSpec& contest, const Team& team,
                            const ChallengeRequest& request) {
  const bool is_trial = request.file.has_value();
  if (is_trial) require_file_name(*request.file);
  if (request.games % 2 != 0)
    throw InputError("games must be even, so that each bot has each seat equally often");
  if (team.is_erased) throw Denied(Denied::Cause::closed, "your team has been erased");
  if (!is_trial && team.current_attempt() == nullptr)
    throw InputError("you have no accepted bot yet; upload one first");
  Challenge challenge{.team = team.id,
                      .is_trial = is_trial,
                      .version = is_trial ? 0 : *team.current_attempt()->version,
                      .opponent = stored_opponent(database, contest, team, request.opponent),
                      .games = request.games,
                      .asked = unix_now()};

  if (contest.hosting.challenges_per_hour == 0)
    throw Denied(Denied::Cause::closed, "this contest has no challenges");
  const TeamQuotas quotas = quotas_of(database, contest, team.id, challenge.asked);
  require_left(is_trial ? quotas.trials : quotas.challenges, challenge.asked,
               is_trial ? "trial" : "challenge");
  if (count_unfinished_challenges(database, team.id) >= kMostWaitingChallenges) {
    deny_for(kSecondsForAQueueToMove,
             fmt::format("{} of your challenges and trials are waiting already",
                         kMostWaitingChallenges));
  }
  return challenge;
}

}  // namespace

void require_upload_allowed(const Database& database, const ContestSpec& contest,
                            const StoredUpload& upload) {
  require_file_name(upload.file);
  const Team team = load_team(database, contest, upload.team);
  // It was there when the upload began.
  if (team.is_erased) throw Denied(Denied::Cause::closed, "your team has been erased");
  require_open(contest, team, upload.sent);

  if (has_versions(database, contest.name, kMostVersions)) {
    throw Denied(Denied::Cause::closed, "the contest has " + counted(kMostVersions, "version") +
                                            ", and can take no more; tell the organiser");
  }
  const Hosting& limits = contest.hosting;
  const std::vector<StoredUpload> earlier = uploads_of(database, upload.team);
  const std::int64_t waiting =
      std::ssize(earlier) - std::ranges::count(earlier, "done", &StoredUpload::state);
  const TeamQuotas quotas = quotas_of(database, contest, upload.team, upload.sent);
  // One that waits gives its place in the quota back if it is refused.
  if (waiting >= kMostWaitingUploads || (waiting > 0 && quotas.uploads.left == 0))
    deny_for(kSecondsForAQueueToMove,
             fmt::format("you have {} waiting for a check", counted(waiting, "upload")));
  require_left(quotas.uploads, upload.sent, "upload");
  require_left(quotas.refusals, upload.sent, "refused or unchanged upload");
  std::int64_t bytes = 0;
  for (const StoredUpload& one : earlier) bytes += one.bytes;
  if (bytes >= limits.team_mb << 20) {
    throw Denied(
        Denied::Cause::too_large,
        fmt::format("your versions fill the {} MiB that a team has; ask the organiser for more",
                    limits.team_mb));
  }
}

std::int64_t enqueue_upload(const Database& database, const ContestSpec& contest,
                            const StoredUpload& upload, const std::string& content) {
  Transaction transaction(database);
  require_upload_allowed(database, contest, upload);
  const std::int64_t id = queue_upload(database, upload, content);
  transaction.commit();
  return id;
}

void require_challenge_allowed(const Database& database, const ContestSpec& contest,
                               const Team& team, const ChallengeRequest& request) {
  allowed_challenge(database, contest, team, request);
}

std::int64_t enqueue_challenge(const Database& database, const ContestSpec& contest,
                               const Team& team, const ChallengeRequest& request,
                               const std::string& content) {
  Transaction transaction(database);
  const Challenge challenge = allowed_challenge(database, contest, team, request);
  const std::int64_t id = queue_challenge(database, challenge);
  if (request.file) {
    queue_upload(database,
                 {.team = team.id, .file = *request.file, .sent = challenge.asked, .trial = id},
                 content);
  }
  transaction.commit();
  return id;
}

}  // namespace congkak::arena
