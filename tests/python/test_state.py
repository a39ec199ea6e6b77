import copy
import json
import pickle
import random
import sys
import tracemalloc
import unittest

import numpy as np
from support import ROOT, after, every_option, random_game, starter

import congkak
from congkak import NORTH, SOUTH, Hand, Rules, State, format_step, parse_steps

TURNS = {(SOUTH,): "south", (NORTH,): "north", (SOUTH, NORTH): "both", (): "over"}


def perft(state, depth):
    if depth == 1:
        return len(state.steps())
    return sum(perft(state.play(step), depth - 1) for step in state.steps())


def board(state):
    fields = {"south": list(state.row(SOUTH)), "north": list(state.row(NORTH)),
              "homes": [state.home(SOUTH), state.home(NORTH)], "turn": TURNS[state.choosers]}
    if state.hand.seeds:
        seat, index = divmod(state.hand.next, state.rules.holes + 1)
        cell = "home" if index == state.rules.holes else f"{'sn'[seat]}{index + 1}"
        fields["hand"] = {"seat": TURNS[(1 - state.choosers[0],)], "seeds": state.hand.seeds,
                          "next": cell}
    if state.round > 1 and not state.over:
        fields["round"] = state.round
        fields["burnt"] = [f"{'sn'[seat]}{hole + 1}" for seat in (SOUTH, NORTH)
                           for hole in range(state.burnt[seat])]
    return fields


class Vectors(unittest.TestCase):
    def test_positions(self):
        for line in (ROOT / "tests/vectors/positions.jsonl").read_text().splitlines():
            vector = json.loads(line)
            with self.subTest(vector.pop("what")):
                log = vector.pop("log")
                self.assertEqual(" ".join(map(format_step, parse_steps(log))), vector.pop("moves"))
                self.assertEqual(board(after(log, vector.pop("rules"))), vector)

    def test_perft(self):
        for line in (ROOT / "tests/vectors/perft.tsv").read_text().splitlines()[1:]:
            rules, counts = line.split("\t")
            for depth, count in enumerate(map(int, counts.split()), 1):
                if count <= 500_000:
                    self.assertEqual(perft(State.start(Rules.parse(rules)), depth), count, line)


class LikeTheStarter(unittest.TestCase):
    def test_has_every_public_name(self):
        for ours, theirs in ((Rules, starter.Rules), (Hand, starter.Hand), (State, starter.State)):
            names = {name for name in vars(theirs) if not name.startswith("_")}
            self.assertEqual(names - set(dir(ours)), set())
        self.assertEqual((SOUTH, NORTH), (starter.SOUTH, starter.NORTH))

    def test_random_games_under_every_option(self):
        generator = random.Random(1)
        for rules in [*every_option(generator), *every_option(generator)] * 2:
            ours, theirs = State.start(rules), starter.State.start(starter.Rules(*rules))
            self.assertEqual(rules.first_choosers(), theirs.rules.first_choosers())
            while True:
                self.assertEqual(ours._asdict(), theirs._asdict())
                self.assertEqual((ours.over, ours.steps()), (theirs.over, theirs.steps()))
                for seat in (SOUTH, NORTH):
                    self.assertEqual((ours.row(seat), ours.home(seat), ours.legal(seat)),
                                     (theirs.row(seat), theirs.home(seat), theirs.legal(seat)))
                if ours.over:
                    break
                step = generator.choice(ours.steps())
                self.assertEqual(format_step(step), starter.format_step(step))
                ours, theirs = ours.play(step), theirs.play(step)

    def test_reads_rules_and_requests_alike(self):
        for text in ("", "standard", "alternating", "Langkawi, lap=yes", "holes=5,seeds=4"):
            self.assertEqual(Rules.parse(text), starter.Rules.parse(text))
        game = {"seat": "north", "holes": "3", "lap": "yes", "rounds": "3"}
        self.assertEqual(Rules.from_fields(game), starter.Rules.from_fields(game))
        rules = starter.Rules.from_fields(game)
        board = {"mine": "0,2,3", "theirs": "4,0,6", "homes": "7,8"}
        for fields in ({"phase": "blind"}, {"phase": "turn", "round": "2", "burnt": "m1"},
                       {"phase": "race", "hand": "4", "next": "home", "lapped": "yes"},
                       {"phase": "race", "hand": "1", "next": "m2", "lapped": "no"}):
            for me in (SOUTH, NORTH):
                self.assertEqual(tuple(State.from_request(rules, me, board | fields)),
                                 starter.State.from_request(rules, me, board | fields))

    def test_takes_keywords_and_numpy_integers(self):
        state = State.start(rules=Rules()).play(step=np.array([1, 3]))
        self.assertEqual(state, after("1+3"))
        self.assertEqual(state.legal(seat=np.int8(SOUTH)), [1, 3, 4, 5, 6, 7])


