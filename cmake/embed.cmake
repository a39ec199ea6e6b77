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
