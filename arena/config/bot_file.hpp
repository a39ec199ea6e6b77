#pragma once

#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "arena/common/files.hpp"
#include "arena/common/model/bot_spec.hpp"

namespace congkak::arena {

/// A bot.yaml: how to build and start the bot in whose folder it lies.
struct BotFile {
  std::string name;  ///< Empty if not given.
  std::vector<std::string> command;
  /// Ready to run; empty if not given. A string in the file is a script for `sh -ec`, so that
  /// `javac *.java && ...` works.
  std::vector<std::string> build;
  std::map<std::string, std::string> env;
  BotOptions options;
};

/// The folder's bot.yaml, or bot.yml, if it has one.
std::optional<fs::path> find_bot_file(const fs::path& folder);

/// Both throw InputError as `path:line: cause`.
BotFile load_bot_file(const fs::path& path);
BotFile parse_bot_file(std::string_view bytes, const std::string& path);

/// The bot that an argument of `match`, `check` or `play` stands for: a folder with a bot.yaml, all
/// of which is the bot's own; the path of a file, spaces and all; or a command line, run in the
/// current folder. If the command names a file beside a bot.yaml, the bot may read that whole
/// folder. Throws InputError.
Program program_from_argument(const std::string& text);

/// A name for the same bot: that in its bot.yaml, its folder's, or default_bot_name.
std::string name_from_argument(const std::string& text);

}  // namespace congkak::arena
