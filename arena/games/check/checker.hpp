#pragma once

#include <functional>
#include <optional>
#include <stdexcept>
#include <stop_token>
#include <string>
#include <utility>
#include <vector>

#include "arena/games/bot_session.hpp"
#include "arena/games/check/diagnosis.hpp"
#include "arena/games/check/exchange_log.hpp"

namespace congkak::arena {

/// Ends a check at the bot's first fault.
class CheckFailed : public std::runtime_error {
 public:
  explicit CheckFailed(const Diagnosis& diagnosis)
      : std::runtime_error(diagnosis.problem),
        advice(diagnosis.advice),
        is_sure(diagnosis.is_sure) {}

  std::string advice;
  bool is_sure;
};

/// Asks a bot single questions through a BotSession. When the session reports trouble, it looks for
/// the cause and throws CheckFailed.
class Checker {
 public:
  /// Changes a line of the arena's before it is sent.
  using Rewrite = std::function<std::string(const std::string&)>;

  Checker(const Launch& launch, const CheckedGame& game, const TimeControl& time,
          CheckReport& report, const std::stop_token& stop)
      : launch_(launch),
        rules_(game.rules),
        goal_(game.goal),
        time_(time),
        report_(report),
        log_(report.exchange),
        poller_(stop) {}

  const Rules& rules() const { return rules_; }

  void greet();
  void start_game(Seat seat, const Rewrite& rewrite = {});
  void ask(const State& state, const Rewrite& rewrite = {});
  /// Sends a line that needs no answer.
  void tell(std::string_view line);
  bool offers_batching() const { return session_ && session_->batch() > 1; }
  /// Starts a new process, and asks it about several games at once, as a batch does.
  void ask_in_batches();
  void quit();
  /// After CheckFailed. Throws Failure if the bot may not be to blame.
  void rule_out_machine();
  /// Ends the bot's process, and completes the exchange.
  void finish();

  /// What the bot did since the last call that loses no game but is worth mending.
  std::optional<Diagnosis> take_warning() { return std::exchange(warning_, std::nullopt); }

 private:
  void send(const Rewrite& rewrite);
  protocol::GameStart game_start(Seat seat, std::uint32_t seed) const;
  protocol::Request request_for(Seat seat, const State& state) const;
  void ask_together(const std::vector<State>& states);
  void send_request(const State& state, const Rewrite& rewrite);
  void warn_of_stray_lines();
  void remark(std::string_view text) { log_.add(Recorder::Speaker::remark, text); }

  /// Finds out why the session has trouble.
  Diagnosis investigate();
  Diagnosis investigate_silence();
  Diagnosis investigate_hole(const std::string& line);
  std::optional<Diagnosis> cause_in_output();
  std::int64_t ms_since_asked() const;

  const Launch& launch_;
  Rules rules_;
  Goal goal_;
  const TimeControl& time_;
  CheckReport& report_;
  ExchangeLog log_;
  Poller poller_;
  std::optional<BotSession> session_;

  Seat seat_ = Seat::south;
  Rewrite game_rewrite_;
  int games_ = 0;
  /// The process has served a game before this one, and has not answered in this one.
  bool may_restart_ = false;

  protocol::Request request_;  ///< The latest one, as are `awaited_` and `asked_at_`.
  Awaited awaited_;
  Clock::time_point asked_at_;

  std::optional<Diagnosis> warning_;
  bool warned_of_strays_ = false;
};

/// An ordinary turn in which `seat` has just one hole to choose.
State position_with_only(const Rules& rules, Seat seat, int hole);
/// The full board, with `seat` among those who choose.
State start_for(const Rules& rules, Seat seat);

}  // namespace congkak::arena
