#pragma once

#include <functional>
#include <optional>
#include <set>
#include <stdexcept>
#include <string>
#include <utility>

#include "arena/check/conversation.hpp"
#include "arena/check/diagnosis.hpp"

namespace congkak::arena {

/// Ends a check at the bot's first fault.
class CheckFailed : public std::runtime_error {
 public:
  explicit CheckFailed(const Diagnosis& diagnosis)
      : std::runtime_error(diagnosis.problem), advice(diagnosis.advice) {}

  std::string advice;
};

/// Plays the arena's side of the protocol, and judges a bot's answers as the referee does. Each
/// action throws CheckFailed if the bot gets it wrong.
class Examiner {
 public:
  /// Changes a line of the arena's before it is sent.
  using Rewrite = std::function<std::string(const std::string&)>;

  Examiner(const Launch& launch, const TimeControl& time, CheckReport& report)
      : launch_(launch), time_(time), report_(report) {}

  void greet();
  void start_game(Seat seat, const Rewrite& rewrite = {});
  void ask(const State& state, const Rewrite& rewrite = {});
  void tell(const std::string& line) { bot_->say(line); }
  void quit();
  /// Ends the bot's process, and completes the exchange.
  void finish();

  /// What the bot did since the last call that loses no game but is worth mending.
  std::optional<Diagnosis> take_warning() { return std::exchange(warning_, std::nullopt); }

 private:
  using Clock = Conversation::Clock;
  using Heard = Conversation::Heard;

  protocol::Request send_request(const State& state, const Rewrite& rewrite);
  Awaited awaited_move(const protocol::Request& request) const;
  void judge_move(const protocol::Request& request);
  std::optional<int> answer_to_telling_hole();

  /// Listens until the bot's line is the awaited message.
  Heard await(const Awaited& awaited, Clock::time_point deadline);
  /// Finds out why the answer to what was asked at `asked` did not come.
  Diagnosis investigate(Heard heard, const Awaited& awaited, Clock::time_point asked);
  std::optional<Diagnosis> visible_cause(Heard heard, const Awaited& awaited);

  const Launch& launch_;
  const TimeControl& time_;
  CheckReport& report_;
  std::optional<Conversation> bot_;
  Seat seat_ = Seat::south;
  std::string game_line_;
  int games_ = 0;
  /// The process has served a game before this one, and has not answered in this one.
  bool may_restart_ = false;
  /// Ids neither start at 1 nor count by 1, so a bot that keeps its own count is found out.
  std::uint64_t id_ = 34;
  std::set<std::uint64_t> answered_;
  std::optional<Diagnosis> near_miss_;
  std::optional<Diagnosis> warning_;
  bool warned_of_strays_ = false;
};

/// An ordinary turn in which `seat` has just one hole to choose.
State position_with_only(Seat seat, int hole);

}  // namespace congkak::arena
