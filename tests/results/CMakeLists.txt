congkak_tests(results arena_store nlohmann_json::nlohmann_json)
add_dependencies(results_tests congkak scripted-bot congkak-bot-random congkak-bot-greedy congkak-bot-alphabeta)
