import random
import subprocess
import sys
import threading
import unittest

import numpy as np
from numpy.testing import assert_array_equal
from support import after, every_option, random_game, random_holes

from congkak import NORTH, SOUTH, Games, State, observe


def plain_observation(state, me):
    side = state.rules.holes + 1
    hand = [state.hand.seeds * (cell == state.hand.next) for cell in range(2 * side)]
    race = state.hand.seeds > 0
    return [*state.row(me), state.home(me), *state.row(1 - me), state.home(1 - me),
            *hand[me * side:], *hand[:me * side],
            me in state.choosers, len(state.choosers) == 2, race,
            len(state.choosers) == 1 and not race, state.hand.lapped,
            state.burnt[me], state.burnt[1 - me], state.round]


class Stepping(unittest.TestCase):
    def follow(self, games, steps, goal):
        """Compares each game with State, for so many steps and until a game has ended.

        Returns how many ended.
        """
        generator, start = np.random.default_rng(1), State.start(games.rules)
        states, ended = [start] * len(games), 0
        for step in range(100_000):
            if step >= steps and ended:
                break
            holes = random_holes(games, generator)
            rewards, done = games.step(holes)
            played = [state.play([pair[seat] * (seat in state.choosers) for seat in (0, 1)])
                      for state, pair in zip(states, holes.tolist())]
            leads = np.array([state.over * (state.home(0) - state.home(1)) for state in played])
            south = leads if goal == "seeds" else np.sign(leads)
            self.assertEqual(rewards.tolist(), np.stack([south, -south], axis=1).tolist())
            self.assertEqual(done.tolist(), [state.over for state in played])
            states = [start if state.over else state for state in played]
            self.assertEqual([games.state(game) for game in range(len(games))], states)
            self.assertEqual([[[hole for hole, legal in enumerate(row, 1) if legal] for row in rows]
                              for rows in games.legal.tolist()],
                             [[state.legal(SOUTH), state.legal(NORTH)] for state in states])
            self.assertEqual(games.observe().tobytes(),
                             b"".join(observe(state, seat) for state in states for seat in (0, 1)))
            ended += done.sum()
        return ended

    def test_agrees_with_state_under_every_option(self):
        generator = random.Random(1)
        for rules in every_option(generator):
            with self.subTest(rules):
                goal = generator.choice(("win", "seeds"))
                self.assertGreater(self.follow(Games(5, rules, goal), 80, goal), 0)

    def test_more_games_than_the_engine_sows_at_once(self):
        for rules in ("standard", "holes=8,seeds=3"):
            self.assertGreater(self.follow(Games(1100, rules), 50, "win"), 100)

    def test_shapes_and_types(self):
        games = Games(3, "holes=5")
        rewards, done = games.step([[1, 1]] * 3)
        self.assertEqual([(array.shape, array.dtype.name)
                          for array in (games.legal, games.observe(), rewards, done)],
                         [((3, 2, 5), "bool"), ((3, 2, 32), "float32"), ((3, 2), "float32"),
                          ((3,), "bool")])

    def test_takes_any_integer_array(self):
        holes = np.array([[1, 3], [2, 4]])
        unaligned = np.frombuffer(b"x" + holes.astype(np.int64).tobytes(), np.int64, offset=1)
        for given in (holes.astype(np.uint8), holes.astype(">i8"), np.asfortranarray(holes),
                      holes.repeat(2, axis=1)[:, ::2], unaligned.reshape(2, 2)):
            games = Games(2)
            games.step(given)
            self.assertEqual([games.state(0), games.state(1)], [after("1+3"), after("2+4")])

    def test_arrays_that_were_returned_stay_as_they_are(self):
        games = Games(1)
        legal, observations = games.legal, games.observe()
        games.step([[1, 3]])
        games.observe()
        assert_array_equal(legal, Games(1).legal)
        assert_array_equal(observations, Games(1).observe())


