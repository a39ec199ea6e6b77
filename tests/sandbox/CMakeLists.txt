congkak_tests(sandbox arena_sandbox)
