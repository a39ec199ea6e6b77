congkak_tests(starters engine_protocol)
add_dependencies(starters_tests congkak congkak-bot-random)
target_compile_definitions(starters_tests PRIVATE BUILD_FOLDER="${PROJECT_BINARY_DIR}"
                                                  CMAKE_PROGRAM="${CMAKE_COMMAND}")
