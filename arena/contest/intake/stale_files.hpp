#pragma once

#include <string>
#include <vector>

#include "arena/config/bot_file.hpp"
#include "arena/contest/intake/bundle.hpp"

namespace congkak::arena {

/// An entry may hold what its author's own builds left behind, from older source. A zip's file
/// times say nothing about that, so a build tool would take it for up to date.

bool is_native_source(const std::string& path);
/// A Linux program, and not an object file or a library.
bool is_native_program(const std::string& path, const Bundle::File& file);

/// The compiled files that the entry has source for, and the state of its build tools.
std::vector<std::string> stale_files(const Bundle& bundle, const BotFile& bot_file);

/// A stored copy, without what its build has made.
Bundle sources_in_copy(const std::string& folder);

/// In the entry as written to `folder`, dates back the files that a build may or may not make
/// again: libraries, and those that the command names.
void date_back_targets(const Bundle& bundle, const BotFile& bot_file, const std::string& folder);

/// The file of `paths` that the command starts or names, or nothing.
std::string named_by_command(const std::vector<std::string>& paths, const BotFile& bot_file);

}  // namespace congkak::arena
