import random
import re
import subprocess
import unittest
import warnings
from importlib.util import find_spec

import numpy as np
from numpy.testing import assert_array_equal
from support import ROOT, every_option, random_game

from congkak import NORTH, SOUTH, Rules, State, observe

if not find_spec("gymnasium"):
    raise unittest.SkipTest("Gymnasium is not installed")

import gymnasium  # noqa: E402
from gymnasium.utils.env_checker import check_env  # noqa: E402

from congkak.gymnasium_env import greediest_holes  # noqa: E402
from congkak.pettingzoo_env import parallel_env  # noqa: E402

AGENTS = ("south", "north")


def make(**options):
    return gymnasium.make("congkak/Congkak-v0", **options)


def last_hole(state, me, ms):
    return state.legal(me)[-1]


class Checker(unittest.TestCase):
    def test_gymnasium_has_nothing_to_say(self):
        for options in ({}, {"opponent": "greedy", "rules": "alternating", "seat": "north"},
                        {"opponent": last_hole, "rules": "holes=10,rounds=3", "goal": "seeds"}):
            with self.subTest(options), warnings.catch_warnings():
                warnings.simplefilter("error")
                check_env(make(**options).unwrapped)


class Gymnasium(unittest.TestCase):
    def test_plays_the_game_that_state_does(self):
        generator = random.Random(1)
        for rules in every_option(generator):
            env = make(opponent=last_hole, rules=rules, goal="seeds")
            seen, info = env.reset(seed=generator.randrange(99))
            state, me, over = State.start(rules), info["seat"], False
            while not state.over:
                holes = {1 - me: (state.legal(1 - me) or [0])[-1], me: 0}
                if me in state.choosers:
                    self.assertFalse(over)
                    assert_array_equal(seen, observe(state, me))
                    self.assertEqual(list(np.flatnonzero(info["action_mask"]) + 1), state.legal(me))
                    assert_array_equal(env.unwrapped.action_masks(), info["action_mask"])
                    holes[me] = generator.choice(state.legal(me))
                    seen, reward, over, _, info = env.step(holes[me] - 1)
                    self.assertIn(seen, env.observation_space)
                state = state.play((holes[SOUTH], holes[NORTH]))
            self.assertEqual((over, reward), (True, state.home(me) - state.home(1 - me)))

    def test_the_opponent_sees_nothing_of_a_blind_choice(self):
        shown = []
        env = make(opponent=lambda state, *_: shown.append(state) or 1, seat="south")
        env.reset()
        env.step(0)
        self.assertEqual(shown, [State.start()])

    def test_greedy_takes_the_turns_that_the_bundled_bot_does(self):
        generator = random.Random(3)
        states = [state for _ in range(40) for state in random_game(Rules(), generator)
                  if state.choosers == (SOUTH,) and not state.hand.seeds]
        lines = ["game seat=south seed=1"]
        for state in states:
            mine, theirs = (",".join(map(str, state.row(seat))) for seat in (SOUTH, NORTH))
            lines.append(f"go id=1 mine={mine} theirs={theirs} ms=1000 "
                         f"homes={state.home(SOUTH)},{state.home(NORTH)}")
        said = subprocess.check_output([ROOT / "build/bin/congkak-bot-greedy"], text=True,
                                       input="\n".join(lines) + "\n")
        for state, hole in zip(states, re.findall(r"hole=(\d+)", said), strict=True):
            self.assertIn(int(hole), greediest_holes(state, SOUTH), state)

    def test_greedy_is_the_harder_opponent(self):
        scores = {}
        for opponent in ("random", "greedy"):
            env, scores[opponent] = make(opponent=opponent), 0
            env.action_space.seed(1)
            for seed in range(200):
                (_, info), over = env.reset(seed=seed), False
                while not over:
                    action = env.action_space.sample(info["action_mask"])
                    _, reward, over, _, info = env.step(action)
                scores[opponent] += reward
        self.assertLess(abs(scores["random"]), 50)
        self.assertLess(scores["greedy"], -140)

    def test_an_illegal_action_loses_and_bad_input_raises(self):
        env = make(opponent=lambda *_: 3, seat="south", render_mode="ansi")
        env.reset()
        self.assertRaisesRegex(ValueError, "from 0 to 6, not 7", env.unwrapped.step, 7)
        env.step(0)
        self.assertIn("south to choose, against a hand of 9", env.render())
        _, reward, over, _, info = env.step(1)
        self.assertEqual((reward, over, info["illegal"]), (-1, True, True))
        self.assertRaisesRegex(RuntimeError, "call reset", env.step, 0)
        self.assertRaisesRegex(ValueError, "opponent must be", make, opponent="solver")
        self.assertRaisesRegex(ValueError, "seat must be", make, seat="east")
        env = make(opponent=lambda *_: 0, seat="north", rules="alternating")
        self.assertRaisesRegex(ValueError, "the opponent chose 0", env.reset)


class Parallel(unittest.TestCase):
    def test_plays_the_game_that_state_does(self):
        generator = random.Random(2)
        for rules in every_option(generator):
            env, state = parallel_env(rules), State.start(rules)
            seen, _ = env.reset()
            while env.agents:
                self.assertIn(env.state(), env.state_space)
                for seat, agent in enumerate(AGENTS):
                    self.assertIn(seen[agent], env.observation_space(agent))
                    assert_array_equal(seen[agent]["observation"], observe(state, seat))
                    self.assertEqual(list(np.flatnonzero(seen[agent]["action_mask"]) + 1),
                                     state.legal(seat))
                step = generator.choice(state.steps())
                seen, rewards, over, _, _ = env.step(
                    {agent: max(hole - 1, 0) for agent, hole in zip(AGENTS, step)})
                state = state.play(step)
                self.assertEqual(over, dict.fromkeys(AGENTS, state.over))
            result = np.sign(state.home(SOUTH) - state.home(NORTH))
            self.assertEqual(rewards, {"south": result, "north": -result})

    def test_an_illegal_action_loses_and_a_missing_one_raises(self):
        env = parallel_env()
        self.assertRaisesRegex(RuntimeError, "call reset", env.step, {})
        env.reset()
        self.assertRaisesRegex(ValueError, "north is to choose", env.step, {"south": 0})
        env.step({"south": 0, "north": 2})
        _, rewards, _, _, infos = env.step({"south": 1})
        self.assertEqual((rewards, env.agents), ({"south": -1, "north": 1}, []))
        self.assertEqual(infos, {"south": {"illegal": True}, "north": {"illegal": False}})
