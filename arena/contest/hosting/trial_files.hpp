#pragma once

#include <string>

#include "arena/store/hosting/challenges.hpp"

namespace congkak::arena {

/// Removes the files of every trial that is over, also those that a killed host left behind. It
/// works within the caller's transaction.
void remove_spent_trials(const Database& database);

/// The folder that holds the transcripts of a challenge or a trial until it is over.
std::string transcripts_of(const Challenge& challenge, const std::string& contest,
                           const std::string& database_path);

}  // namespace congkak::arena
