# A project of its own, because libFuzzer needs clang and instruments every library.
cmake_minimum_required(VERSION 3.22)
project(congkak_fuzz LANGUAGES CXX)

cmake_path(SET root NORMALIZE ${CMAKE_CURRENT_SOURCE_DIR}/../../..)
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
add_compile_options(-O1 -g1 -fsanitize=fuzzer-no-link,address,undefined -fno-sanitize-recover=all)
add_compile_definitions(_GLIBCXX_ASSERTIONS)
add_link_options(-fsanitize=fuzzer,address,undefined)
include_directories(${root})

find_package(fmt REQUIRED)
find_package(OpenSSL REQUIRED COMPONENTS Crypto)
find_package(ICU REQUIRED COMPONENTS uc i18n)
find_package(yaml-cpp REQUIRED)
set(CMAKE_UNITY_BUILD ON)
set(CMAKE_UNITY_BUILD_BATCH_SIZE 0)

file(GLOB sources CONFIGURE_DEPENDS ${root}/engine/rules/*.cpp ${root}/engine/protocol/*.cpp)
add_library(engine STATIC ${sources})

file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${root}/arena/config/*.cpp ${root}/arena/common/*.cpp)
add_library(config STATIC ${sources})
target_link_libraries(config PUBLIC engine fmt::fmt OpenSSL::Crypto ICU::uc ICU::i18n
                      $<IF:$<TARGET_EXISTS:yaml-cpp::yaml-cpp>,yaml-cpp::yaml-cpp,yaml-cpp>)

foreach(name protocol notation rules config)
  add_executable(fuzz-${name} ${name}.cpp)
  target_link_libraries(fuzz-${name} PRIVATE engine)
endforeach()
target_link_libraries(fuzz-config PRIVATE config)
