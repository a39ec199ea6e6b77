congkak_tests(tournament arena_store nlohmann_json::nlohmann_json)
add_dependencies(tournament_tests congkak scripted-bot congkak-bot-random congkak-bot-greedy congkak-bot-alphabeta)
