"""A whole Congkak bot. Make it yours by changing `choose`."""

import random
import sys
from typing import List


def choose(mine: List[int], theirs: List[int], legal: List[int]) -> int:
    """Returns one of `legal`. Holes count from 1, so hole h has mine[h - 1] seeds."""
    home = len(mine) + 1
    # A last seed that lands in my home gives me another turn.
    again = [hole for hole in legal if hole + mine[hole - 1] == home]
    if again:
        return max(again)
    # To see this in a challenge's transcript: print("hello", file=sys.stderr)
    return random.choice(legal)


def numbers(text: str) -> List[int]:
    return [int(number) for number in text.split(",")]


for line in sys.stdin:
    word, *pairs = line.split()
    field = dict(pair.split("=", 1) for pair in pairs)
    if word == "congkak":
        print("ready", flush=True)
    elif word == "game":
        random.seed(field["seed"])
    elif word == "go":
        hole = choose(numbers(field["mine"]), numbers(field["theirs"]), numbers(field["legal"]))
        print(f"move id={field['id']} hole={hole}", flush=True)
