congkak_script_benchmark(growth growth.py)
