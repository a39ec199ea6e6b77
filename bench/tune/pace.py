"""A tune's games a second against a match's of the same bot: pace.py CONGKAK."""

import json
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

TURNS = 5
# The bots ignore these options, so both runs play the same kind of games.
PARAMETERS = {f"unread{i}": {"start": 0.5, "min": 0, "max": 1} for i in range(10)}


def seconds(congkak: str, command: str, config: dict[str, object]) -> float:
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "bench.yaml")
        file.write_text(json.dumps({"database": "bench.db", "openings": {"random": 6}, **config}))
        start = time.monotonic()
        subprocess.run([congkak, command, str(file)], check=True, capture_output=True)
        return time.monotonic() - start


def main() -> int:
    congkak = sys.argv[1]
    met = True
    for bot, pairs in (("congkak-bot-random", 6000), ("congkak-bot-alphabeta --depth 3", 1500)):
        bots = [{"name": name, "command": bot} for name in "ab"]
        tune = {"bot": bot, "parameters": PARAMETERS, "pairs": pairs, "sprt": False}
        ratios = sorted(seconds(congkak, "run", {"bots": bots, "games": 2 * pairs})
                        / seconds(congkak, "tune", tune) for _ in range(TURNS))
        median = statistics.median(ratios)
        met &= median >= 0.8
        print(f"A tune of {bot}: {median:.2f} of a match's pace ({ratios[0]:.2f} to "
              f"{ratios[-1]:.2f}), {'meets' if median >= 0.8 else 'MISSES'} 0.8", flush=True)
    return 0 if met else 1


if __name__ == "__main__":
    sys.exit(main())
