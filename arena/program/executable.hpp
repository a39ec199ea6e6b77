#pragma once

#include <string>
#include <vector>

namespace congkak::arena {

/// Throws InputError if the kernel would not run this file, which messages call `shown`. Gives the
/// words of its `#!` line, or none for a binary.
std::vector<std::string> inspect_executable(const std::string& path, const std::string& shown);

/// Whether the file starts as a Linux binary or a script does, and so is meant to have a run bit.
bool looks_executable(const std::string& path);

}  // namespace congkak::arena
