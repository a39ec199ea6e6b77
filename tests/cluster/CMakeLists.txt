congkak_tests(cluster)
add_dependencies(cluster_tests congkak scripted-bot congkak-bot-random congkak-bot-greedy)
