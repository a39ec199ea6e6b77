add_subdirectory(intruder)
congkak_tests(sandbox arena_processes)
add_dependencies(sandbox_tests intruder congkak-bot-random)
