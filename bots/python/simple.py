import sys

for line in sys.stdin:
    word, *pairs = line.split()
    field = dict(pair.split("=") for pair in pairs)
    if word == "congkak":
        print("ready", flush=True)
    elif word == "go":
        mine = [int(seeds) for seeds in field["mine"].split(",")]
        hole = max(field["legal"].split(","), key=lambda hole: mine[int(hole) - 1])
        print(f"move id={field['id']} hole={hole}", flush=True)
