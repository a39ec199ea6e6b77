#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <mutex>
#include <string>
#include <vector>

#include "arena/common/model/outcome.hpp"
#include "arena/common/model/tournament_spec.hpp"

namespace congkak::arena {

/// The steps that each game starts with. They follow from the seed, the game's round, the number of
/// its pair, and its owner: any text that says whose openings they are. Any thread may ask.
class Openings {
 public:
  /// The seed is set. Throws InputError for a kind of opening that cannot be made.
  explicit Openings(const RunSpec& spec);

  /// Legal steps, without passes, after which the game is not over. None for the real start.
  StepLine for_game(const GameKey& key, const std::string& owner = "") const;

 private:
  struct Balanced;

  std::vector<Step> balanced_opening(const std::string& seed, std::uint64_t index) const;

  Rules rules_;
  OpeningSpec spec_;  ///< A file's lines are shuffled.
  std::string seed_;
  std::uint64_t pairs_a_round_;
  mutable std::mutex mutex_;
  mutable std::map<std::string, std::shared_ptr<Balanced>> balanced_;  ///< By seed.
};

}  // namespace congkak::arena
