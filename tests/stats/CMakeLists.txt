congkak_tests(stats arena_stats)
