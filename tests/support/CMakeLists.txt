congkak_library(test_support USES arena_common GTest::gmock nlohmann_json::nlohmann_json)
target_compile_options(test_support PRIVATE -O0)
target_precompile_headers(test_support PRIVATE ${usual_headers} <gmock/gmock.h> <nlohmann/json.hpp>)
set_source_files_properties(places.cpp PROPERTIES COMPILE_DEFINITIONS
                            "SOURCE_FOLDER=\"${PROJECT_SOURCE_DIR}\";CMAKE_PROGRAM=\"${CMAKE_COMMAND}\";COMPILER=\"${CMAKE_CXX_COMPILER}\"")
