congkak_tests(submission arena_contest LibArchive::LibArchive nlohmann_json::nlohmann_json)
add_dependencies(submission_tests congkak congkak-bot-random intruder)
