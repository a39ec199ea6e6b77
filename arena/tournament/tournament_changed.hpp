#pragma once

#include <string>
#include <utility>

#include "arena/common/errors.hpp"

namespace congkak::arena {

/// The settings or the bots are not those that a stored tournament began with. The message says
/// what differs; the caller adds what its user can do about that.
class TournamentChanged : public InputError {
 public:
  explicit TournamentChanged(const std::string& message, std::string bot = "")
      : InputError(message), replacement(std::move(bot)) {}

  /// `NAME` or `NAME@N`, if a ruling that replaces this bot would let the tournament go on.
  std::string replacement;
};

}  // namespace congkak::arena
