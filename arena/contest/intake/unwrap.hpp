#pragma once

#include <string>
#include <vector>

#include "arena/contest/intake/bundle.hpp"

namespace congkak::arena {

/// Whether a file is for people to read, such as a report, going by its name.
bool is_document(const std::string& path);

/// Takes an entry out of the folders and archives around it, and gives its bot.yaml that name.
/// `commands` are the words of any command and build that the organiser gave; a folder that they
/// mention stays. Throws InputError.
void unwrap(Bundle& bundle, const std::vector<std::string>& commands);

}  // namespace congkak::arena
