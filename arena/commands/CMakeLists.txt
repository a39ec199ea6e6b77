# The top of the arena: it may use every other folder.
file(GLOB folders CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR}/arena ${PROJECT_SOURCE_DIR}/arena/*/CMakeLists.txt)
list(TRANSFORM folders REPLACE "(.*)/CMakeLists.txt" "$<TARGET_NAME_IF_EXISTS:arena_\\1>")
list(FILTER folders EXCLUDE REGEX "arena_(commands|warden)")
congkak_library(arena_commands USES arena_cli HIDES ${folders} $<TARGET_NAME_IF_EXISTS:engine_search>)

# all_commands() lists each `Command NAME_command()` that this folder defines.
file(GLOB sources CONFIGURE_DEPENDS *.cpp)
foreach(source IN LISTS sources)
  file(STRINGS ${source} definitions REGEX "^Command [a-z0-9_]+_command\\(\\)")
  string(REGEX MATCHALL "[a-z0-9_]+_command\\(\\)" calls "${definitions}")
  foreach(call IN LISTS calls)
    string(APPEND declarations "Command ${call};\n")
    string(APPEND items "${call}, ")
  endforeach()
endforeach()
file(CONFIGURE OUTPUT all_commands.cpp CONTENT [[
#include "arena/commands/all_commands.hpp"

namespace congkak::arena {
@declarations@
std::vector<Command> all_commands() { return {@items@}; }
}
]] @ONLY)
target_sources(arena_commands PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/all_commands.cpp)

congkak_program(congkak arena_commands)
add_dependencies(congkak congkak-warden)
