#pragma once

#include "arena/formats/format.hpp"

namespace congkak::arena {

/// Whether all games are known beforehand, so that they can be shared out.
bool can_be_sharded(const FormatSpec& format);

/// Which of `count` shards holds each game among the bots with these names.
class ShardMap {
 public:
  ShardMap(int count, const std::vector<std::string>& names);

  int shard_of(const GameKey& key) const {
    return Shard::index_of(offsets_[key.first] + offsets_[key.second], key.number, count_);
  }

 private:
  int count_;
  std::vector<int> offsets_;
};

/// The whole schedule, or one shard's share of it.
std::unique_ptr<Schedule> make_own_share(const Lineup& lineup, const std::optional<Shard>& shard);

}  // namespace congkak::arena
