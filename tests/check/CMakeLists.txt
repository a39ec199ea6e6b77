congkak_tests(check nlohmann_json::nlohmann_json)
add_dependencies(check_tests congkak congkak-bot-random)
