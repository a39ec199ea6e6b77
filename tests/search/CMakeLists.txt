congkak_tests(search engine_search nlohmann_json::nlohmann_json)
