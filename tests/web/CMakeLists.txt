congkak_tests(web arena_web PkgConfig::sqlite nlohmann_json::nlohmann_json
              ALONE *.ABodyMayTakeLongWhileItKeepsItsPace)
add_dependencies(web_tests congkak scripted-bot congkak-bot-random congkak-bot-greedy)
