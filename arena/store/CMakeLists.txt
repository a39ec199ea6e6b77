congkak_library(arena_store USES arena_common HIDES SQLiteCpp PkgConfig::sqlite)
