#!/usr/bin/env python3
"""Plays bot.py against random choices or against another copy, on any system, without the arena."""

from __future__ import annotations

import argparse
import random
import runpy
import time
from pathlib import Path
from typing import Callable, Sequence

from rules import NORTH, SOUTH, Rules, State, format_step

Chooser = Callable[[State, int, int], int]


def choose_at_random(state: State, me: int, ms: int) -> int:
    return random.choice(state.legal(me))


def load(path: Path) -> Chooser:
    chooser: Chooser = runpy.run_path(str(path))["choose"]
    return chooser


def play_game(players: Sequence[Chooser], rules: Rules, ms: int) -> tuple[State, list[str]]:
    state, log = State.start(rules), []
    while not state.over:
        holes = [0, 0]
        for seat in state.choosers:
            started = time.monotonic()
            holes[seat] = players[seat](state, seat, ms)
            taken = (time.monotonic() - started) * 1000
            if taken > ms:
                print(f"{('south', 'north')[seat]} took {taken:.0f} ms, and would lose on time")
        step = (holes[SOUTH], holes[NORTH])
        state = state.play(step)
        log.append(format_step(step))
    return state, log


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("opponent", nargs="?", type=Path, help="a Python file with a `choose`")
    parser.add_argument("--games", type=int, default=20)
    parser.add_argument("--rules", default="standard", help="such as holes=5,seeds=4")
    parser.add_argument("--move-ms", type=int, default=1000)
    parser.add_argument("--seed", help="makes the games repeatable")
    parser.add_argument("--show", action="store_true", help="print each game's steps")
    options = parser.parse_args()
    try:
        rules = Rules.parse(options.rules)
    except ValueError as error:
        parser.error(f"--rules: {error}")
    if options.opponent and not options.opponent.is_file():
        parser.error(f"there is no file {options.opponent}")
    mine = load(Path(__file__).with_name("bot.py"))
    theirs = load(options.opponent) if options.opponent else choose_at_random

    random.seed(options.seed)
    leads = []
    for game in range(options.games):
        me = game % 2
        players = (mine, theirs) if me == SOUTH else (theirs, mine)
        end, log = play_game(players, rules, options.move_ms)
        leads.append(end.home(me) - end.home(1 - me))
        if options.show:
            print(f"as {('south', 'north')[me]} {end.home(me)}-{end.home(1 - me)}:", *log)
    print(f"wins {sum(lead > 0 for lead in leads)}, draws {leads.count(0)}, "
          f"losses {sum(lead < 0 for lead in leads)}")


if __name__ == "__main__":
    main()
