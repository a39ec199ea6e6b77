cmake_minimum_required(VERSION 3.22)
project(congkak VERSION 0.1.0 DESCRIPTION "The arena for Congkak bots" LANGUAGES CXX)

option(CONGKAK_TESTS "Build the tests (needs GoogleTest)" OFF)
option(CONGKAK_BENCH "Build the benchmarks" OFF)
option(CONGKAK_WERROR "Treat compiler warnings as errors" OFF)
set(CONGKAK_SANITIZE "" CACHE STRING "Sanitizers to build with, such as address,undefined")

include(cmake/toolchain.cmake)
include(cmake/targets.cmake)

add_subdirectory(engine)
add_subdirectory(bots)
add_subdirectory(arena)
include(cmake/install.cmake)
include(cmake/package.cmake)

if(CONGKAK_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
if(CONGKAK_BENCH)
  add_subdirectory(bench)
endif()
