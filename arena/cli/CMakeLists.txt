congkak_library(arena_cli USES arena_config arena_contest arena_web HIDES CLI11::CLI11 ALONE dispatch.cpp)
# It only passes arguments on, so optimising it would cost build time and gain nothing.
target_compile_options(arena_cli PRIVATE -O0)

congkak_collect(arena_cli Command arena/cli/commands/all_commands.hpp commands)

congkak_program(congkak arena_cli)
# The linker keeps the first copy of an inline function that it meets, so the optimised ones go first.
foreach(library engine_rules engine_protocol engine_search arena_games arena_store)
  target_link_libraries(congkak PRIVATE $<TARGET_OBJECTS:${library}>)
endforeach()
