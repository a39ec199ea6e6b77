congkak_tests(config arena_config)
