congkak_tests(cluster arena_machines LibArchive::LibArchive nlohmann_json::nlohmann_json)
add_dependencies(cluster_tests congkak scripted-bot congkak-bot-random congkak-bot-greedy)
