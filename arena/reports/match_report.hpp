#pragma once

#include <optional>
#include <string>
#include <vector>

#include "arena/formats/sequential_test.hpp"
#include "arena/reports/output/sheet.hpp"
#include "arena/tournament/standings/standings.hpp"

namespace congkak::arena {

/// Two bots against each other, as the first saw it.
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

/// Of a tournament with two bots. With a sequential test it holds the games up to the stop.
MatchReport match_report(const Database& database, const StoredTournament& tournament,
                         const Standings& standings);

/// A row for each tournament, and each two versions, in which the bots met.
Sheet head_to_head(const Database& database, const std::vector<std::int64_t>& tournaments,
                   const std::string& bot, const std::string& opponent);

}  // namespace congkak::arena
