#pragma once

#include <cstdint>

#include "arena/common/files.hpp"
#include "arena/store/database.hpp"
#include "arena/web/redaction.hpp"

namespace congkak::arena {

struct ReportSummary {
  std::int64_t games = 0;
  std::int64_t replays = 0;
  std::int64_t damaged = 0;  ///< Games that were chosen, but could not be replayed.
  std::int64_t bytes = 0;
};

/// Writes the pages and their data into `folder`, in place of an earlier report. Throws InputError,
/// and writes nothing, if that would overwrite files that are not a report's.
ReportSummary write_report(const Database& database, const fs::path& folder,
                           std::int64_t most_replays, const SeesOutput& sees = {});

}  // namespace congkak::arena
