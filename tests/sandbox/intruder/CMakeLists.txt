# Without sanitizers, whose own memory and system calls would blur what is tested.
file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(intruder ${sources})
target_include_directories(intruder PRIVATE ${PROJECT_SOURCE_DIR})
target_compile_options(intruder PRIVATE -O0 -fno-sanitize=all)
target_link_options(intruder PRIVATE -fno-sanitize=all ${static_runtime})
target_link_libraries(intruder PRIVATE Threads::Threads)
set_target_properties(intruder PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests/bin)
