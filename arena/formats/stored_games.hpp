#pragma once

#include <cstdint>
#include <functional>
#include <optional>

#include "arena/common/model/outcome.hpp"
#include "arena/ratings/series.hpp"

namespace congkak::arena {

/// The stored outcome of a game, if there is one.
using OutcomeLookup = std::function<std::optional<Outcome>(const GameKey&)>;

/// What a schedule may ask about the games that a tournament has so far. By default there are none.
struct StoredGames {
  using SeriesVisitor = std::function<void(const GameKey& first, const Series&)>;

  OutcomeLookup game = [](const GameKey&) { return std::optional<Outcome>(); };
  /// The stored sums for the key's pairing and round. There may be games without sums, so if this
  /// returns nothing, ask `game`.
  std::function<std::optional<Series>(const GameKey&)> series = [](const GameKey&) {
    return std::optional<Series>();
  };
  std::function<void(const SeriesVisitor&)> for_each_series = [](const SeriesVisitor&) {};
  std::function<OpeningGames(const GameKey&, std::uint64_t opening)> opening =
      [](const GameKey&, std::uint64_t) { return OpeningGames(); };
  /// How many games the bot has played in all, also against bots that no longer take part.
  std::function<std::int64_t(int bot)> games_in_all = [](int) { return 0; };
};

}  // namespace congkak::arena
