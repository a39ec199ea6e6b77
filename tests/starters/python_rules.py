"""Tests the Python starter's rules. Standard input has games that the engine played."""

import json
import sys
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
sys.dont_write_bytecode = True
sys.path.insert(0, str(ROOT / "bots/starters/python"))

from rules import NORTH, SOUTH, Rules, State, format_step, parse_steps  # noqa: E402

TURNS = {(SOUTH,): "south", (NORTH,): "north", (SOUTH, NORTH): "both", (): "over"}
MOST_PERFT = 9000


def perft(state, depth):
    if depth == 1:
        return len(state.steps())
    return sum(perft(state.play(step), depth - 1) for step in state.steps())


def cell_name(rules, cell):
    seat, index = divmod(cell, rules.holes + 1)
    return "home" if index == rules.holes else f"{'sn'[seat]}{index + 1}"


def board(state):
    fields = {"south": list(state.row(SOUTH)), "north": list(state.row(NORTH)),
              "homes": [state.home(SOUTH), state.home(NORTH)], "turn": TURNS[state.choosers]}
    if state.hand.seeds:
        fields["hand"] = {"seat": TURNS[(1 - state.choosers[0],)], "seeds": state.hand.seeds,
                          "next": cell_name(state.rules, state.hand.next)}
    if state.round > 1 and not state.over:
        fields["round"] = state.round
        fields["burnt"] = [f"{'sn'[seat]}{hole + 1}" for seat in (SOUTH, NORTH)
                           for hole in range(state.burnt[seat])]
    return fields


class PythonRules(unittest.TestCase):
    def test_positions(self):
        for line in (ROOT / "tests/vectors/positions.jsonl").read_text().splitlines():
            vector = json.loads(line)
            with self.subTest(vector.pop("what")):
                state = State.start(Rules.parse(vector.pop("rules")))
                steps = parse_steps(vector.pop("log"))
                self.assertEqual(" ".join(map(format_step, steps)), vector.pop("moves"))
                for step in steps:
                    state = state.play(step)
                self.assertEqual(board(state), vector)

    def test_perft(self):
        for line in (ROOT / "tests/vectors/perft.tsv").read_text().splitlines()[1:]:
            rules, counts = line.split("\t")
            for depth, count in enumerate(map(int, counts.split()), 1):
                if count <= MOST_PERFT:
                    self.assertEqual(perft(State.start(Rules.parse(rules)), depth), count, line)

    def test_agrees_with_the_engine(self):
        games = 0
        for line in sys.stdin:
            word, *rest = line.split()
            fields = dict(field.split("=") for field in rest)
            if word == "game":
                state = State.start(Rules.from_fields(fields))
            elif word == "go":
                seat = ("south", "north").index(fields["seat"])
                self.assertEqual(State.from_request(state.rules, seat, fields), state, line)
                self.assertEqual(",".join(map(str, state.legal(seat))), fields["legal"], line)
            elif word == "play":
                state = state.play(*parse_steps(fields["step"]))
            else:
                self.assertTrue(state.over)
                self.assertEqual(f"{state.home(SOUTH)},{state.home(NORTH)}", fields["homes"])
                games += 1
        self.assertGreater(games, 0)

    def test_refuses_bad_input(self):
        for text in ("holes=11", "holes=x", "lap=maybe", "hoels=5", "standrad"):
            self.assertRaises(ValueError, Rules.parse, text)
        for step in ((1, 0), (0, 0), (8, 1)):
            self.assertRaises(ValueError, State.start().play, step)


if __name__ == "__main__":
    unittest.main()
