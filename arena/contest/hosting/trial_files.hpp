#pragma once

#include "arena/store/database.hpp"

namespace congkak::arena {

/// Removes the files of every trial that is over, also those that a killed host left behind. It
/// works within the caller's transaction.
void remove_spent_trials(const Database& database);

}  // namespace congkak::arena
