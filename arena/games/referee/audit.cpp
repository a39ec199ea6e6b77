#include "arena/games/referee/audit.hpp"

#include <fmt/format.h>

#include "arena/games/referee/referee.hpp"
#include "engine/rules/text.hpp"

namespace congkak::arena {
namespace {

std::optional<std::string> audit_ending(const GameRecord& game, const State& state,
                                        Adjudication adjudicate) {
  Result result = result_on_board(state);
  Reason reason = Reason::finished;
  if (game.faults.south || game.faults.north) {
    if (state.over()) return "it has a fault, but was played out";
    const Seat culprit = game.faults.south ? Seat::south : Seat::north;
    result = game.faults[opponent(culprit)] ? Result::none : win_for(opponent(culprit));
    reason = game.faults[culprit]->reason;
  } else if (!state.over()) {
    if (adjudicate != Adjudication::majority || !has_majority(state)) {
      return "its moves stop before the end, and it has no fault";
    }
    reason = Reason::majority;
  }
  const Outcome& stored = game.outcome;
  if (stored.result == result && stored.reason == reason) return std::nullopt;
  return fmt::format("its result is {} ({}), but should be {} ({})", to_string(stored.result),
                     to_string(stored.reason), to_string(result), to_string(reason));
}

}  // namespace

std::optional<std::string> audit(const GameRecord& game, const Rules& rules,
                                 Adjudication adjudicate) {
  Game replayed;
  try {
    replayed = replay(start_at(rules, game.position), game.log);
  } catch (const ParseError& error) {
    return error.what();
  }
  if (replayed.log != game.log) return "its log lacks a pass";
  const Outcome& stored = game.outcome;
  const PerSeat<int> homes{replayed.state.home(Seat::south), replayed.state.home(Seat::north)};
  if (homes != stored.homes) {
    return fmt::format("its homes are {}-{}, but its moves lead to {}-{}", stored.homes.south,
                       stored.homes.north, homes.south, homes.north);
  }
  if (auto problem = audit_ending(game, replayed.state, adjudicate)) return problem;
  if (stored.fingerprint != hash_steps(game.position, game.log) ||
      stored.opening != hash_steps(game.position, std::span(game.log).first(game.opening_steps))) {
    return "its moves are not the ones that were stored";
  }
  return std::nullopt;
}

}  // namespace congkak::arena
