congkak_tests(contest arena_contest LibArchive::LibArchive nlohmann_json::nlohmann_json)
add_dependencies(contest_tests congkak congkak-bot-random congkak-bot-greedy congkak-bot-alphabeta congkak-bot-mcts
                 congkak-bot-solver)
