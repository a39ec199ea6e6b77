congkak_tests(fuzz engine_protocol)
