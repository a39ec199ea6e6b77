#pragma once

#include <string>

#include "arena/contest/teams.hpp"
#include "arena/store/hosting/uploads.hpp"

namespace congkak::arena {

/// What a team asks of the host. Each action makes its own transaction, and throws Denied past a
/// deadline or a limit. Times are Unix times.

/// The checks of enqueue_upload() that need no content, so that a site can refuse before it reads.
void require_upload_allowed(const Database& database, const ContestSpec& contest,
                            const StoredUpload& upload);

/// Queues the file for checking.hpp, and returns its id. `upload` has its team, file and time.
std::int64_t enqueue_upload(const Database& database, const ContestSpec& contest,
                            const StoredUpload& upload, const std::string& content);

inline constexpr std::int64_t kMostChallengeGames = 20;

struct ChallengeRequest {
  std::string opponent;  ///< A reference, a team by its public name, or `@N` for its own version N.
  std::int64_t games = 2;
  std::optional<std::string> file;  ///< The name of a trial's file.
};

/// The checks of enqueue_challenge(), so that a site can refuse a trial before it reads the file.
void require_challenge_allowed(const Database& database, const ContestSpec& contest,
                               const Team& team, const ChallengeRequest& request);

/// Queues unrated games, and returns the challenge's id. They are played by the team's current
/// version, or in a trial by `content` once that has passed its check.
std::int64_t enqueue_challenge(const Database& database, const ContestSpec& contest,
                               const Team& team, const ChallengeRequest& request,
                               const std::string& content);

}  // namespace congkak::arena
