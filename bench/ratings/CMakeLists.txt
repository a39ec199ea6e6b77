congkak_benchmark(ratings arena_store arena_tournament)
target_compile_definitions(bench-ratings PRIVATE CONGKAK_PROGRAM="$<TARGET_FILE:congkak>")
add_dependencies(bench-ratings congkak)
