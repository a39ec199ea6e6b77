congkak_benchmark(arena arena_store arena_games)
target_compile_definitions(bench-arena PRIVATE CONGKAK_PROGRAM="$<TARGET_FILE:congkak>")
add_dependencies(bench-arena congkak congkak-bot-random)
