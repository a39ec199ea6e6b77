congkak_library(arena_cli USES arena_config arena_contest arena_web HIDES CLI11::CLI11 ALONE dispatch.cpp)
# It only passes arguments on, so optimising it would cost build time and gain nothing.
target_compile_options(arena_cli PRIVATE -O0)

# all_commands() lists each `Command NAME_command()` that commands/ defines.
file(GLOB sources CONFIGURE_DEPENDS commands/*.cpp)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${sources})
foreach(source IN LISTS sources)
  file(STRINGS ${source} definitions REGEX "^Command [a-z0-9_]+_command\\(\\)")
  string(REGEX MATCHALL "[a-z0-9_]+_command\\(\\)" calls "${definitions}")
  foreach(call IN LISTS calls)
    string(APPEND declarations "Command ${call};\n")
    string(APPEND items "${call}, ")
  endforeach()
endforeach()
file(CONFIGURE OUTPUT all_commands.cpp CONTENT [[
#include "arena/cli/commands/all_commands.hpp"

namespace congkak::arena {
@declarations@
std::vector<Command> all_commands() { return {@items@}; }
}
]] @ONLY)
target_sources(arena_cli PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/all_commands.cpp)

congkak_program(congkak arena_cli)
# The linker keeps the first copy of an inline function that it meets, so the optimised ones go first.
foreach(library engine_rules engine_protocol engine_search arena_games arena_store)
  target_link_libraries(congkak PRIVATE $<TARGET_OBJECTS:${library}>)
endforeach()
