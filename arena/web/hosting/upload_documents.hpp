#pragma once

#include "arena/contest/intake/bundle.hpp"
#include "arena/contest/teams.hpp"
#include "arena/reports/output/value.hpp"
#include "arena/store/hosting/uploads.hpp"

namespace congkak::arena {

/// The JSON about a team's uploads. Only the team and the organiser may see it.

/// With its verdict, log and errors, or its place in the queue.
Value upload_document(const Database& database, const ContestSpec& contest,
                      const StoredUpload& upload);

/// The newest first, without their logs.
Value::List latest_uploads(const Database& database, const ContestSpec& contest, const Team& team,
                           std::size_t most);

/// The file, line and message of each error in what a build or a bot printed.
Value::List error_objects(std::string_view output);

/// Each file with its text, if an editor can show that.
Value sources_document(const Bundle& sources);

Value quotas_document(const Database& database, const ContestSpec& contest, std::int64_t team);

}  // namespace congkak::arena
