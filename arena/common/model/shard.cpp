#include "arena/common/model/shard.hpp"

#include "arena/common/hash.hpp"
#include "engine/rules/text.hpp"

namespace congkak::arena {

int Shard::offset_of(std::string_view bot) const {
  return static_cast<int>(hash_fields({"shard", bot}) % static_cast<std::uint64_t>(count));
}

std::optional<Shard> parse_shard(std::string_view text) {
  const auto parts = split(text, "/");
  if (parts.size() != 2) return std::nullopt;
  const int index = parse_number(parts[0]).value_or(-1);
  const int count = parse_number(parts[1]).value_or(0);
  if (count < 1 || count > kMostShards || index < 0 || index > count) return std::nullopt;
  return Shard{index == 0 ? count : index, count};
}

std::string to_string(const Shard& shard) {
  return std::to_string(shard.index) + "/" + std::to_string(shard.count);
}

}  // namespace congkak::arena
