congkak_library(test_support USES arena_common GTest::gtest)
target_compile_options(test_support PRIVATE -O0)
set_source_files_properties(places.cpp PROPERTIES COMPILE_DEFINITIONS
                            "SOURCE_FOLDER=\"${PROJECT_SOURCE_DIR}\";CMAKE_PROGRAM=\"${CMAKE_COMMAND}\"")
