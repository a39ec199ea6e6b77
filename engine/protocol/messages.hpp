#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "engine/protocol/line.hpp"
#include "engine/rules/state.hpp"

/// What the arena says to a bot (docs/protocol.md), as values and as text.
namespace congkak::protocol {

inline constexpr std::string_view kGreeting = "congkak version=1\n";
inline constexpr std::string_view kQuit = "quit\n";
inline constexpr std::string_view kOptionPrefix = "option.";

/// The most games that one process plays at once. In a batch, `table` counts them from 1; in a
/// game that is played alone it is 0, and not sent.
inline constexpr int kMostTables = 1024;

/// `game`
struct GameStart {
  Seat seat = Seat::south;
  Rules rules;
  Goal goal = Goal::win;
  std::uint32_t seed = 0;
  int table = 0;
  /// The bot's own settings for this game, by name: the fields `option.NAME=VALUE`.
  std::map<std::string, std::string> options{};

  /// That option as a number, or `usual` if it is not given. Throws ParseError for other text.
  double option(const std::string& name, double usual) const;

  bool operator==(const GameStart&) const = default;
};

struct Clocks {
  std::int64_t mine_ms = 0;
  std::int64_t theirs_ms = 0;
  std::int64_t increment_ms = 0;

  bool operator==(const Clocks&) const = default;
};

/// `go`
struct Request {
  std::uint64_t id = 0;
  Seat seat = Seat::south;  ///< Who is asked.
  State state;
  std::int64_t ms = 0;  ///< The longest the answer may take; on a clock, all the time left.
  std::optional<Clocks> clocks;
  std::optional<std::uint64_t> nodes;
  int table = 0;
  int batch = 0;  ///< In the first request of a batch, how many it has. Else 0, and not sent.

  bool operator==(const Request&) const = default;
};

/// `end`, from the bot's point of view.
struct GameEnd {
  std::string_view result;
  std::string_view reason;
  int my_home = 0;
  int their_home = 0;
  std::span<const Step> moves;
  int table = 0;
  std::string_view position{};  ///< Where `moves` start, if not at the start of a game.
};

/// Each adds one line, with its newline, to `out`.
void append_line(std::string& out, const GameStart& start);
void append_line(std::string& out, const Request& request);
void append_line(std::string& out, const GameEnd& end);

/// A bot's `move`, after an `info` if there are fields for one.
void append_answer(std::string& out, std::uint64_t id, int hole, std::string_view info);

/// These throw ParseError, and ignore unknown keys.
int parse_table(const Line& line);
GameStart parse_game(const Line& line);
Request parse_go(const Line& line, const GameStart& game);

}  // namespace congkak::protocol
