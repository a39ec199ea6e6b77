include(${PROJECT_SOURCE_DIR}/cmake/embed.cmake)
find_package(PkgConfig REQUIRED)
pkg_check_modules(httplib REQUIRED IMPORTED_TARGET cpp-httplib)
find_file(CONGKAK_CHART_JS chart.min.js PATHS /usr/share/javascript/chart.js REQUIRED
          DOC "chart.min.js of Chart.js 3 (Debian: libjs-chart.js)")

congkak_library(arena_web USES arena_cli arena_report HIDES arena_table arena_sandbox PkgConfig::httplib)

set(pages ${PROJECT_SOURCE_DIR}/web)
file(GLOB_RECURSE files CONFIGURE_DEPENDS ${pages}/*.html ${pages}/*.css ${pages}/*.js ${pages}/*.svg)
congkak_embed(arena_web own_page_files ${pages} ${files})
cmake_path(GET CONGKAK_CHART_JS PARENT_PATH chart_folder)
congkak_embed(arena_web chart_files ${chart_folder} ${CONGKAK_CHART_JS})
