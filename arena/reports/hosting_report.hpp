#pragma once

#include "arena/common/model/contest_spec.hpp"
#include "arena/reports/output/sheet.hpp"
#include "arena/store/database.hpp"

namespace congkak::arena {

/// What an organiser wants to know of a hosted contest, for its page and for `congkak status`.
struct HostingStatus {
  Sheet queue;
  Sheet teams_without_bot;
  Sheet faults;  ///< On the ladder.
  Sheet stages;
  std::int64_t used_bytes = 0;  ///< By the database and the teams' uploads.
  std::int64_t free_bytes = 0;

  Value::Object fields() const;
};

HostingStatus hosting_status(const Database& database, const ContestSpec& contest);

}  // namespace congkak::arena
