#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "arena/store/database.hpp"
#include "engine/rules/rules.hpp"
#include "engine/rules/seat.hpp"

namespace congkak::arena {

/// The solver's verdict on one choice. A choice with nothing at stake has none: one that was
/// forced, or was made in a game that was already decided or lost.
struct ChoiceVerdict {
  int answer = 0;  ///< From 1, into GameRecord::answers.
  Seat seat = Seat::south;
  /// The chooser's expected result, from -1 to 1, or for Goal::seeds its final lead: with the best
  /// hole, and with the chosen one.
  std::optional<double> best_value;
  std::optional<double> value;
  std::optional<int> better_hole;
  int step = 0;  ///< From 1, into GameRecord::log.
  int hole = 0;

  bool proved() const { return best_value && value; }
  bool is_mistake() const { return proved() && *value < *best_value; }
  /// The value that the choice is proved to have lost.
  double loss() const { return best_value && value ? *best_value - *value : 0; }
};

/// What the bots of this game played for, by its tournament's scoring.
Goal goal_of_game(const Database& database, std::int64_t game);

/// Within the caller's transaction. A proved verdict is never replaced.
void store_verdicts(const Database& database, std::int64_t game,
                    std::span<const ChoiceVerdict> verdicts, Goal goal);
/// By answer; empty for a game that was not analysed.
std::vector<ChoiceVerdict> load_verdicts(const Database& database, std::int64_t game,
                                         Goal goal = Goal::win);

/// The games that are not void and have no verdict yet, or on request an unproved one.
std::vector<std::int64_t> games_to_analyse(const Database& database, std::int64_t tournament,
                                           bool retry_unproved, Goal goal);

/// How one version of a bot chose.
struct Accuracy {
  std::string bot;
  int version = 0;
  std::int64_t kept = 0;
  std::int64_t mistakes = 0;
  std::int64_t unknown = 0;
  double value_lost = 0;   ///< By all its mistakes.
  std::int64_t games = 0;  ///< In which it had anything at stake.

  /// Of the proved choices, the part that kept the game's value.
  std::optional<double> share() const;
};

/// Over a tournament's games that are not void, best first.
std::vector<Accuracy> load_accuracies(const Database& database, std::int64_t tournament, Goal goal);

}  // namespace congkak::arena
