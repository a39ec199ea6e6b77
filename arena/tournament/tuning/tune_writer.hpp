#pragma once

#include <span>

#include "arena/common/model/game_record.hpp"
#include "arena/formats/games.hpp"
#include "arena/ratings/spsa.hpp"
#include "arena/store/tunes.hpp"

namespace congkak::arena {

/// Counts these pairs, and returns the points to store with them: those on the way, and the last.
std::vector<TunePoint> count_tune_pairs(Spsa& spsa, const StoredTune& tune,
                                        std::span<const TunePair> pairs);

/// What is wrong with a tune's stored pairs, or with the values that should follow from them.
std::optional<std::string> audit_tune(const Database& database, const StoredTune& tune);

/// Stores a tune's games as they come. It works the values out for itself, since the schedule is
/// ahead of what is stored, and has counted faults that a stop drops.
class TuneWriter {
 public:
  /// `spsa` has counted the pairs that are stored.
  TuneWriter(const Database& database, StoredTune tune, Spsa spsa, Scoring scoring);

  void store(std::span<const GameRecord> games);

  const StoredTune& tune() const { return tune_; }
  /// How many of the latest pairs were level, with a fault in both games.
  std::int64_t pairs_lost_to_faults() const { return lost_to_faults_; }

 private:
  const Database& database_;
  StoredTune tune_;
  Spsa spsa_;
  Scoring scoring_;
  PairJoiner joiner_;
  std::int64_t lost_to_faults_ = 0;
};

}  // namespace congkak::arena
