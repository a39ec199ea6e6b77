congkak_tests(store arena_tournament arena_web PkgConfig::sqlite)
