#pragma once

#include <cstdint>
#include <stop_token>
#include <string>
#include <string_view>
#include <vector>

#include "arena/common/model/tournament_spec.hpp"
#include "arena/processes/launch.hpp"
#include "engine/rules/rules.hpp"

namespace congkak::arena {

/// A line said to or by a bot. The text is raw: make it printable before showing it.
struct ExchangeLine {
  enum class From : std::uint8_t { arena, bot, bot_stderr, build, note };

  From from = From::arena;
  std::string text;
};

std::string_view to_string(ExchangeLine::From from);

/// One thing that a bot must be able to do.
struct CheckItem {
  /// A warning is about something that loses no game.
  enum class Status : std::uint8_t { passed, warning, failed, skipped };

  std::string name;   ///< For scripts: `handshake`, `blind`, `quit`.
  std::string title;  ///< For people.
  Status status = Status::skipped;
  std::string problem;  ///< What happened, unless it passed.
  std::string advice;   ///< The likely cause and its cure, in plain words.
};

std::string_view to_string(CheckItem::Status status);

/// What a check's `game` lines tell the bot.
struct CheckedGame {
  Rules rules;
  Goal goal = Goal::win;

  static CheckedGame of(const Conditions& conditions) {
    return {conditions.rules, goal_of(conditions.scoring)};
  }
  bool operator==(const CheckedGame&) const = default;
};

struct CheckReport {
  std::vector<CheckItem> items;        ///< Those after a failure are skipped.
  std::vector<ExchangeLine> exchange;  ///< Up to the failure; floods are cut short.
  std::int64_t startup_ms = 0;
  std::int64_t slowest_answer_ms = 0;

  /// The item that failed, or null.
  const CheckItem* failure() const;
  bool passed() const { return failure() == nullptr; }
  /// The failure and its likely cause in one printable line; empty if the bot passed.
  std::string summary() const;
  /// The last `lines` of the exchange, printable, as `arena: ...` and `bot:   ...`.
  std::string last_exchange(std::size_t lines) const;
};

/// Takes a bot through the handshake, each phase, a single legal hole, unknown keys and messages,
/// a second game, any batching that it offers, and `quit`: about ten requests. What is wrong with
/// the bot is in the report; only interruptions and the failures of the arena or the machine are
/// thrown. SIGPIPE must be ignored.
CheckReport check_bot(const Launch& launch, const CheckedGame& game, const TimeControl& time,
                      const std::stop_token& stop);

/// The report on a bot that cannot even be started.
CheckReport check_of_unstartable(const std::string& problem);

}  // namespace congkak::arena
