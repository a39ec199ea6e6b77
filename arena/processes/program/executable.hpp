#pragma once

#include <string>
#include <vector>

namespace congkak::arena {

/// Throws InputError if the kernel would not run this file, which messages call `shown`. Gives the
/// words of its `#!` line, or none for a binary.
std::vector<std::string> inspect_executable(const std::string& path, const std::string& shown);

}  // namespace congkak::arena
