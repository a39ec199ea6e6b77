#pragma once

#include <cstdint>
#include <memory>
#include <vector>

#include "arena/common/model/outcome.hpp"
#include "arena/common/model/tournament_spec.hpp"

namespace congkak::arena {

/// The steps that each game starts with. They follow from the seed, the round and the number of
/// the pair, so every pairing gets the same openings. Any thread may ask.
class Openings {
 public:
  /// The seed is set. Throws InputError for a kind of opening that cannot be made.
  explicit Openings(const RunSpec& spec);

  /// Legal steps, without passes, after which the game is not over. None for the real start.
  StepLine for_game(const GameKey& key) const;

 private:
  struct Balanced;

  Rules rules_;
  OpeningSpec spec_;  ///< A file's lines are shuffled.
  std::string seed_;
  std::shared_ptr<Balanced> balanced_;
  std::uint64_t pairs_a_round_ = 0;
};

}  // namespace congkak::arena
