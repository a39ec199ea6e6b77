# One test for ctest, so that all of its cases share one Chromium. The reporter `spec` gives
# a case that passes just one line, so that a failure is not lost in a long log.
find_program(CONGKAK_CHROMIUM NAMES $ENV{CHROMIUM} chromium-headless-shell chromium chromium-browser google-chrome)
if(NOT CONGKAK_CHROMIUM AND NOT "$ENV{CI}" STREQUAL "true")
  message(WARNING "The pages will not be tested: put Chromium on PATH, or name it in $CHROMIUM")
  return()
endif()
add_test(NAME browser.pages COMMAND node --test-reporter=spec ${CMAKE_CURRENT_SOURCE_DIR}/all.mjs)
set_tests_properties(browser.pages PROPERTIES TIMEOUT 2400 ENVIRONMENT CONGKAK_BUILD=${PROJECT_BINARY_DIR})

# Debian's; Ubuntu's Firefox is a snap, which cannot read the tests' folders.
find_program(CONGKAK_FIREFOX NAMES $ENV{FIREFOX} firefox-esr)
if(NOT CONGKAK_FIREFOX AND NOT "$ENV{CI}" STREQUAL "true")
  message(WARNING "The pages will not be tested in Firefox: put firefox-esr on PATH, or name it in $FIREFOX")
  return()
endif()
add_test(NAME browser.firefox COMMAND node --test-reporter=spec ${CMAKE_CURRENT_SOURCE_DIR}/firefox.mjs)
set_tests_properties(browser.firefox PROPERTIES TIMEOUT 600 ENVIRONMENT CONGKAK_BUILD=${PROJECT_BINARY_DIR})
