"""What a search needs of Games: loading, copying and expanding positions."""

import copy
import json
import pickle
import random
import subprocess
import sys
import tempfile
import unittest
from importlib.util import find_spec

import numpy as np
from numpy.testing import assert_array_equal
from support import ROOT, after, every_option, random_game, random_holes

from congkak import Games, Rules, State, format_step


def states_of(games):
    return [games.state(game) for game in range(len(games))]


def play(games, steps):
    generator = np.random.default_rng(1)
    for _ in range(steps):
        games.step(random_holes(games, generator))
    return states_of(games)


class Notation(unittest.TestCase):
    def test_every_state_is_read_back(self):
        generator = random.Random(1)
        for rules in every_option(generator):
            for state in random_game(rules, generator)[:-1]:
                self.assertEqual(State.parse(state.notation(), rules), state)

    def test_is_the_arenas(self):
        said = subprocess.check_output([ROOT / "build/bin/congkak", "board", "--moves", "1+3"])
        self.assertIn(State.parse("1+3").notation(), said.decode())
        self.assertEqual(State.parse("2,2/0/2,2/0/both 1+2", "holes=2,seeds=2"),
                         after("1+2", "holes=2,seeds=2"))
        self.assertRaisesRegex(ValueError, "9", State.parse, "9+9")


class Expanding(unittest.TestCase):
    def test_the_children_are_those_of_state_under_every_option(self):
        generator = random.Random(2)
        for rules in every_option(generator):
            states = random_game(rules, generator)
            states = states[:10] + states[-30:]
            games = Games.from_states(states, "seeds", restart=False)
            pairs = [(i, step) for i, state in enumerate(states) for step in state.steps()]
            leaves = games.take([i for i, _ in pairs])
            rewards, done = leaves.step([step for _, step in pairs])
            children = [states[i].play(step) for i, step in pairs]
            self.assertEqual(states_of(leaves), children)
            self.assertEqual(done.tolist(), [child.over for child in children])
            self.assertEqual(rewards[:, 0].tolist(),
                             [child.over * (child.home(0) - child.home(1)) for child in children])
            assert_array_equal(leaves.legal, Games.from_states(children).legal)
            self.assertEqual(states_of(games), states)

    def test_a_finished_game_stays_finished_and_is_rewarded_once(self):
        games, generator, total = Games(9, goal="seeds", restart=False), np.random.default_rng(1), 0
        for _ in range(300):
            rewards, done = games.step(random_holes(games, generator))
            total += rewards[:, 0]
        self.assertTrue(done.all() and not games.legal.any())
        self.assertEqual(total.tolist(), [end.home(0) - end.home(1) for end in states_of(games)])
        self.assertEqual(play(games.take(done, restart=True), 1), [State.start()] * 9)
        self.assertEqual(games.take([]).observe().shape, (0, 2, 40))

    def test_a_copy_is_independent_and_has_the_same_future(self):
        for make in (copy.copy, copy.deepcopy, lambda games: pickle.loads(pickle.dumps(games))):
            games = Games(20, "holes=3,seeds=2", openings="random:2")
            before, legal = play(games, 5), games.legal.copy()
            future = play(make(games), 50)
            self.assertEqual(states_of(games), before)
            assert_array_equal(games.legal, legal)
            self.assertEqual(play(games, 50), future)

    def test_bad_input(self):
        games, small = Games(2), State.start(Rules(holes=3))
        for message, call in {"no game 2 among these 2": lambda: games.take([0, 2]),
                              "no game -1": lambda: games.take([-1]),
                              "one dimension": lambda: games.take(0),
                              "must be integers": lambda: games.take([0.5]),
                              "at least one": lambda: Games.from_states([]),
                              "expected a State": lambda: Games.from_states([small, "1+3"]),
                              "state 1 has other rules":
                                  lambda: Games.from_states([small, State.start()]),
                              "need the solver": lambda: Games(1, openings="balanced:6"),
                              "from 0 to 40": lambda: Games(1, openings="random:41"),
                              "one or more": lambda: Games(1, openings=[])}.items():
            with self.subTest(message), self.assertRaisesRegex((ValueError, TypeError), message):
                call()


class Openings(unittest.TestCase):
    def test_random_ones_are_those_that_the_arena_assigns(self):
        rules = "holes=3,seeds=2"
        with tempfile.TemporaryDirectory() as folder:
            def arena(*words):
                return subprocess.run([ROOT / "build/bin/congkak", *words], cwd=folder, check=True,
                                      capture_output=True).stdout
            arena("match", "congkak-bot-random", "congkak-bot-random", "--rules", rules, "--seed",
                  "1", "--openings", "random:2", "--games", "1000", "--name", "cup",
                  "--move-ms", "60000")
            rows = json.loads(arena("sql", "SELECT moves, opening_steps FROM games", "--format",
                                    "json"))
        assigned = {after(" ".join(row["moves"].split()[:row["opening_steps"]]), rules)
                    for row in rows}
        games = Games(2000, rules, openings="random:2", seed=1)
        self.assertEqual(set(states_of(games)), assigned)
        generator, restarted = np.random.default_rng(1), set()
        for _ in range(30):
            done = games.step(random_holes(games, generator))[1]
            restarted.update(states_of(games.take(done)))
        self.assertEqual(restarted, assigned)

    def test_the_seed_decides_them(self):
        first, again, other = (states_of(Games(9, openings="random:6", seed=seed))
                               for seed in (1, 1, 2))
        self.assertEqual(first, again)
        self.assertFalse(set(first) & set(other))

    def test_from_a_file_or_a_list(self):
        lines = [format_step(step) for step in State.start().steps()[:3]]
        with tempfile.NamedTemporaryFile("w") as file:
            file.write("# mine\n" + "\n".join(lines))
            file.flush()
            for openings in (file.name, lines, map(after, lines)):
                self.assertEqual(set(states_of(Games(99, openings=openings, seed=1))),
                                 set(map(after, lines)))


@unittest.skipUnless(find_spec("gymnasium"), "Gymnasium is not installed")
class Imports(unittest.TestCase):
    def test_gymnasium_is_left_alone_until_it_is_imported(self):
        old_finder = "type('Old', (), {'find_module': lambda *_: None})"
        for imports in ("import congkak; assert 'gymnasium' not in sys.modules; import gymnasium",
                        "import gymnasium, congkak",
                        f"sys.meta_path.insert(0, {old_finder}); import congkak, gymnasium"):
            program = f"import sys; {imports}; gymnasium.make('congkak/Congkak-v0').reset()"
            done = subprocess.run([sys.executable, "-c", program], capture_output=True, timeout=120)
            self.assertEqual((done.returncode, done.stderr), (0, b""))
