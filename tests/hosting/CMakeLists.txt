congkak_tests(hosting arena_web LibArchive::LibArchive nlohmann_json::nlohmann_json)
add_dependencies(hosting_tests congkak congkak-bot-random congkak-bot-greedy congkak-bot-alphabeta congkak-bot-mcts congkak-bot-solver)