class Values(unittest.TestCase):
    def test_hash_pickle_and_repr_keep_a_state(self):
        generator = random.Random(2)
        states = [state for rules in every_option(generator)
                  for state in random_game(rules, generator)[:60]]
        copies = pickle.loads(pickle.dumps(states))
        self.assertEqual(copies, states)
        self.assertEqual(list(map(hash, copies)), list(map(hash, states)))
        self.assertEqual(len(set(map(hash, states))), len(set(map(tuple, states))))
        race = after("1+3")
        self.assertEqual(eval(repr(race), vars(congkak)), race)
        self.assertEqual(copy.deepcopy(race), race)
        self.assertNotEqual(race._replace(hand=Hand()), race)
        self.assertNotEqual(race, "1+3")

    def test_a_state_cannot_be_changed(self):
        with self.assertRaises(AttributeError):
            State.start().round = 2

    def test_calls_leak_nothing(self):
        def work():
            for rules in (Rules(), Rules(holes=5)) * 300:
                state = pickle.loads(pickle.dumps(State.start(rules).play((1, 3))))
                state._replace(round=2), state.steps(), state.legal(0), state.row(1), repr(state)
                congkak.observe(state, 0), parse_steps("1+3 s3"), congkak.Games(1, rules).state(0)
                self.assertRaises(ValueError, state.play, (0, 0))

        tracemalloc.start()
        self.addCleanup(tracemalloc.stop)
        work()
        memory, references = tracemalloc.get_traced_memory()[0], sys.getrefcount(State)
        for _ in range(5):
            work()
        self.assertEqual(sys.getrefcount(State), references)
        self.assertLess(tracemalloc.get_traced_memory()[0] - memory, 60_000)


class BadInput(unittest.TestCase):
    def test_errors_name_the_cause(self):
        start, race = State.start(), after("1+3")
        empty_row = (0,) * 8 + (7,) * 8
        for message, call in {
            "s2 is not legal here; south chooses from 1 3 4": lambda: race.play((2, 0)),
            "n1 is not legal here": lambda: race.play((0, 1)),
            "the game is over": lambda: start._replace(choosers=()).play((1, 0)),
            "north's hole must be from 0 to 10, not 257": lambda: start.play((1, 257)),
            "a step must have 2 items": lambda: start.play((1,)),
            "a step must be a sequence": lambda: start.play(3),
            "must be an integer, not 1.0": lambda: start.play((1.0, 1)),
            "a seat must be from 0 to 1, not 2": lambda: start.home(2),
            r"home\(self, seat": lambda: start.home(side=1),
            "holes must be a whole number from 2 to 10": lambda: State.start(Rules(holes=11)),
            "unknown rule 'hoels'": lambda: Rules.parse("hoels=5"),
            "step 2, 'x', is not a step": lambda: parse_steps("1+3 x"),
            "cells must have 16 items": lambda: start._replace(cells=(1, 2)),
            "more than 255 seeds": lambda: start._replace(cells=(16,) * 16),
            "a chooser has no seeds": lambda: start._replace(cells=empty_row),
            "a burnt hole holds seeds": lambda: start._replace(burnt=(1, 0)),
            "only while one seat chooses": lambda: start._replace(hand=Hand(1)),
            "the chooser's home": lambda: race._replace(hand=Hand(1, 7)),
            "missing field mine": lambda: State.from_request(Rules(), SOUTH, {}),
        }.items():
            with self.subTest(message), self.assertRaisesRegex((ValueError, TypeError), message):
                call()

    def test_a_state_made_by_hand_is_refused_or_plays_like_the_starters(self):
        generator, accepted = random.Random(3), 0
        for rules in list(every_option(generator)) * 150:
            size = 2 * rules.holes + 2
            fields = ([generator.choice((0, 0, 0, 1, 2, 9, 40)) for _ in range(size)],
                      generator.choice(list(TURNS)),
                      generator.choice((Hand(), Hand(generator.randint(1, 60),
                                                     generator.randrange(size + 1)))),
                      generator.randint(0, 5), tuple(generator.choices((0, 0, 1, 2), k=2)))
            try:
                state = State(rules, *fields)
            except ValueError:
                continue
            accepted += 1
            theirs = starter.State(starter.Rules(*rules), *list(state)[1:])
            for step in state.steps()[:3]:
                self.assertEqual(tuple(state.play(step)), theirs.play(step), (state, step))
        self.assertGreater(accepted, 500)

    def test_nothing_crashes_the_interpreter(self):
        state, games = after("1+3"), congkak.Games(2)._games
        junk = [None, -1, 0, 1, 2**70, 1.5, "", "1+3", "\udc80", "\0é" * 99, b"ab", (), (1, 1),
                [[1]], {}, {"mine": 1}, State, state, Rules(), Rules(*[None] * 7), bytearray(32),
                np.zeros(3), np.zeros((2, 2), int), np.zeros(29, bool)[1:], object()]
        calls = [State, State.__new__, State.play, object.__new__, type(games)]
        for owner in (state, games, congkak._engine):
            calls += [getattr(owner, name) for name in dir(owner) if not name.startswith("__")]
        generator = random.Random(4)
        for call in filter(callable, calls):
            for _ in range(1500):
                try:
                    call(*generator.choices(junk, k=generator.randrange(5)))
                except (TypeError, ValueError, AttributeError, BufferError):
                    pass
        self.assertEqual(state, after("1+3"))
