congkak_tests(formats arena_ratings nlohmann_json::nlohmann_json)
add_dependencies(formats_tests congkak scripted-bot congkak-bot-random congkak-bot-greedy congkak-bot-alphabeta)
