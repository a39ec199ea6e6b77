# Writes OUTPUT, the source of build_version(), unless it is up to date.

if(EXISTS ${SOURCE}/.git)
  execute_process(COMMAND git -C ${SOURCE} describe --always --dirty OUTPUT_VARIABLE revision
                  OUTPUT_STRIP_TRAILING_WHITESPACE ERROR_QUIET)
endif()
if(revision)
  string(APPEND VERSION " (${revision})")
endif()
file(CONFIGURE OUTPUT ${OUTPUT} CONTENT [[
#include "arena/common/build.hpp"

std::string_view congkak::arena::build_version() { return "@VERSION@"; }
]] @ONLY)
