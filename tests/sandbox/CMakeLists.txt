add_subdirectory(intruder)
congkak_tests(sandbox arena_sandbox)
add_dependencies(sandbox_tests intruder congkak-bot-random)
