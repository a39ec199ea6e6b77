#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "arena/contest/stages.hpp"
#include "arena/ratings/pairing.hpp"

namespace congkak::arena {

/// What one team did in one stage.
struct StageResult {
  std::optional<int> version;  ///< The one that plays; missing if the team is not in the stage.
  std::optional<int> days_late;
  std::optional<int> place;  ///< Equals share one.
  int teams = 0;             ///< How many have a place.
  bool is_joint = false;
  /// After the penalty, to two decimals. Missing if the stage has no marks, or they are withheld.
  std::optional<double> mark;
  std::string withheld;  ///< Why no mark can be given yet; for the organiser.
};

struct Grade {
  enum class Status : std::uint8_t { played, late, refused, missing, disqualified };

  Team team;
  Status status = Status::missing;
  std::string reason;  ///< For the status, and for a mark that is withheld.
  /// The one that played; else the last that was sent, if any.
  std::optional<SubmissionAttempt> attempt;
  /// By reference. A milestone's games are left out once the team has played a later gauntlet.
  std::map<std::string, Totals> against;
  /// By the last stage that the team reached, and its place there. Equals share one.
  std::optional<int> place;
  std::string last_stage;
  std::int64_t faults = 0;

  std::vector<StageResult> stages;  ///< One for each of the contest's.
  /// The sum of the stages' marks. Missing if any is withheld, or if no stage has marks.
  std::optional<double> mark;
  std::optional<int> days_late;  ///< In the contest's last gauntlet.
};

std::string_view to_string(Grade::Status status);

/// Whether a team with these totals has beaten the reference.
bool beats(const Totals& against_reference);

struct Grades {
  std::vector<Grade> of_teams;  ///< In the order of load_teams().
  std::vector<std::string> warnings;
};

Grades grade_contest(const Database& database, const ContestSpec& contest);

}  // namespace congkak::arena
