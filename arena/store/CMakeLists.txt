congkak_library(arena_store USES arena_common arena_ratings HIDES SQLiteCpp PkgConfig::sqlite)
