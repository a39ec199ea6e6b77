#pragma once

#include <string_view>

namespace congkak::arena {

/// Is shown all that passes between the arena and one bot.
class Recorder {
 public:
  enum class Voice : char { arena = '>', bot = '<', bot_errors = '!', remark = '#' };

  virtual ~Recorder() = default;

  /// Whole lines, except of `bot_errors`, which come as they are read.
  virtual void add(Voice voice, std::string_view text) = 0;
  /// The bot's last line was no message, or a `move` for a request that is no longer open.
  virtual void on_ignored(std::string_view /*line*/) {}
};

}  // namespace congkak::arena
