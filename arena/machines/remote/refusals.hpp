#pragma once

#include <map>

#include "arena/games/poller.hpp"
#include "arena/machines/feed.hpp"

namespace congkak::arena {

/// The games of one run that one worker is not sent, because it could not play them. It still gets
/// all the others, so one bot cannot take a machine away from the rest.
class Refusals {
 public:
  bool refuses(const GameKey& game) const;
  bool is_empty() const { return bots_.empty() && pairings_.empty(); }
  /// Why it refuses some games for good. Empty if any refusal may still end.
  std::string final_reason() const;

  /// The bot does not start there. If it `was_tried`, it is tried here too: see review().
  void add_bot(int bot, std::string reason, bool was_tried);
  struct Review {
    std::vector<std::string> reasons;  ///< For the bots that are now known to start only here.
    std::vector<int> broken_bots;      ///< They start nowhere, so they are no longer refused.
  };
  /// It never waits.
  Review review(GameFeed& feed);

  /// The pairing is held back for a while, which grows each time. After a few failures with a
  /// `reason` it is refused for good. A worker that is lost gives none.
  void add_failure(const GameKey& game, const std::string& reason = "");
  void note_success(const GameKey& game) { pairings_.erase({game.first, game.second}); }

 private:
  struct RefusedBot {
    std::string reason;
    bool needs_trial = false;
    bool is_reviewed = false;
  };
  struct RefusedPairing {
    int failures = 0;
    Clock::time_point until;
    std::string reason;
  };

  std::map<int, RefusedBot> bots_;
  std::map<std::pair<int, int>, RefusedPairing> pairings_;
};

}  // namespace congkak::arena
