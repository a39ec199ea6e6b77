# One folder is one target, made of all the sources in it.

# congkak_library(NAME [USES target...] [HIDES target...])
# USES are part of the folder's headers; HIDES are seen by its sources alone.
function(congkak_library name)
  cmake_parse_arguments(arg "" "" "USES;HIDES" ${ARGN})
  file(GLOB sources CONFIGURE_DEPENDS *.cpp)
  list(FILTER sources EXCLUDE REGEX "/main\\.cpp$")
  add_library(${name} STATIC ${sources})
  target_include_directories(${name} PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}>)
  target_link_libraries(${name} PUBLIC ${arg_USES} PRIVATE ${arg_HIDES})
endfunction()

# congkak_program(NAME target...): the folder's main.cpp as an executable in bin/.
function(congkak_program name)
  add_executable(${name} main.cpp)
  target_link_libraries(${name} PRIVATE ${ARGN})
endfunction()

# Adds every folder below this one that has a CMakeLists.txt.
function(congkak_add_folders)
  file(GLOB lists CONFIGURE_DEPENDS */CMakeLists.txt)
  foreach(list IN LISTS lists)
    cmake_path(GET list PARENT_PATH folder)
    add_subdirectory(${folder})
  endforeach()
endfunction()
