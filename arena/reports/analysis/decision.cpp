#include "arena/reports/analysis/decision.hpp"

#include <algorithm>
#include <array>

#include <fmt/format.h>

#include "arena/reports/analysis/judging.hpp"
#include "arena/reports/analysis/solution_report.hpp"

namespace congkak::arena {
namespace {

using Cause = Decision::Cause;
using Verdicts = std::span<const ChoiceVerdict>;

Seat loser_of(const GameRecord& game) {
  return game.outcome.result == Result::south ? Seat::north : Seat::south;
}

Decision decided_by(const std::optional<ChoiceVerdict>& mistake) {
  return mistake ? Decision{Cause::mistake, mistake->step, mistake} : Decision{};
}

/// A mistake of the last step that has any, if the game then ended as that mistake deserved. Both
/// players can err in one blind step, so the step may have two.
std::optional<ChoiceVerdict> last_fitting_mistake(Verdicts verdicts, Result result) {
  int last_step = 0;
  for (const ChoiceVerdict& verdict : verdicts) {
    if (verdict.is_mistake()) last_step = verdict.step;
  }
  const auto found = std::ranges::find_if(verdicts, [&](const ChoiceVerdict& verdict) {
    return verdict.step == last_step && verdict.is_mistake() && result != win_for(verdict.seat) &&
           verdict.value == (result == Result::draw ? 0.0 : -1.0);
  });
  return found == verdicts.end() ? std::nullopt : std::optional(*found);
}

/// Of the loser, or in a draw of either player. Of equal ones, the latest.
std::optional<ChoiceVerdict> costliest_mistake(Verdicts verdicts, Result result) {
  std::optional<ChoiceVerdict> costliest;
  for (const ChoiceVerdict& verdict : verdicts) {
    if (verdict.is_mistake() && result != win_for(verdict.seat) &&
        (!costliest || verdict.loss() >= costliest->loss()))
      costliest = verdict;
  }
  return costliest;
}

/// The loser's last choice before which it is not proved to have lost already. By the win, a choice
/// in a lost position has no verdict at all.
const ChoiceVerdict* last_chance(Verdicts verdicts, Seat loser, Goal goal) {
  const auto found = std::find_if(verdicts.rbegin(), verdicts.rend(), [&](const auto& verdict) {
    return verdict.seat == loser && (goal == Goal::win || verdict.best_value.value_or(0) >= 0);
  });
  return found == verdicts.rend() ? nullptr : &*found;
}

}  // namespace

Decision decision_of(const GameRecord& game, Verdicts verdicts, Goal goal) {
  if (is_fault(game.outcome.reason)) return {Cause::fault};
  if (verdicts.empty()) return {};
  const Result result = game.outcome.result;
  const auto costliest = goal == Goal::seeds ? costliest_mistake(verdicts, result) : std::nullopt;
  if (result != Result::draw) {
    const ChoiceVerdict* chance = last_chance(verdicts, loser_of(game), goal);
    if (chance == nullptr) return {Cause::opening, 0, costliest};
    if (chance->is_mistake()) return decided_by(costliest.value_or(*chance));
    if (chance->proved() && game.log.at(static_cast<std::size_t>(chance->step) - 1).is_blind())
      return {Cause::guess, chance->step, costliest};
  }
  return decided_by(goal == Goal::seeds ? costliest : last_fitting_mistake(verdicts, result));
}

Value decision_fields(const Decision& decision, Goal goal) {
  constexpr std::array kCauses{"unproved", "fault", "mistake", "opening", "guess"};
  const auto& mistake = decision.mistake;
  return Value::Object{
      {"cause", kCauses[static_cast<std::size_t>(decision.cause)]},
      {"step", decision.step > 0 ? Value(decision.step) : Value()},
      {"answer", mistake ? Value(mistake->answer) : Value()},
      {"seeds_lost",
       mistake && goal == Goal::seeds ? game_value(seeds_lost(mistake->loss())) : Value()}};
}

std::string describe_decision(const Decision& decision, const StoredGame& game, Goal goal) {
  const auto player = [&](Seat seat) {
    return fmt::format("{} ({})", game.summary.bots[seat], to_string(seat));
  };
  const GameRecord& record = game.record;
  if (decision.cause == Cause::fault) return "A fault decided this game.";
  if (decision.cause == Cause::opening) {
    const bool is_assigned = record.opening_steps > 0 || !record.position.empty();
    return fmt::format(
        "The {} decided this game: against best play, {} had lost before its first choice.",
        is_assigned ? "assigned opening" : "start", player(loser_of(record)));
  }
  if (decision.cause == Cause::guess) {
    return fmt::format(
        "A blind guess at step {} decided this game: {} chose a sound hole, and was unlucky.",
        decision.step, player(loser_of(record)));
  }
  if (!decision.mistake) return "No deciding mistake was proved.";
  return fmt::format("{} at step {}: {} played hole {}.",
                     goal == Goal::seeds ? "The costliest mistake was" : "Decided", decision.step,
                     player(decision.mistake->seat), decision.mistake->hole);
}

}  // namespace congkak::arena
