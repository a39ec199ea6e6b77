#pragma once

#include "arena/store/database.hpp"

namespace congkak::arena {

/// Makes the views that docs/database.md promises to users.
void create_views(const Database& database);
/// SQLite refuses to alter a table while a view names a column that is going away.
void drop_views(const Database& database);

/// Makes the same views for this connection alone, so that they read its other temporary views.
void create_temporary_views(const Database& database);

}  // namespace congkak::arena
