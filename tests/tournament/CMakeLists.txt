congkak_tests(tournament arena_config arena_tournament nlohmann_json::nlohmann_json
              ALONE Load.* *ClockRunsOut *SlowStartIsNotMoveTime *.ADeadlineHolds* *.ABotThatHangsAtStartUp*
                    *.ManySleepingBots* *.TheDeadlineGrows* *.QuickBotsHear* *.AQuickBotHears*)
add_dependencies(tournament_tests congkak scripted-bot congkak-bot-random congkak-bot-greedy congkak-bot-alphabeta)
