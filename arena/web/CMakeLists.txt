congkak_library(arena_web USES arena_reports HIDES Boost::url ZLIB::ZLIB ${cmark_gfm} ALONE http/connection.cpp http/server.cpp)

set(pages ${PROJECT_SOURCE_DIR}/web)
file(GLOB_RECURSE files CONFIGURE_DEPENDS ${pages}/*.html ${pages}/*.css ${pages}/*.js ${pages}/*.svg)
congkak_embed(arena_web own_page_files ${pages} ${files})
set(root ${PROJECT_SOURCE_DIR})
set(files docs/entering.md docs/rules.md docs/protocol.md bots/python/one_file.py bots/ready/bot.py bots/ready/game.py
          bots/ready/rules.py)
list(TRANSFORM files PREPEND ${root}/)
congkak_embed(arena_web hosted_files ${root} ${files})
set(files lib/codemirror.css lib/codemirror.js addon/comment/comment.js addon/edit/matchbrackets.js addon/mode/simple.js
          mode/clike/clike.js mode/javascript/javascript.js mode/python/python.js mode/rust/rust.js mode/yaml/yaml.js)
list(TRANSFORM files PREPEND ${CONGKAK_CODEMIRROR}/)
congkak_embed(arena_web codemirror_files ${CONGKAK_CODEMIRROR} ${files})
cmake_path(GET CONGKAK_CHART_JS PARENT_PATH chart_folder)
congkak_embed(arena_web chart_files ${chart_folder} ${CONGKAK_CHART_JS})
