congkak_tests(stats arena_ratings)
