# One test for ctest, so that all of its cases share one Chromium.
add_test(NAME browser.pages COMMAND node ${CMAKE_CURRENT_SOURCE_DIR}/all.mjs)
set_tests_properties(browser.pages PROPERTIES TIMEOUT 1200 ENVIRONMENT CONGKAK_BUILD=${PROJECT_BINARY_DIR})
