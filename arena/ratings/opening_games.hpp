#pragma once

#include <array>
#include <cstdint>

#include "arena/common/model/outcome.hpp"
#include "arena/common/model/tournament_spec.hpp"
#include "arena/ratings/evidence.hpp"

namespace congkak::arena {

/// One bot's half points from each seat in a pair, or kAbsent for a game that is not part of it.
using Unit = PerSeat<int>;
inline constexpr int kAbsent = 3;

void add_unit(Evidence& evidence, Unit unit, int times);

/// What two bots played from one opening, as one of them saw it: enough to tell what is a repeat.
struct OpeningGames {
  enum class Variety : std::uint8_t { no_game, one_game, varied };

  /// How often each Unit came up.
  std::array<std::array<std::int32_t, 4>, 4> units{};
  PerSeat<std::uint64_t> fingerprint;
  PerSeat<Variety> variety;

  bool is_new() const { return variety == PerSeat<Variety>{}; }
  bool is_varied() const { return variety == PerSeat<Variety>{Variety::varied, Variety::varied}; }
  void note(Seat seat, const Outcome& game);
  /// Adds the games of another tournament.
  void add(const OpeningGames& other);
  /// The units without the repeats.
  Evidence counted(Scoring scoring) const;
};

}  // namespace congkak::arena
