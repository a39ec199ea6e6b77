#pragma once

#include <string>
#include <vector>

namespace congkak::arena {

/// What every bot may read: the system's programs and libraries, and the toolchains on PATH.
std::vector<std::string> system_files();

/// The parts of an interpreter's installation, such as a virtualenv and the Python behind it.
std::vector<std::string> installation_of(const std::string& interpreter);

/// NAME=VALUE settings by which toolchains in the user's home find their files, though a bot's HOME
/// is its scratch folder.
std::vector<std::string> toolchain_settings();

}  // namespace congkak::arena
