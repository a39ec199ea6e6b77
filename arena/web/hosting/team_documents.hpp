#pragma once

#include "arena/contest/teams.hpp"
#include "arena/reports/output/value.hpp"
#include "arena/store/hosting/challenges.hpp"
#include "arena/store/hosting/uploads.hpp"

namespace congkak::arena {

/// The JSON that only a team and the organiser may see.

/// With its verdict and log, or its place in the queue.
Value upload_document(const Database& database, const ContestSpec& contest,
                      const StoredUpload& upload);
Value challenge_document(const Database& database, const ContestSpec& contest,
                         const Challenge& challenge, bool with_transcript);
/// Its versions and their ratings over time, and its latest uploads and challenges.
Value team_document(const Database& database, const ContestSpec& contest, const Team& team);

}  // namespace congkak::arena