class Observations(unittest.TestCase):
    def test_a_race_from_the_choosers_side(self):
        seen = [1, 0, 8, 8, 8, 8, 8, 1, 7, 7, 0, 8, 8, 8, 8, 1,
                0, 0, 9, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 0, 1, 0, 0, 0, 0, 1]
        self.assertEqual(observe(after("1+3"), SOUTH).tolist(), seen)
        self.assertEqual(observe(after("3+1"), NORTH).tolist(), seen)

    def test_under_every_option(self):
        generator, ever = random.Random(2), np.zeros(8, bool)
        for rules in every_option(generator):
            # A hand seldom laps in a race, so all the races after the first step are added.
            start = State.start(rules)
            for state in [*random_game(rules, generator), *map(start.play, start.steps())]:
                for seat in (SOUTH, NORTH):
                    self.assertEqual(observe(state, seat).tolist(), plain_observation(state, seat))
                    ever |= observe(state, seat)[-8:] > 0
        self.assertTrue(ever.all())

    def test_a_refused_blind_choice_leaves_no_trace(self):
        games = Games(1)
        self.assertRaises(ValueError, games.step, [[4, 0]])
        assert_array_equal(games.observe(), Games(1).observe())
        assert_array_equal(games.observe()[0, SOUTH], games.observe()[0, NORTH])


class BadInput(unittest.TestCase):
    def test_an_error_changes_no_game(self):
        games = Games(600)
        games.step([[1, 3]] * 600)
        observations, legal = games.observe(), games.legal.copy()
        good = np.ones((600, 2), np.int64)
        cases = [(good[:, 0], r"shape \(600, 2\), not \(600,\)"), (good.T, "shape"),
                 (None, "shape"), (good * 1.0, "integers, not float64"), (good > 0, "integers")]
        for hole in (2, 0, 8, 17, 33, 257, -1, 2**32 + 1, -2**63):
            bad = good.copy()
            bad[599, SOUTH] = hole
            cases.append((bad, f"game 599: south cannot choose hole {hole}; .* are 1 3 4 5 6 7"))
        for holes, message in cases:
            with self.assertRaisesRegex((ValueError, TypeError), message):
                games.step(holes)
            assert_array_equal(games.observe(), observations)
            assert_array_equal(games.legal, legal)
        good[:, NORTH] = -99  # north is to wait
        games.step(good)
        self.assertEqual(games.state(599), after("1+3 s1"))

    def test_bad_arguments(self):
        for message, call in {"number of games must be from 1": lambda: Games(0),
                              "not 1099511627776": lambda: Games(2**40),
                              "must be an integer": lambda: Games(1.5),
                              "unknown preset": lambda: Games(1, "standrad"),
                              "rules must be Rules or text": lambda: Games(1, None),
                              "goal must be": lambda: Games(1, goal="draw"),
                              "game must be from 0 to 1": lambda: Games(2).state(2),
                              r"congkak._engine.State, arg1": lambda: observe(None, 0)}.items():
            with self.subTest(message), self.assertRaisesRegex((ValueError, TypeError), message):
                call()


class Threads(unittest.TestCase):
    def test_other_threads_run_during_a_step(self):
        # With this interval, a thread gets the GIL only if its holder gives it up.
        self.addCleanup(sys.setswitchinterval, sys.getswitchinterval())
        sys.setswitchinterval(1000)
        games = Games(20_000, "holes=2,seeds=1,opening=sequential")
        states = [games.state(0)]
        for _ in range(2000):
            state = states[-1].play(states[-1].steps()[0])
            states.append(states[0] if state.over else state)
        # Made beforehand, since NumPy gives up the GIL too.
        holes = {state: np.tile(state.steps()[0], (len(games), 1)) for state in set(states)}
        outputs = [np.empty((len(games), 2), np.float32), np.empty(len(games), bool), games.legal]
        stepping, seen = threading.Event(), []
        watcher = threading.Thread(target=lambda: seen.append(stepping.wait()))
        watcher.start()
        stepping.set()
        for state in states:
            games._games.step(holes[state], *outputs)
            if seen:
                break
        self.assertTrue(seen)

    def test_threads_that_share_games_lose_no_seed(self):
        games, totals = Games(700, "holes=3,seeds=3"), set()

        def work():
            generator = np.random.default_rng(1)
            for _ in range(200):
                try:
                    games.step(random_holes(games, generator))
                except ValueError:  # another thread has moved
                    pass
                totals.update(games.observe()[..., :16].sum(axis=2).flat)

        threads = [threading.Thread(target=work) for _ in range(3)]
        for thread in threads:
            thread.start()
        for thread in threads:
            thread.join()
        self.assertEqual(totals, {18})

    def test_python_may_exit_while_a_daemon_thread_is_in_the_engine(self):
        program = ("import congkak, threading, time\n"
                   "def work(games):\n"
                   "    while True: games.observe()\n"
                   "threading.Thread(target=work, args=[congkak.Games(999)], daemon=True).start()\n"
                   "time.sleep(0.05)")
        done = subprocess.run([sys.executable, "-c", program], capture_output=True, timeout=120)
        self.assertEqual((done.returncode, done.stderr), (0, b""))
