cmake_minimum_required(VERSION 3.22)
project(bot LANGUAGES CXX)
if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release)
endif()

find_package(congkak REQUIRED)

add_executable(bot bot.cpp)
target_link_libraries(bot PRIVATE congkak::kit)
# Where bot.yaml looks for it.
set_target_properties(bot PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_SOURCE_DIR})
