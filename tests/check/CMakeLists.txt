congkak_tests(check nlohmann_json::nlohmann_json
              ALONE *.OutputNotFlushed *.NoNewline *.AnswersThatAreNotMessages *.TooSlow)
add_dependencies(check_tests congkak congkak-bot-random)
