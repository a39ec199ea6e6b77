congkak_benchmark(web arena_web arena_games)
target_compile_definitions(bench-web PRIVATE CONGKAK_PROGRAM="$<TARGET_FILE:congkak>")
add_dependencies(bench-web congkak)
