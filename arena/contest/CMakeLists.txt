congkak_library(arena_contest USES arena_config arena_tournament HIDES engine_search LibArchive::LibArchive)

set(root ${PROJECT_SOURCE_DIR})
file(GLOB files LIST_DIRECTORIES false CONFIGURE_DEPENDS ${root}/bots/starters/*/*)
congkak_embed(arena_contest starter_files ${root}/bots/starters ${files})

file(GLOB files CONFIGURE_DEPENDS ${root}/engine/rules/*pp ${root}/engine/protocol/*pp ${root}/bots/kit/*pp
     ${root}/include/congkak/*.hpp)
congkak_embed(arena_contest kit_files ${root} ${files})
