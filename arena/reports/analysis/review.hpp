#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <stop_token>
#include <vector>

#include "arena/store/games.hpp"
#include "arena/store/verdicts.hpp"
#include "engine/search/judge.hpp"

namespace congkak::arena {

struct ReviewedChoice {
  int answer = 0;  ///< From 1, into GameRecord::answers.
  int step = 0;    ///< From 1, into GameRecord::log.
  Phase phase = Phase::turn;
  Seat seat = Seat::south;
  int hole = 0;
  search::Judgement judgement;
};

using Review = std::vector<ReviewedChoice>;

struct ReviewSettings {
  std::uint64_t nodes = 0;  ///< For each choice.
  int threads = 1;
  std::stop_token stop;
};

/// Judges the bots' choices in stored games, for the goal of winning, and stores the verdicts.
/// Throws Interrupted, having kept those of the games that were finished, and Failure for a game
/// that is damaged.
class Reviewer {
 public:
  Reviewer(const Database& database, search::Knowledge& knowledge, const ReviewSettings& settings)
      : database_(database), knowledge_(knowledge), settings_(settings) {}

  /// Where this review proves nothing, the result holds what an earlier one proved.
  Review review(std::int64_t game);
  /// `progress` is told how many are done.
  void review_all(std::span<const std::int64_t> games,
                  const std::function<void(std::size_t)>& progress);

 private:
  StoredGame load(std::int64_t game) const;
  /// Any thread may call it. It is cut short by a stop.
  Review judge(const StoredGame& game) const;
  void store(std::int64_t game, const Review& review) const;

  const Database& database_;
  search::Knowledge& knowledge_;
  ReviewSettings settings_;
};

}  // namespace congkak::arena
