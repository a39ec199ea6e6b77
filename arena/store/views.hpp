#pragma once

#include "arena/store/database.hpp"

namespace congkak::arena {

/// Makes anew the views that docs/database.md promises to users.
void create_views(const Database& database);

}  // namespace congkak::arena
