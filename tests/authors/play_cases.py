"""Plays the output of `congkak cases` with the starter's rules, and names each case that fails."""

import json
import sys
from pathlib import Path

from rules import NORTH, SOUTH, Hand, Rules, State, parse_steps

CHOOSERS = {"south": (SOUTH,), "north": (NORTH,), "both": (SOUTH, NORTH), "over": ()}


def state_of(rules, board):
    cells = (*board["south"], board["homes"][0], *board["north"], board["homes"][1])
    choosers = CHOOSERS[board["turn"]]
    hand = Hand()
    if held := board.get("hand"):
        name = held["next"]
        cell = (rules.home_cell(1 - choosers[0]) if name == "home"
                else rules.cell("sn".index(name[0]), int(name[1:])))
        hand = Hand(held["seeds"], cell, held.get("lapped", False))
    burnt = tuple(sum(name[0] == letter for name in board.get("burnt", [])) for letter in "sn")
    return State(rules, cells, choosers, hand, board.get("round", 1), burnt)


for case in json.loads(Path(sys.argv[1]).read_text()):
    rules = Rules.parse(case["rules"])
    found = state_of(rules, case["before"]).play(*parse_steps(case["step"]))
    wanted = state_of(rules, case["after"])
    if (found[:3] != wanted[:3]) if wanted.over else (found != wanted):
        print(case["situation"], case["state"], case["step"])
