#pragma once

#include <span>

#include "arena/common/model/game_record.hpp"
#include "arena/formats/games.hpp"
#include "arena/ratings/spsa.hpp"
#include "arena/store/tunes.hpp"

namespace congkak::arena {

/// Updates `spsa` with these pairs. Returns the parameters' values to store: at regular intervals
/// for the plot, and after the last pair.
std::vector<TunePoint> count_tune_pairs(Spsa& spsa, const StoredTune& tune,
                                        std::span<const TunePair> pairs);

/// What is wrong with a tune's stored pairs, or with the values that should follow from them.
std::optional<std::string> audit_tune(const Database& database, const StoredTune& tune);

/// Stores the result of each pair, and the values that follow. It has its own Spsa, because the
/// schedule's has also counted games that are not stored yet, or that a stop will drop.
class TuneWriter {
 public:
  /// `spsa` has counted the pairs that are stored.
  TuneWriter(const Database& database, StoredTune tune, Spsa spsa, Scoring scoring);

  /// Throws Failure if the bot has a fault in so many games that it cannot be tuned.
  void store(std::span<const GameRecord> games);

 private:
  const Database& database_;
  StoredTune tune_;
  Spsa spsa_;
  Scoring scoring_;
  PairJoiner joiner_;
  std::int64_t lost_to_faults_ = 0;  ///< Pairs in a row with a fault in both games.
};

}  // namespace congkak::arena
