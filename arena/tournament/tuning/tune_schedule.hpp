#pragma once

#include <array>
#include <map>
#include <span>
#include <vector>

#include "arena/formats/games.hpp"
#include "arena/ratings/spsa.hpp"
#include "arena/store/tunes.hpp"

namespace congkak::arena {

/// The values as a bot is told them.
BotOptions options_for(const std::vector<TuneParameter>& parameters,
                       const std::vector<double>& values);

/// The result of two games, for the bot that their keys call first.
TunePair tune_pair_of(const Outcome& one, const Outcome& other, Scoring scoring);

/// The pairs that a tune lacks. In each, bot 0 plays with θ + cΔ and bot 1 with θ - cΔ.
class TuneSchedule final : public Schedule {
 public:
  /// `stored` are the tune's pairs so far, and `spsa` has counted them.
  TuneSchedule(const StoredTune& tune, std::span<const TunePair> stored, Spsa spsa,
               Scoring scoring);

  std::optional<GameKey> next() override;
  void record(const Outcome& outcome) override;
  std::optional<std::int64_t> planned() const override { return 2 * std::ssize(is_stored_); }

  /// Games are reserved long before they are played. So a pair gets its values only as its first
  /// game begins, from every result that is in by then.
  PerSeat<BotOptions> options_of(const GameKey& key) override;
  /// The first few parameters' values.
  std::string status() const override;

 private:
  std::vector<TuneParameter> parameters_;
  Scoring scoring_;
  std::vector<bool> is_stored_;  ///< By pair.
  std::int64_t next_game_ = 0;
  PairJoiner joiner_;
  Spsa spsa_;
  std::map<std::int64_t, std::array<BotOptions, 2>> begun_;  ///< Pairs with one game yet to begin.
};

}  // namespace congkak::arena
