congkak_tests(starters engine_protocol)
add_dependencies(starters_tests congkak congkak-bot-random)
