find_package(SQLite3 REQUIRED)
find_package(SQLiteCpp REQUIRED)
congkak_library(arena_store USES arena_model HIDES SQLiteCpp SQLite::SQLite3)
