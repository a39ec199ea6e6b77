#pragma once

#include <chrono>
#include <cstdint>
#include <optional>
#include <variant>
#include <vector>

#include "arena/common/model/game_record.hpp"
#include "arena/common/model/tournament_spec.hpp"
#include "engine/protocol/messages.hpp"
#include "engine/rules/notation.hpp"

namespace congkak::arena {

/// All that is fixed before a game starts.
struct GameSetup {
  GameKey key;
  Rules rules;
  Goal goal = Goal::win;
  Adjudication adjudicate = Adjudication::none;
  StepLine opening;
  PerSeat<std::uint32_t> seeds;
  PerSeat<TimeControl> time;
  PerSeat<BotOptions> options;  ///< For this game alone, on top of each bot's own.
};

/// An answer's hole is legal: a player that names another one replies with a fault.
using Reply = std::variant<Answer, Fault>;

/// One game's board, clocks and record. It never waits and knows no players, so a caller may keep
/// any number of games going.
class Referee {
 public:
  explicit Referee(GameSetup setup);

  const GameSetup& setup() const { return setup_; }
  bool over() const { return over_; }
  bool awaits(Seat seat) const { return !over_ && game_.state.turn != turn_of(opponent(seat)); }

  protocol::GameStart start_for(Seat seat) const;
  /// Without its `id`, which belongs to the bot's process.
  protocol::Request request_for(Seat seat) const;
  /// How long the answer may take, with the grace, if the bot has `outstanding` requests to answer.
  std::chrono::microseconds allowance_for(Seat seat, int outstanding = 1) const;

  /// The replies of all who are awaited, together, so that neither can depend on the other. Faults
  /// may also come alone, before any request.
  void accept(PerSeat<std::optional<Reply>>&& replies);

  /// The same for an answer of the only one who is awaited.
  void accept_alone(Answer&& answer);

  /// end_for() and take_record() are for a game that is over. The message points into this object.
  protocol::GameEnd end_for(Seat seat) const;
  GameRecord take_record() { return std::move(record_); }

 private:
  std::chrono::microseconds time_left(Seat seat) const;
  /// Records the answer, charges its time to the clock, and returns its hole.
  int keep(Seat seat, Answer&& answer);
  void judge_board();
  void finish(Result result, Reason reason);

  GameSetup setup_;
  Game game_;
  PerSeat<std::chrono::microseconds> clocks_;
  GameRecord record_;
  bool over_ = false;
};

/// The result of a game that ends on this board, played out or by majority.
Result result_on_board(const State& state);
bool has_majority(const State& state);

}  // namespace congkak::arena
