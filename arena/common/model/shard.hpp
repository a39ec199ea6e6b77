#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace congkak::arena {

inline constexpr int kMostShards = 1000;

/// One of `count` shares of a tournament. A pair of games is in the share whose number is, modulo
/// `count`, the sum of its bots' offsets and its own number. So adding a bot moves no game.
struct Shard {
  int index = 1;  ///< From 1 to `count`.
  int count = 1;

  int offset_of(std::string_view bot) const;
  /// The shard that holds a game. `offsets` is the sum of offset_of() for its two bots.
  static int index_of(int offsets, std::int64_t game_number, int count) {
    return static_cast<int>((offsets + game_number / 2 + count - 1) % count) + 1;
  }
};

/// `I/N`. Shard 0 is shard N, so shares may be counted from 0 or from 1.
std::optional<Shard> parse_shard(std::string_view text);
std::string to_string(const Shard& shard);

}  // namespace congkak::arena
