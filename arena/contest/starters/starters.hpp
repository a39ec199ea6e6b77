#pragma once

#include <string>
#include <vector>

#include "arena/common/files.hpp"

namespace congkak::arena {

/// The folders of bots/starters.
std::vector<std::string> starter_languages();

/// The language that `word` stands for, such as cpp for `C++`. Throws InputError.
std::string starter_language(const std::string& word);

/// Writes a starter bot into `folder`, and returns the names of what it put there. Throws
/// InputError, having written nothing, if one of them exists.
std::vector<std::string> write_starter(const std::string& language, const fs::path& folder);

}  // namespace congkak::arena
