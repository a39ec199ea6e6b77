# congkak_embed(TARGET FUNCTION BASE FILE...): compiles files into a target. This defines
#
#   const std::map<std::string_view, std::string_view>& congkak::arena::FUNCTION();
#
# which gives each file's bytes by its path from the folder BASE. The target declares it.
function(congkak_embed target function base)
  set(source ${CMAKE_CURRENT_BINARY_DIR}/${function}.cpp)
  add_custom_command(
    OUTPUT ${source}
    COMMAND ${CMAKE_COMMAND} -DFUNCTION=${function} -DBASE=${base} "-DFILES=${ARGN}" -DOUTPUT=${source}
            -P ${CMAKE_CURRENT_FUNCTION_LIST_FILE}
    DEPENDS ${ARGN} ${CMAKE_CURRENT_FUNCTION_LIST_FILE}
    COMMENT "Embedding ${function}"
    VERBATIM)
  # A target of its own keeps the source from the linter, which builds nothing.
  add_library(${function} OBJECT ${source})
  set_target_properties(${function} PROPERTIES EXPORT_COMPILE_COMMANDS OFF UNITY_BUILD OFF)
  target_compile_options(${function} PRIVATE -Wno-overlength-strings)
  target_sources(${target} PRIVATE $<TARGET_OBJECTS:${function}>)
endfunction()

# The build runs this file as a script to write the source.
if(CMAKE_SCRIPT_MODE_FILE)
  foreach(path IN LISTS FILES)
    file(RELATIVE_PATH name ${BASE} ${path})
    file(SIZE ${path} size)
    file(READ ${path} bytes HEX)
    string(REGEX REPLACE "(..)" "\\\\x\\1" bytes "${bytes}")
    string(APPEND entries "      {\"${name}\", {\"${bytes}\", ${size}}},\n")
  endforeach()
  file(WRITE ${OUTPUT} "#include <map>
#include <string_view>

namespace congkak::arena {
const std::map<std::string_view, std::string_view>& ${FUNCTION}() {
  static const std::map<std::string_view, std::string_view> files{
${entries}  };
  return files;
}
}
")
endif()

# Defines all_THINGs(), which `header` declares. It returns what each function `THING NAME_THING()` in
# the sources of `folder` gives, so that a new command or format needs no line in any list.
function(congkak_collect target type header folder)
  string(TOLOWER ${type} thing)
  file(GLOB sources CONFIGURE_DEPENDS ${folder}/*.cpp)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${sources})
  foreach(source IN LISTS sources)
    file(STRINGS ${source} definitions REGEX "^${type} [a-z0-9_]+_${thing}\\(\\)")
    string(REGEX MATCHALL "[a-z0-9_]+_${thing}\\(\\)" calls "${definitions}")
    foreach(call IN LISTS calls)
      string(APPEND declarations "${type} ${call};\n")
      string(APPEND items "${call}, ")
    endforeach()
  endforeach()
  file(CONFIGURE OUTPUT all_${thing}s.cpp CONTENT [[
#include "@header@"

namespace congkak::arena {
@declarations@
std::vector<@type@> all_@thing@s() { return {@items@}; }
}
]] @ONLY)
  target_sources(${target} PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/all_${thing}s.cpp)
endfunction()
