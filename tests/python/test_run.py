"""`run`, with the arena's lines given by the test."""

import io
import random
import unittest
from types import SimpleNamespace
from unittest import mock

from numpy.testing import assert_array_equal
from support import after

import congkak

START = "phase=blind mine=7,7,7,7,7,7,7 theirs=7,7,7,7,7,7,7 homes=0,0 ms=100"
RACE = "phase=race mine=1,0,8,8,8,8,8 theirs=7,7,0,8,8,8,8 homes=1,1 hand=9 next=m3 ms=50"
TABLES = "congkak version=1\ngame table=1 seat=south seed=1\ngame table=2 seat=north seed=2\n"


def talk(text, *arguments, **options):
    """What the bot prints if it is told this."""
    source = SimpleNamespace(buffer=io.BytesIO(text.encode()))
    output = io.TextIOWrapper(io.BytesIO())
    with mock.patch.multiple("sys", stdin=source, stdout=output, stderr=io.StringIO()):
        congkak.run(*arguments, **options)
    output.flush()
    return output.buffer.getvalue().decode()


class Run(unittest.TestCase):
    def test_choose_gets_what_the_starters_does(self):
        calls, games = [], []

        def choose(*arguments):
            print("thinking", end="")
            calls.append((*arguments, random.random()))
            return 3

        said = talk("congkak version=1\r\n\nnews a=b\ngame seat=north seed=5 option.x=1\n"
                    f"go id=7 {RACE} later=1\nend result=win\nquit\ngo id=8 {RACE}\n",
                    choose, on_game=games.append)
        self.assertEqual(said, "ready\nmove id=7 hole=3\n")
        self.assertEqual(calls, [(after("3+1"), congkak.NORTH, 50, random.Random(5).random())])
        self.assertEqual(games, [{"seat": "north", "seed": "5", "option.x": "1"}])

    def test_each_batch_is_answered_whole(self):
        text = (f"{TABLES}go id=1 table=1 {START} batch=2\ngo id=2 table=2 {RACE}\n"
                f"go id=3 table=1 {START} batch=1\n")
        games = congkak.Games(1)
        blind = games.observe()[0, 0], games.legal[0, 0]
        games.step([[3, 1]])
        race = games.observe()[0, 1], games.legal[0, 1]
        choose_all = mock.Mock(side_effect=[[2, 4], [5]])
        said = talk(text, choose_all=choose_all, batch=2)
        self.assertEqual(said, "ready batch=2\nmove id=1 hole=2\nmove id=2 hole=4\n"
                               "move id=3 hole=5\n")
        for given, *rows in zip(choose_all.call_args_list[0].args, blind, race):
            assert_array_equal(given, rows)
            self.assertEqual(given.dtype, rows[0].dtype)

    def test_options_are_those_of_the_game_that_is_asked_about(self):
        seen = []

        def choose(*_):
            seen.append(congkak.option("tempo", 3))
            return 1

        talk("game table=1 seat=south seed=1 option.tempo=0.5\ngame table=2 seat=south seed=1\n"
             f"go id=1 table=1 {START} batch=2\ngo id=2 table=2 {START}\n", choose, batch=2)
        self.assertEqual(seen, [0.5, 3])

    def test_errors_name_the_cause(self):
        text = f"game seat=south seed=1\ngo id=7 {RACE}\n"
        for message, options in {
            r"chose 2 for request 7, but the legal holes are \[1, 3": {"choose": lambda *_: 2},
            "chose None": {"choose": lambda *_: None},
            "chose 1.0": {"choose_all": lambda *_: [1.0]},
            r"shape \(1,\), not \(1, 7\)": {"choose_all": lambda _, legal: legal},
            "either choose or choose_all": {},
            "batch must be from 1 to 1024": {"choose": max, "batch": 0},
        }.items():
            with self.subTest(message), self.assertRaisesRegex((ValueError, TypeError), message):
                talk(text, **options)
        with self.assertRaisesRegex(ValueError, "request 7 came before its `game`"):
            talk(f"go id=7 {RACE}\n", max)
