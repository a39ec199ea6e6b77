congkak_script_benchmark(tune pace.py)
