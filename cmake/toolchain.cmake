# How everything is compiled and linked.

if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
string(REPLACE "-O3" "-O2" CMAKE_CXX_FLAGS_RELEASE "${CMAKE_CXX_FLAGS_RELEASE}")

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_UNITY_BUILD ON CACHE BOOL "Compile the sources of each folder as one unit")
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
# An installed program must still find libraries that are not the system's, such as conda's.
set(CMAKE_INSTALL_RPATH_USE_LINK_PATH ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)

# An omitted member of a designated initializer takes its default, which is how settings are built.
add_compile_options(-Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wno-missing-field-initializers)
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 13)
  # False alarm on "literal" + std::string (GCC bug 105329).
  add_compile_options(-Wno-restrict)
endif()
if(CMAKE_CXX_COMPILER_ID MATCHES "Clang")
  # GCC does not count the first as part of -Wconversion. The second is raised inside the
  # std::stable_sort of GCC 12's library.
  add_compile_options(-Wno-sign-conversion -Wno-deprecated-declarations)
endif()
if(CONGKAK_WERROR)
  add_compile_options(-Werror)
endif()
if(CONGKAK_SANITIZE)
  add_compile_options(-fsanitize=${CONGKAK_SANITIZE} -fno-sanitize-recover=all -g1)
  # Relocating the sanitizers' tables would double the time that each program takes to start.
  add_link_options(-fsanitize=${CONGKAK_SANITIZE} -no-pie)
  add_compile_definitions(CONGKAK_SANITIZED _GLIBCXX_ASSERTIONS)
endif()

find_program(CCACHE ccache)
if(CCACHE AND NOT CMAKE_CXX_COMPILER_LAUNCHER)
  # With a base folder, two checkouts share their cached objects. The rest is what ccache's manual
  # asks for with precompiled headers.
  set(CMAKE_CXX_COMPILER_LAUNCHER env CCACHE_BASEDIR=${PROJECT_SOURCE_DIR} CCACHE_NOHASHDIR=1
      CCACHE_SLOPPINESS=pch_defines,time_macros ${CCACHE})
  add_compile_options("$<$<CXX_COMPILER_ID:Clang>:SHELL:-Xclang -fno-pch-timestamp>")
endif()

include(CheckLinkerFlag)
check_linker_flag(CXX "-static-libstdc++;-static-libgcc" CONGKAK_HAS_STATIC_RUNTIME)
if(CONGKAK_HAS_STATIC_RUNTIME AND NOT CONGKAK_SANITIZE)
  set(static_runtime -static-libstdc++ -static-libgcc)
endif()
