#pragma once

#include <optional>
#include <string>
#include <vector>

#include "arena/formats/sequential_test.hpp"
#include "arena/reports/output/sheet.hpp"
#include "arena/tournament/standings/standings.hpp"

namespace congkak::arena {

/// The results of a match, from the first bot's side.
struct MatchReport {
  std::vector<std::string> names;
  Scoring scoring = Scoring::games;
  Pairing pairing;
  double widening = 1;  ///< The factor by which shared openings widen the error.
  std::optional<SprtState> test;

  Value::Object fields() const;
  /// A few lines for people.
  std::string text() const;
};

/// Reports a tournament of two bots. For a sequential test, games after the verdict are left out.
MatchReport match_report(const Database& database, const StoredTournament& tournament,
                         const Standings& standings);

/// The results between two bots: a row for each tournament and each pair of their versions.
Sheet head_to_head(const Database& database, const std::vector<std::int64_t>& tournaments,
                   const std::string& bot, const std::string& opponent);

}  // namespace congkak::arena
