find_package(GTest REQUIRED)
include(GoogleTest)

# congkak_tests(NAME target... [ALONE pattern...]): the folder's sources as one test program,
# NAME_tests. The tests that match ALONE need a quiet machine, and run while no other does.
function(congkak_tests name)
  cmake_parse_arguments(arg "" "" "ALONE" ${ARGN})
  file(GLOB sources CONFIGURE_DEPENDS *.cpp)
  add_executable(${name}_tests ${sources})
  target_link_libraries(${name}_tests PRIVATE test_support GTest::gtest_main ${arg_UNPARSED_ARGUMENTS})
  # Optimising a test takes longer than running it.
  target_compile_options(${name}_tests PRIVATE -O0)
  target_precompile_headers(${name}_tests REUSE_FROM test_support)
  set_target_properties(${name}_tests PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests/bin)

  set(discover ${name}_tests TEST_PREFIX ${name}. DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60)
  list(JOIN arg_ALONE ":" alone)
  gtest_discover_tests(${discover} TEST_FILTER "*-${alone}" PROPERTIES TIMEOUT 600)
  if(alone)
    gtest_discover_tests(${discover} TEST_FILTER ${alone} PROPERTIES TIMEOUT 600 RUN_SERIAL ON)
  endif()
endfunction()

add_subdirectory(support)
congkak_add_folders(support)
