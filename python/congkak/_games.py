"""Many games as NumPy arrays."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _engine
from ._engine import State
from ._openings import Openings, checked_openings, first_seed
from ._values import SOUTH, Rules, checked_goal, checked_rules


def observe(state: State, seat: int) -> NDArray[np.float32]:
    """What `seat` sees, from its own side: 4 * holes + 12 numbers, none of them scaled.

    - The seeds in my holes, my home, their holes and their home.
    - The same cells again, all 0 but in a race: the seeds in the hand, where the next will fall.
    - 1 or 0 for each of: I am to choose; the phase is blind; a race; a turn; the hand has lapped.
    - How many of my holes are burnt, how many of theirs, and the round.
    """
    return np.frombuffer(_engine.observe(state, seat), np.float32)


def as_int64(given: NDArray[Any], what: str) -> NDArray[np.int64]:
    """As the engine reads it: contiguous and aligned."""
    if given.dtype.kind not in "iu" and given.size:
        raise TypeError(f"{what} must be integers, not {given.dtype}")
    if given.dtype != np.int64 or not given.flags.carray:
        return given.astype(np.int64, order="C")
    return given


class Games:
    """`n` games that are stepped together, without the GIL.

    `rules` are Rules or their text. At the end of a game, a seat's reward is 1, 0 or -1, or with
    `goal="seeds"` its lead in seeds. A new game then takes its place, unless `restart` is false.

    `openings` says where each new game starts: "start", "random:N" for N random steps, or a file or
    list of openings to draw from. The same `seed` gives the same openings.

    The arrays that it returns are never written to again. A copy or a pickle is independent.
    """

    def __init__(self, n: int, rules: Rules | str = "standard", goal: str = "win", *,
                 openings: Openings = "start", seed: int | str | None = None,
                 restart: bool = True) -> None:
        if isinstance(n, list):
            raise TypeError("n is the number of games; for a list of states, use Games.from_states")
        self._begin(n, checked_rules(rules), goal, openings, seed, restart)

    @classmethod
    def from_states(cls, states: Iterable[State], goal: str = "win", *,
                    openings: Openings = "start", seed: int | str | None = None,
                    restart: bool = True) -> Games:
        """A game for each of these positions, which must have the same rules."""
        listed = list(states)
        if not listed:
            raise ValueError("from_states needs at least one State")
        if not isinstance(listed[0], State):
            raise TypeError(f"expected a State, not {listed[0]!r}")
        games = cls.__new__(cls)
        games._begin(listed, listed[0].rules, goal, openings, seed, restart)
        return games

    def _begin(self, games: int | list[State], rules: Rules, goal: str, openings: Openings,
               seed: int | str | None, restart: bool) -> None:
        self._rules = rules
        self._restart = bool(restart)
        self._games = _engine.Games(games, rules, checked_goal(goal) == "seeds", self._restart,
                                    *checked_openings(openings, rules), first_seed(seed))
        self._n = len(games) if isinstance(games, list) else int(games)
        self._features = len(observe(State.start(rules), SOUTH))
        self._legal: NDArray[np.bool_] | None = None

    def _with_engine(self, engine: _engine.Games) -> Games:
        games = object.__new__(type(self))
        games.__dict__.update(self.__dict__, _games=engine, _legal=None)
        return games

    def __copy__(self) -> Games:
        return self._with_engine(self._games.__copy__())

    def take(self, indices: ArrayLike, *, restart: bool | None = None) -> Games:
        """A new batch with copies of these games; an index may be repeated. A mask works too.

        It has the settings of this batch, except for `restart` if that is given.
        """
        given = np.asarray(indices)
        if given.dtype.kind == "b" and given.shape == (self._n,):
            given = np.flatnonzero(given)
        if given.ndim != 1:
            raise ValueError(f"indices must have one dimension, not the shape {given.shape}")
        restart = self._restart if restart is None else bool(restart)
        games = self._with_engine(self._games.take(as_int64(given, "indices"), restart))
        games._n, games._restart = len(given), restart
        return games

    def __len__(self) -> int:
        return self._n

    @property
    def rules(self) -> Rules:
        """The rules of all the games."""
        return self._rules

    @property
    def legal(self) -> NDArray[np.bool_]:
        """Shape (n, 2, holes), with hole 1 at index 0; all false for a seat that is to wait."""
        if self._legal is None:
            legal = np.empty((self._n, 2, self._rules.holes), np.bool_)
            self._games.legal(legal)
            self._legal = legal
        return self._legal

    def step(self, holes: ArrayLike) -> tuple[NDArray[np.float32], NDArray[np.bool_]]:
        """Plays `holes`, of shape (n, 2) and from 1; those of seats that are to wait are ignored.

        Returns the rewards, of shape (n, 2), and which games are done, of shape (n,). Those have
        started again. With `restart=False` they stay as they ended: they are done at every later
        step too, with rewards of 0. After an error no game has changed.
        """
        given = np.asarray(holes)
        if given.shape != (self._n, 2):
            raise ValueError(f"holes must have shape ({self._n}, 2), not {given.shape}")
        rewards = np.empty((self._n, 2), np.float32)
        done = np.empty(self._n, np.bool_)
        legal = np.empty((self._n, 2, self._rules.holes), np.bool_)
        self._games.step(as_int64(given, "holes"), rewards, done, legal)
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
