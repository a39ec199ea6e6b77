congkak_tests(arena arena_output arena_store arena_table)
