congkak_tests(releases arena_store PkgConfig::sqlite nlohmann_json::nlohmann_json)
add_dependencies(releases_tests congkak congkak-bot-random)
