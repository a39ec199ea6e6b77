congkak_script_benchmark(hosting crowd.py)
congkak_script_benchmark(sharing sharing.py)
