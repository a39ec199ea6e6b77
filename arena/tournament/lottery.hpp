#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "arena/formats/format.hpp"
#include "arena/tournament/openings.hpp"
#include "arena/tournament/plan.hpp"

namespace congkak::arena {

/// Draws all that is random about a game, from the tournament's seed and the game's key. Any thread
/// may call it.
class Lottery {
 public:
  /// Game keys index `entries`.
  Lottery(const Plan& plan, const std::vector<Entry>& entries);

  StepLine opening(const GameKey& key) const;
  /// For the bots' own random choices.
  PerSeat<std::uint32_t> seeds(const GameKey& key) const;

 private:
  bool has_common_openings(const GameKey& key) const;
  std::string label_of(int bot, const GameKey& key) const;

  const Format& format_;
  const std::vector<Entry>& entries_;
  std::string seed_;
  std::int64_t last_sharing_version_;  ///< As in StoredTournament.
  Openings openings_;
};

}  // namespace congkak::arena
