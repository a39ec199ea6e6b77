#include "arena/tournament/lottery.hpp"

#include <algorithm>

#include "arena/common/hash.hpp"

namespace congkak::arena {

Lottery::Lottery(const Plan& plan, const std::vector<Entry>& entries)
    : format_(format_of(plan.spec.format)),
      entries_(entries),
      seed_(plan.spec.conditions.seed.value()),
      last_sharing_version_(plan.so_far ? plan.so_far->last_sharing_version : 0),
      openings_(plan.spec) {
  if (plan.tune) last_sharing_version_ = INT64_MAX;  // It has only one pairing.
}

bool Lottery::has_common_openings(const GameKey& key) const {
  return std::max(entries_[key.first].version.id, entries_[key.second].version.id) <=
         last_sharing_version_;
}

/// Where new versions can join, each gets its own openings and seeds. Its author could otherwise
/// read them from the games of the version before, and prepare for them.
std::string Lottery::label_of(int bot, const GameKey& key) const {
  const BotVersion& version = entries_[bot].version;
  const bool by_version = format_.pairings == Pairings::open && !has_common_openings(key);
  const std::string& name = entries_[bot].sort_key.empty() ? version.name : entries_[bot].sort_key;
  return by_version ? name + '\n' + version.hash : name;
}

StepLine Lottery::opening(const GameKey& key) const {
  if (has_common_openings(key)) return openings_.for_game(key);
  // To be fair, a reference gives all its opponents the same openings. References are listed first.
  if (format_.plays_references)
    return openings_.for_game(key, label_of(std::min(key.first, key.second), key));
  return openings_.for_game(key, label_of(key.first, key) + '\n' + label_of(key.second, key));
}

PerSeat<std::uint32_t> Lottery::seeds(const GameKey& key) const {
  const std::uint64_t bits =
      hash_fields({"game", seed_, label_of(key.first, key), label_of(key.second, key),
                   std::to_string(key.round), std::to_string(key.number)});
  // Each seat gets other bits of a one-way hash, so that its seed does not reveal the opponent's.
  constexpr std::uint64_t kBelow2To31 = 0x7FFF'FFFF;
  return {static_cast<std::uint32_t>(bits & kBelow2To31),
          static_cast<std::uint32_t>((bits >> 32) & kBelow2To31)};
}

}  // namespace congkak::arena
