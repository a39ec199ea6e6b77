# One folder is one target, made of all the sources in it and below it.

# Nearly every unit reads these, which takes two seconds unless they are precompiled.
set(usual_headers <algorithm> <chrono> <filesystem> <functional> <map> <memory> <mutex> <optional> <set>
                  <span> <stop_token> <string> <thread> <variant> <vector> <fmt/format.h>)

# congkak_sources(TARGET [EXCEPT regex] [ALONE file...]): adds the current folder's sources.
#
# Most of a small file's compile time goes to the standard headers, so those of each folder are
# compiled as one unit. ALONE are those that bring a heavy library.
function(congkak_sources target)
  cmake_parse_arguments(arg "" "EXCEPT" "ALONE" ${ARGN})
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *.cpp)
  if(arg_EXCEPT)
    list(FILTER sources EXCLUDE REGEX ${arg_EXCEPT})
  endif()
  target_sources(${target} PRIVATE ${sources})
  set_target_properties(${target} PROPERTIES UNITY_BUILD_MODE GROUP)
  foreach(source IN LISTS sources)
    if(NOT source IN_LIST arg_ALONE)
      cmake_path(GET source PARENT_PATH folder)
      string(MAKE_C_IDENTIFIER "in_${folder}" group)
      set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${group})
    endif()
  endforeach()
endfunction()

# congkak_library(NAME [USES target...] [HIDES target...] [EXCEPT regex] [ALONE file...])
# USES are part of the folder's headers; HIDES are seen by its sources alone.
function(congkak_library name)
  cmake_parse_arguments(arg "" "EXCEPT" "USES;HIDES;ALONE" ${ARGN})
  if(NOT arg_EXCEPT)
    set(arg_EXCEPT "^main\\.cpp$")
  endif()
  add_library(${name} STATIC)
  congkak_sources(${name} EXCEPT ${arg_EXCEPT} ALONE ${arg_ALONE})
  target_include_directories(${name} PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}>)
  target_link_libraries(${name} PUBLIC ${arg_USES} PRIVATE ${arg_HIDES})
endfunction()

# congkak_program(NAME target...): the folder's main.cpp as an executable in bin/.
function(congkak_program name)
  add_executable(${name} main.cpp)
  target_link_libraries(${name} PRIVATE ${ARGN})
endfunction()

# congkak_bot(NAME target...): the same for a program that runs in the sandbox. It carries its own
# C++ library, since the compiler's may lie where a bot cannot read.
function(congkak_bot name)
  congkak_program(${name} ${ARGN})
  target_link_options(${name} PRIVATE ${static_runtime})
endfunction()

# Adds every folder below this one that has a CMakeLists.txt, but those that are named.
function(congkak_add_folders)
  file(GLOB lists CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} */CMakeLists.txt)
  foreach(list IN LISTS lists)
    cmake_path(GET list PARENT_PATH folder)
    if(NOT folder IN_LIST ARGN)
      add_subdirectory(${folder})
    endif()
  endforeach()
endfunction()
