congkak_library(arena_store USES arena_common arena_ratings HIDES arena_processes SQLiteCpp PkgConfig::sqlite)

file(GLOB migrations CONFIGURE_DEPENDS migrations/*.sql)
congkak_embed(arena_store migration_files ${CMAKE_CURRENT_SOURCE_DIR}/migrations ${migrations})
