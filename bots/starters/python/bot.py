#!/usr/bin/env python3
"""A Congkak bot that looks two steps ahead. Make it yours by changing `choose`."""

from __future__ import annotations

import random
import sys

from rules import NORTH, SOUTH, Rules, State

DEPTH = 2
game: dict[str, str] = {}  # the fields of the latest `game` message


def option(name: str, usual: float) -> float:
    """A config's `options:` and `congkak tune` set options, for each game anew."""
    return float(game.get(f"option.{name}", usual))


def choose(state: State, me: int, ms: int) -> int:
    """Returns one of state.legal(me), in less than `ms` milliseconds."""
    blind = len(state.choosers) == 2  # a step for each pair of holes, so far more to look at
    values = hole_values(state, me, 1 if blind else max(1, int(option("depth", DEPTH))))
    best = max(values.values())
    return random.choice([hole for hole, value in values.items() if value == best])


def hole_values(state: State, seat: int, depth: int) -> dict[int, int]:
    """The lead that each hole brings `seat`; in a blind choice, against the worst reply."""
    values: dict[int, int] = {}
    for step in state.steps():
        value = lead(state.play(step), seat, depth - 1)
        values[step[seat]] = min(value, values.get(step[seat], value))
    return values


def lead(state: State, seat: int, depth: int) -> int:
    if depth == 0 or state.over:
        return state.home(seat) - state.home(1 - seat)
    if seat in state.choosers:
        return max(hole_values(state, seat, depth).values())
    return -max(hole_values(state, 1 - seat, depth).values())


def main() -> None:
    rules, me = Rules(), SOUTH
    for line in sys.stdin:
        word, *rest = line.split() or [""]
        fields = dict(field.partition("=")[::2] for field in rest)
        if word == "congkak":
            print("ready", flush=True)
        elif word == "game":
            game.clear()
            game.update(fields)
            rules = Rules.from_fields(fields)
            me = SOUTH if fields["seat"] == "south" else NORTH
            random.seed(int(fields["seed"]))
        elif word == "go":
            hole = choose(State.from_request(rules, me, fields), me, int(fields["ms"]))
            print(f"move id={fields['id']} hole={hole}", flush=True)
        elif word == "quit":
            break


if __name__ == "__main__":
    main()
