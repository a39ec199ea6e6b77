#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "arena/ratings/pairing.hpp"
#include "arena/store/database.hpp"
#include "engine/rules/rules.hpp"

/// How one version of a team's bot has done. Each query reads only that version's own pairings, so
/// its cost does not grow with the number of teams.
namespace congkak::arena {

/// A version in a contest's ladder.
struct LadderEntry {
  std::int64_t ladder = 0;  ///< The tournament's id.
  std::int64_t version_id = 0;
  int version = 0;
};

/// The bot's versions that have been on the ladder. The one that plays there now is first, and then
/// the newest.
std::vector<LadderEntry> ladder_entries(const Database& database, const std::string& ladder,
                                        const std::string& bot);

/// The entry's games against another version, as the entry saw them: those on the ladder, and those
/// in any of the tournaments `others` that was played under the ladder's conditions.
Pairing results_against(const Database& database, const LadderEntry& entry, std::int64_t opponent,
                        std::span<const std::string> others);

std::int64_t games_on_ladder(const Database& database, const LadderEntry& entry);

struct OwnFaults {
  std::string reason;
  std::int64_t count = 0;
  std::int64_t first_game = 0;
};
/// The most frequent reason is first.
std::vector<OwnFaults> faults_on_ladder(const Database& database, const LadderEntry& entry);

struct LadderLoss {
  std::int64_t game = 0;
  std::string opponent;  ///< Its public name.
  /// The entry's lead in seeds over both games of the pair, if both were played out.
  std::optional<int> pair_lead;
};
/// Those that are not void. The ones with verdicts for `goal` come first; then, by seeds, those
/// whose pair was lost too; then the newest.
std::vector<LadderLoss> losses_on_ladder(const Database& database, const LadderEntry& entry,
                                         Goal goal);

}  // namespace congkak::arena
