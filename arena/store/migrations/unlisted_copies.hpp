#pragma once

#include "arena/store/database.hpp"

namespace congkak::arena {

/// The part of the upgrade to version 3 that SQL cannot do. Version 1 kept no list of a
/// submission's files, so this makes one from the files as they are now.
void list_unlisted_copies(const Database& database);

}  // namespace congkak::arena
