#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "arena/contest/teams.hpp"
#include "arena/ratings/pairing.hpp"

namespace congkak::arena {

struct Grade {
  enum class Status : std::uint8_t { played, late, refused, missing, disqualified };

  Team team;
  Status status = Status::missing;
  std::string reason;
  /// The one that played; else the last that was sent, if any.
  std::optional<SubmissionAttempt> attempt;
  std::map<std::string, Totals> against;  ///< By reference, over all gauntlets.
  /// By the last stage that the team reached, and its place there. Equals share one.
  std::optional<int> place;
  std::string last_stage;
  std::int64_t faults = 0;
};

std::string_view to_string(Grade::Status status);

struct Grades {
  std::vector<Grade> of_teams;  ///< In the order of load_teams().
  std::vector<std::string> warnings;
};

Grades grade_contest(const Database& database, const ContestSpec& contest);

}  // namespace congkak::arena
