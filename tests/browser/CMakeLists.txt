# One test for ctest, so that all of its cases share one Chromium.
find_program(CONGKAK_CHROMIUM NAMES $ENV{CHROMIUM} chromium chromium-browser google-chrome)
if(NOT CONGKAK_CHROMIUM AND NOT "$ENV{CI}" STREQUAL "true")
  message(WARNING "The pages will not be tested: put Chromium on PATH, or name it in $CHROMIUM")
  return()
endif()
add_test(NAME browser.pages COMMAND node ${CMAKE_CURRENT_SOURCE_DIR}/all.mjs)
set_tests_properties(browser.pages PROPERTIES TIMEOUT 1200 ENVIRONMENT CONGKAK_BUILD=${PROJECT_BINARY_DIR})
