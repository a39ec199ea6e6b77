#pragma once

#include "arena/store/database.hpp"

namespace congkak::arena {

/// Makes the views that docs/database.md promises to users.
void create_views(const Database& database);
/// SQLite refuses to alter a table while a view names a column that is going away.
void drop_views(const Database& database);

/// Makes a reading connection blind to the tournaments that fail an SQL condition, and to their
/// games.
void show_only(const Database& database, const std::string& tournaments, bool their_bots_only);

}  // namespace congkak::arena
