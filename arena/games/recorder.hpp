#pragma once

#include <string_view>

namespace congkak::arena {

/// Observes all that passes between the arena and one bot.
class Recorder {
 public:
  enum class Speaker : char { arena = '>', bot = '<', bot_errors = '!', remark = '#' };

  virtual ~Recorder() = default;

  /// Whole lines, except for `bot_errors`, whose text comes as it is read.
  virtual void add(Speaker speaker, std::string_view text) = 0;
  /// The bot's last line was no message, or a `move` for a request that is no longer open.
  virtual void on_ignored(std::string_view /*line*/) {}
};

}  // namespace congkak::arena
