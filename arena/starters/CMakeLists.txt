include(${PROJECT_SOURCE_DIR}/cmake/embed.cmake)
congkak_library(arena_starters USES arena_base)

set(root ${PROJECT_SOURCE_DIR})
file(GLOB files LIST_DIRECTORIES false CONFIGURE_DEPENDS ${root}/bots/starters/*/*)
congkak_embed(arena_starters starter_files ${root}/bots/starters ${files})

file(GLOB files CONFIGURE_DEPENDS ${root}/engine/rules/*pp ${root}/engine/protocol/*pp ${root}/bots/kit/*pp)
congkak_embed(arena_starters kit_files ${root} ${files})
