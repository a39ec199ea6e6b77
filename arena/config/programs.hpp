#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "arena/common/model/bot_spec.hpp"
#include "arena/config/yaml/setting.hpp"

/// How a bot is started: what a config, a bot.yaml and the command line have in common.
namespace congkak::arena {

/// The words of a command line that runs in `folder`. The path of a file there is one word, even
/// with spaces. Throws ParseError.
std::vector<std::string> command_words(const std::string& text, const fs::path& folder);

/// A string for command_words, or a list.
std::vector<std::string> read_command(const Setting& setting, const fs::path& folder);
std::map<std::string, std::string> read_env(const Setting& setting);
BotOptions read_options(const Setting& setting);
std::string read_bot_name(const Setting& setting);

struct FolderBot {
  std::string name;  ///< From the bot.yaml, or else the folder's.
  Program program;
};

/// The bot at `path`, if that is a bot.yaml or a folder with one.
std::optional<FolderBot> load_folder_bot(const fs::path& path);

}  // namespace congkak::arena
