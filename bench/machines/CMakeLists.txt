congkak_benchmark(machines arena_config arena_tournament)
target_compile_definitions(bench-machines PRIVATE CONGKAK_PROGRAM="$<TARGET_FILE:congkak>"
                                                  RANDOM_BOT="$<TARGET_FILE:congkak-bot-random>")
add_dependencies(bench-machines congkak congkak-bot-random)
