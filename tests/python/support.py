"""What the tests of the Python package share."""

import itertools
import sys
from pathlib import Path

import congkak

ROOT = Path(__file__).resolve().parents[2]
STARTER = ROOT / "bots/starters/python"
sys.dont_write_bytecode = True
sys.path.append(str(STARTER))

import rules as starter  # noqa: E402


def every_option(generator):
    """Rules with each combination of the worded options, about half with several rounds."""
    for words in itertools.product(*starter.WORDS.values()):
        yield congkak.Rules(generator.randint(2, 10), generator.randint(1, 12),
                            rounds=generator.choice((1, generator.randint(2, 4))),
                            **dict(zip(starter.WORDS, words)))


def random_game(rules, generator):
    """Its states, from the start to the end."""
    states = [congkak.State.start(rules)]
    while not states[-1].over:
        states.append(states[-1].play(generator.choice(states[-1].steps())))
    return states


def after(moves, rules="standard"):
    state = congkak.State.start(congkak.Rules.parse(rules))
    for step in congkak.parse_steps(moves):
        state = state.play(step)
    return state


def random_holes(games, generator):
    return (games.legal * (1 + generator.random(games.legal.shape))).argmax(axis=2) + 1
