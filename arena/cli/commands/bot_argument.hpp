#pragma once

#include <string>

#include "arena/common/arguments.hpp"
#include "arena/config/programs.hpp"

namespace congkak::arena {

/// The bot that an argument names: all that program_from_argument() takes, or `FOLDER@REVISION`.
/// That is the folder as git has it at that revision, which is copied once into the user's cache
/// folder and built there. Throws InputError.
FolderBot bot_of_argument(const std::string& text);

/// Puts the values of a flag such as `--option` on top of the options from the bot.yaml.
void add_options(const Arguments& arguments, const std::string& flag, Program& program);

}  // namespace congkak::arena
