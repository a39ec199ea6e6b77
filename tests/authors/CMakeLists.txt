congkak_tests(authors engine_protocol nlohmann_json::nlohmann_json)
add_dependencies(authors_tests congkak scripted-bot congkak-bot-random congkak-bot-greedy
                 congkak-bot-alphabeta congkak-bot-solver)
