congkak_library(arena_web USES arena_reports HIDES Boost::url ZLIB::ZLIB ${cmark_gfm} ALONE http/server.cpp)

set(pages ${PROJECT_SOURCE_DIR}/web)
file(GLOB_RECURSE files CONFIGURE_DEPENDS ${pages}/*.html ${pages}/*.css ${pages}/*.js ${pages}/*.svg)
congkak_embed(arena_web own_page_files ${pages} ${files})
set(root ${PROJECT_SOURCE_DIR})
congkak_embed(arena_web hosted_files ${root} ${root}/docs/rules.md ${root}/docs/protocol.md ${root}/bots/python/ready.py)
cmake_path(GET CONGKAK_CHART_JS PARENT_PATH chart_folder)
congkak_embed(arena_web chart_files ${chart_folder} ${CONGKAK_CHART_JS})
