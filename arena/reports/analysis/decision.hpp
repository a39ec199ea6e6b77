#pragma once

#include <optional>
#include <span>
#include <string>

#include "arena/reports/output/value.hpp"
#include "arena/store/games.hpp"
#include "arena/store/verdicts.hpp"

namespace congkak::arena {

/// What decided a game, as far as the solver's verdicts prove it.
struct Decision {
  enum class Cause : std::uint8_t {
    unproved,
    fault,
    mistake,
    opening,  ///< Against best play, the loser had lost before its first choice.
    guess,    ///< The loser's blind choice was a sound one, but met the wrong hole.
  };

  Cause cause = Cause::unproved;
  int step = 0;  ///< Of the mistake or the guess, from 1.
  /// By the win, the deciding mistake. By seeds, the loser's costliest, whatever the cause is.
  std::optional<ChoiceVerdict> mistake;
};

/// `verdicts` are all that the game has for `goal`, in the order of their answers.
Decision decision_of(const GameRecord& game, std::span<const ChoiceVerdict> verdicts, Goal goal);

/// `cause`, `step`, and the mistake's `answer` and, by seeds, its `seeds_lost`.
Value decision_fields(const Decision& decision, Goal goal);
/// A sentence for the terminal.
std::string describe_decision(const Decision& decision, const StoredGame& game, Goal goal);

}  // namespace congkak::arena
