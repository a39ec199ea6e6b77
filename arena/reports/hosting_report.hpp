#pragma once

#include "arena/common/model/contest_spec.hpp"
#include "arena/contest/teams.hpp"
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
  Sheet notices;
  Sheet staff;
  Sheet machines;  ///< While a host is running.
  /// What holds the host up or is wrong with the roster, each with its cure.
  std::vector<std::string> troubles;
  bool is_host_running = false;

  Value::Object fields() const;
};

HostingStatus hosting_status(const Database& database, const ContestSpec& contest);

// The parts of hosting_status(), for a page that keeps those that take long in a large contest.

/// Without `teams_without_bot`, `faults`, `stages`, the roster's troubles and the uploads' bytes.
HostingStatus status_of_host(const Database& database, const ContestSpec& contest);
Sheet teams_without_bot_sheet(const std::vector<Team>& teams);
/// The most frequent first.
Sheet ladder_faults_sheet(const Database& database, const ContestSpec& contest);
Sheet stages_sheet(const Database& database, const ContestSpec& contest);
std::vector<std::string> roster_troubles(const Database& database, const ContestSpec& contest);

/// The notices that the site shows, oldest first.
Sheet notices_sheet(const Database& database, const ContestSpec& contest);

/// Who did what, newest first; all, or the `most` latest.
Sheet actions_sheet(const Database& database, const ContestSpec& contest,
                    std::optional<std::int64_t> most = {});

}  // namespace congkak::arena
