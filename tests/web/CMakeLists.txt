find_package(SQLite3 REQUIRED)
congkak_tests(web arena_web SQLite::SQLite3 nlohmann_json::nlohmann_json)
add_dependencies(web_tests congkak scripted-bot congkak-bot-random congkak-bot-greedy)
