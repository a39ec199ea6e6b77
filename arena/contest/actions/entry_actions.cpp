#include "arena/contest/actions/entry_actions.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "arena/common/unicode.hpp"
#include "arena/common/words.hpp"
#include "arena/contest/actions/denied.hpp"
#include "arena/contest/actions/team_actions.hpp"
#include "arena/contest/intake/bundle.hpp"
#include "arena/store/hosting/challenges.hpp"
#include "engine/rules/text.hpp"

namespace congkak::arena {
namespace {

constexpr std::int64_t kMostWaitingUploads = 10;
constexpr std::int64_t kMostWaitingChallenges = 3;
constexpr std::int64_t kDay = 86'400, kHour = 3600;
constexpr std::int64_t kSecondsForAQueueToMove = 10;

[[noreturn]] void deny_for(std::int64_t seconds, const std::string& message) {
  throw Denied(Denied::Cause::too_often, message, seconds);
}

std::string bot_of_opponent(const Database& database, const ContestSpec& contest,
                            const std::string& opponent) {
  for (const BotSpec& reference : contest.references()) {
    if (composed(reference.name) == composed(opponent)) return reference.name;
  }
  for (const Team& team : load_teams(database, contest)) {
    if (composed(team.public_name()) == composed(opponent) && team.current_attempt() != nullptr)
      return team.bot;
  }
  throw Denied(Denied::Cause::unknown,
               "there is no reference or team with a bot called " + in_quotes(opponent));
}

}  // namespace

void require_upload_allowed(const Database& database, const ContestSpec& contest,
                            const StoredUpload& upload) {
  const std::string& file = upload.file;
  if (path_in_upload(file) != composed(file) || file.find('/') != std::string::npos ||
      printable(file) != file)
    throw InputError("file must be a file's name, such as bot.py or bot.zip");
  const Team team = load_team(database, contest, upload.team);
  // It was there when the upload began.
  if (team.is_erased) throw Denied(Denied::Cause::closed, "your team has been erased");
  require_open(contest, team, upload.sent);

  const Hosting& limits = contest.hosting;
  const std::vector<StoredUpload> earlier = uploads_of(database, upload.team);
  if (std::ssize(earlier) >= limits.uploads_per_day) {
    const std::int64_t wait = earlier.end()[-limits.uploads_per_day].sent + kDay - upload.sent;
    if (wait > 0)
      deny_for(wait, "a team has " + counted(limits.uploads_per_day, "upload") + " a day");
  }
  if (std::ssize(earlier) - std::ranges::count(earlier, "done", &StoredUpload::state) >=
      kMostWaitingUploads)
    deny_for(kSecondsForAQueueToMove,
             fmt::format("{} of your uploads are waiting already", kMostWaitingUploads));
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

std::int64_t enqueue_challenge(const Database& database, const ContestSpec& contest,
                               const Team& team, const std::string& opponent, std::int64_t games) {
  if (games % 2 != 0)
    throw InputError("games must be even, so that each bot has each seat equally often");
  if (team.current_attempt() == nullptr)
    throw InputError("you have no accepted bot yet; upload one first");
  Transaction transaction(database);
  const Challenge challenge{.team = team.id,
                            .version = *team.current_attempt()->version,
                            .opponent = bot_of_opponent(database, contest, opponent),
                            .games = games,
                            .asked = unix_now()};
  if (challenge.opponent == team.bot) throw InputError("a team cannot challenge itself");

  const std::int64_t most = contest.hosting.challenges_per_hour;
  if (most == 0) throw Denied(Denied::Cause::closed, "this contest has no challenges");
  const auto lately = challenges_of(database, team.id, challenge.asked - kHour + 1);
  if (std::ssize(lately) >= most)
    deny_for(lately.back().asked + kHour - challenge.asked,
             "a team has " + counted(most, "challenge") + " an hour");
  if (std::ranges::count(waiting_challenges(database, contest.name), team.id, &Challenge::team) >=
      kMostWaitingChallenges)
    deny_for(kSecondsForAQueueToMove,
             fmt::format("{} of your challenges are waiting already", kMostWaitingChallenges));
  const std::int64_t id = queue_challenge(database, challenge);
  transaction.commit();
  return id;
}

}  // namespace congkak::arena
