#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "arena/common/model/bot_options.hpp"
#include "arena/common/model/time_control.hpp"

namespace congkak::arena {

/// How to start a bot, as a user wrote it.
struct Program {
  std::vector<std::string> command;
  std::string dir;        ///< Where it runs; absolute.
  bool owns_dir = false;  ///< `dir` was given, so all of it is the bot's own.
  std::map<std::string, std::string> env;
  std::vector<std::string> grants;  ///< More that it may read (`read:` in a config); absolute.
  BotOptions options;               ///< Its BotSession sends them in every `game`.
  std::vector<std::string> build;   ///< From the bot.yaml in `dir`; empty if it has none.

  bool operator==(const Program&) const = default;
};

/// Caps on a bot's whole process tree.
struct Limits {
  std::int64_t memory_mb = 1024;
  std::int64_t processes = 256;  ///< Threads count too.
  std::int64_t scratch_mb = 256;
  std::int64_t stack_mb = 8;  ///< Of each process, unless it asks for more itself.

  bool operator==(const Limits&) const = default;
};

/// `team-blue`, `team-blue@2`, or with an empty name every submitted bot that is not retired.
struct SubmissionRef {
  std::string name;
  std::optional<int> version;

  bool operator==(const SubmissionRef&) const = default;
};

/// A bot as a config wrote it: one item of `bots:`.
struct BotSpec {
  std::string name;  ///< Empty for `submitted: all`.
  Program program;   ///< Of a submitted bot, only `grants` and `options`.
  std::optional<SubmissionRef> submitted;
  TimeControl time;
  Limits limits;
  std::string place;  ///< Where it was written, for messages: `cup.yaml:12`.
};

inline constexpr std::size_t kMostNameCharacters = 64;

/// Why `name` cannot name a bot or a tournament, if it cannot. Any text will do that is UTF-8,
/// not too long, and free of control characters and of spaces at its ends.
std::optional<std::string> name_problem(std::string_view name);

/// The same for a bot, whose name must also not be `all`, start with `@` or end like `@2`.
std::optional<std::string> bot_name_problem(std::string_view name);

/// Splits `NAME@N`; other text is a name alone.
SubmissionRef parse_bot_version(std::string_view text);

/// The name of a bot given by its command alone: that of its executable, or of the script where
/// the executable is an interpreter (`mine.py` for `python3 mine.py`).
std::string default_bot_name(const std::vector<std::string>& command);

}  // namespace congkak::arena
