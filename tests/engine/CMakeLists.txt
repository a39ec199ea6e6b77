congkak_tests(engine engine_protocol nlohmann_json::nlohmann_json)
