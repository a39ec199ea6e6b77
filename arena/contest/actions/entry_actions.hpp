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

/// Queues unrated games of the team's current version for playing.hpp, and returns the challenge's
/// id. `opponent` is a reference, or a team by its public name.
std::int64_t enqueue_challenge(const Database& database, const ContestSpec& contest,
                               const Team& team, const std::string& opponent, std::int64_t games);

}  // namespace congkak::arena
