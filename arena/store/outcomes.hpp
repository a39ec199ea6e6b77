#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <span>
#include <vector>

#include "arena/common/model/outcome.hpp"
#include "arena/store/database.hpp"

namespace congkak::arena {

/// For each version whose games are wanted, the index that it has in their keys.
using EntryIndex = std::map<std::int64_t, int>;

/// The games of a tournament among these entries, but for those that are void or set aside. A
/// pairing's games come together, by round and number.
void for_each_outcome(const Database& database, std::int64_t tournament, const EntryIndex& entries,
                      const std::function<void(const Outcome&)>& visit);

struct OutcomeSource {
  std::int64_t tournament = 0;
  EntryIndex entries;
  bool shares_openings = false;  ///< Whether a bot may have met one opening in several pairs.
};

/// The same for several tournaments. A pairing's games come together even across them, so that a
/// game which is repeated in another tournament is seen to be.
void for_each_outcome(const Database& database, std::span<const OutcomeSource> sources,
                      const std::function<void(const Outcome&)>& visit);

/// Whether to find the games that are set aside (set_aside.hpp) as well.
enum class SetAside : std::uint8_t { left_out, included };

/// Looks up single games of a tournament, by keys that index `version_ids`. That list must
/// outlive this, and may grow.
class OutcomeFinder {
 public:
  OutcomeFinder(const Database& database, std::int64_t tournament,
                const std::vector<std::int64_t>& version_ids,
                SetAside set_aside = SetAside::left_out);

  std::optional<Outcome> find(const GameKey& key);

 private:
  Query query_;
  std::int64_t tournament_;
  const std::vector<std::int64_t>& version_ids_;
};

}  // namespace congkak::arena
