congkak_benchmark(open engine_search)
