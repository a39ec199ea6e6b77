#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <vector>

#include "arena/model/outcome.hpp"
#include "arena/store/database.hpp"

namespace congkak::arena {

/// For each version whose games are wanted, the index that it has in their keys.
using PlayerIndex = std::map<std::int64_t, int>;

/// The games of a tournament among these players, but for void ones. A pairing's games come
/// together, by round and number.
void for_each_outcome(const Database& database, std::int64_t tournament, const PlayerIndex& players,
                      const std::function<void(const Outcome&)>& visit);

/// Looks up single games of a tournament, by keys that index `version_ids`.
class OutcomeFinder {
 public:
  OutcomeFinder(const Database& database, std::int64_t tournament,
                std::vector<std::int64_t> version_ids);

  std::optional<Outcome> find(const GameKey& key);

 private:
  Query query_;
  std::int64_t tournament_;
  std::vector<std::int64_t> version_ids_;
};

}  // namespace congkak::arena
