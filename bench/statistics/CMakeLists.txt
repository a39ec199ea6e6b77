congkak_benchmark(statistics arena_tournament arena_config)
target_compile_definitions(bench-statistics PRIVATE ALPHABETA_PROGRAM="$<TARGET_FILE:congkak-bot-alphabeta>")
add_dependencies(bench-statistics congkak-bot-alphabeta congkak-warden)
