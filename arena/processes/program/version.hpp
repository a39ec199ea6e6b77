#pragma once

#include <string>

#include "arena/processes/program/locate.hpp"

namespace congkak::arena {

/// In hexadecimal: from the content of the bot's own files, its arguments and its `env`. The same
/// on another machine and after its folder is moved. Throws InputError for an unreadable file.
std::string version_hash(const LocatedProgram& located);

/// Reads no content, and differs after any change to the bot's own files.
std::string change_stamp(const LocatedProgram& located);

}  // namespace congkak::arena
