"""Many games as NumPy arrays."""

from __future__ import annotations

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _engine
from ._engine import State
from ._values import SOUTH, Rules, checked_goal, checked_rules


def observe(state: State, seat: int) -> NDArray[np.float32]:
    """What `seat` sees, from its own side: 4 * holes + 12 numbers, none of them scaled.

    - The seeds in my holes, my home, their holes and their home.
    - The same cells again, all 0 but in a race: the seeds in the hand, where the next will fall.
    - 1 or 0 for each of: I am to choose; the phase is blind; a race; a turn; the hand has lapped.
    - How many of my holes are burnt, how many of theirs, and the round.
    """
    return np.frombuffer(_engine.observe(state, seat), np.float32)


class Games:
    """`n` games that are stepped together, without the GIL.

    `rules` are Rules or their text. At the end of a game, a seat's reward is 1, 0 or -1, or with
    `goal="seeds"` its lead in seeds. The arrays that it returns are never written to again.
    """

    def __init__(self, n: int, rules: Rules | str = "standard", goal: str = "win") -> None:
        self._rules = checked_rules(rules)
        self._games = _engine.Games(n, self._rules, checked_goal(goal) == "seeds")
        self._n = int(n)
        self._features = len(observe(State.start(self._rules), SOUTH))
        self._legal: NDArray[np.bool_] = np.empty((self._n, 2, self._rules.holes), np.bool_)
        self._games.legal(self._legal)

    def __len__(self) -> int:
        return self._n

    @property
    def rules(self) -> Rules:
        """The rules of all the games."""
        return self._rules

    @property
    def legal(self) -> NDArray[np.bool_]:
        """Shape (n, 2, holes), with hole 1 at index 0; all false for a seat that is to wait."""
        return self._legal

    def step(self, holes: ArrayLike) -> tuple[NDArray[np.float32], NDArray[np.bool_]]:
        """Plays `holes`, of shape (n, 2) and from 1; those of seats that are to wait are ignored.

        Returns the rewards, of shape (n, 2), and which games are done, of shape (n,). Those have
        started again. After an error no game has changed.
        """
        given = np.asarray(holes)
        if given.shape != (self._n, 2):
            raise ValueError(f"holes must have shape ({self._n}, 2), not {given.shape}")
        if given.dtype.kind not in "iu":
            raise TypeError(f"holes must be integers, not {given.dtype}")
        if given.dtype != np.int64 or not given.flags.carray:
            given = given.astype(np.int64, order="C")
        rewards = np.empty((self._n, 2), np.float32)
        done = np.empty(self._n, np.bool_)
        legal = np.empty((self._n, 2, self._rules.holes), np.bool_)
        self._games.step(given, rewards, done, legal)
        self._legal = legal
        return rewards, done

    def observe(self) -> NDArray[np.float32]:
        """Shape (n, 2, features): what `congkak.observe` gives for each game and seat."""
        observations = np.empty((self._n, 2, self._features), np.float32)
        self._games.observe(observations)
        return observations

    def state(self, game: int) -> State:
        """The position of one game, counted from 0."""
        return self._games.state(game)
