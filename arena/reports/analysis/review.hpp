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

/// Judges the bots' choices in stored games, and stores the verdicts. A stop throws Interrupted,
/// and the verdicts of the finished games stay stored. A damaged game throws Failure.
class Reviewer {
 public:
  Reviewer(const Database& database, search::Knowledge& knowledge, const JudgeSettings& settings)
      : database_(database), knowledge_(knowledge), settings_(settings) {}

  /// A choice that cannot be proved now keeps its stored verdict, if it has one.
  Review review(std::int64_t game);
  /// `progress` is told how many are done.
  void review_all(std::span<const std::int64_t> games,
                  const std::function<void(std::size_t)>& progress);

 private:
  /// Thread-safe. Returns early if a stop is requested.
  void judge(Review& review) const;
  void store(std::int64_t game, const Review& review) const;

  const Database& database_;
  search::Knowledge& knowledge_;
  JudgeSettings settings_;
};

}  // namespace congkak::arena
