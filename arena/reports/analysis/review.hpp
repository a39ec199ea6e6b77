#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <vector>

#include "arena/reports/analysis/judging.hpp"
#include "arena/store/games.hpp"
#include "arena/store/verdicts.hpp"

namespace congkak::arena {

struct ReviewedChoice {
  int answer = 0;  ///< From 1, into GameRecord::answers.
  int step = 0;    ///< From 1, into GameRecord::log.
  State state;     ///< Before the choice.
  Seat seat = Seat::south;
  int hole = 0;
  search::Judgement judgement;
};

using Review = std::vector<ReviewedChoice>;

/// The choices that bots made in a game, without a judgement yet. Throws Failure if it is damaged.
Review choices_in(const Database& database, const GameSummary& game);
search::Judgement judgement_of(const ChoiceVerdict& verdict);

/// Judges the bots' choices in stored games, and stores the verdicts.
/// Throws Interrupted, having kept those of the games that were finished, and Failure for a game
/// that is damaged.
class Reviewer {
 public:
  Reviewer(const Database& database, search::Knowledge& knowledge, const JudgeSettings& settings)
      : database_(database), knowledge_(knowledge), settings_(settings) {}

  /// Where this review proves nothing, the result holds what an earlier one proved.
  Review review(std::int64_t game);
  /// `progress` is told how many are done.
  void review_all(std::span<const std::int64_t> games,
                  const std::function<void(std::size_t)>& progress);

 private:
  /// Any thread may call it. It is cut short by a stop.
  void judge(Review& review) const;
  void store(std::int64_t game, const Review& review) const;

  const Database& database_;
  search::Knowledge& knowledge_;
  JudgeSettings settings_;
};

}  // namespace congkak::arena
