congkak_tests(bots engine_protocol nlohmann_json::nlohmann_json)
add_dependencies(bots_tests congkak congkak-bot-random congkak-bot-greedy congkak-bot-alphabeta
                 congkak-bot-mcts congkak-bot-solver)
