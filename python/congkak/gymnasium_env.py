"""`congkak/Congkak-v0`: one seat of a game against a fixed opponent. It needs Gymnasium."""

from __future__ import annotations

from typing import Any, SupportsIndex

import gymnasium
import numpy as np
from numpy.typing import NDArray

from ._engine import State
from ._episode import Episode, checked_render_mode
from ._values import SEAT_NAMES, Chooser, Rules

OPPONENT_MS = 1000
MOST_RESTARTS = 100

Observation = NDArray[np.float32]


def greediest_holes(state: State, me: int) -> list[int]:
    """Those that take most seeds at once, and then earn another turn; if blind, on average."""
    worth = dict.fromkeys(state.legal(me), 0)
    for step in state.steps():
        after = state.play(step)
        # A new round has refilled the row from the home.
        refilled = sum(after.row(me)) if after.round > state.round else 0
        worth[step[me]] += 2 * (after.home(me) + refilled) + (me in after.choosers)
    best = max(worth.values())
    return [hole for hole in worth if worth[hole] == best]


OPPONENTS = {"random": State.legal, "greedy": greediest_holes}


class CongkakEnv(gymnasium.Env[Observation, SupportsIndex]):
    """Action 0 is hole 1, and observations are those of `Games`. An illegal action loses.

    `opponent` is "random", "greedy" or a function `choose(state, me, ms)`. `seat` is "south",
    "north" or "random". `rules` and `goal` are as for `Games`. Each `info` has `action_mask`,
    `seat` and `illegal`.
    """

    metadata = {"render_modes": ["ansi"], "render_fps": 1}

    def __init__(self, opponent: str | Chooser = "random", seat: str = "random",
                 rules: Rules | str = "standard", goal: str = "win",
                 render_mode: str | None = None) -> None:
        if not callable(opponent) and opponent not in OPPONENTS:
            raise ValueError(f"opponent must be 'random', 'greedy' or a function, not {opponent!r}")
        if seat not in (*SEAT_NAMES, "random"):
            raise ValueError(f"seat must be 'south', 'north' or 'random', not {seat!r}")
        self._opponent = opponent
        self._seat = seat
        self._me = 0
        self._episode = Episode(rules, goal)
        self.render_mode = checked_render_mode(render_mode)
        self.observation_space = self._episode.observation_space()
        self.action_space = gymnasium.spaces.Discrete(self._episode.rules.holes)

    def reset(self, *, seed: int | None = None,
              options: dict[str, Any] | None = None) -> tuple[Observation, dict[str, Any]]:
        """Starts a game, and plays it up to the agent's first choice."""
        super().reset(seed=seed)
        # On a small board, the opponent may finish before the agent has had a choice.
        for _ in range(MOST_RESTARTS):
            self._me = (int(self.np_random.integers(2)) if self._seat == "random"
                        else SEAT_NAMES.index(self._seat))
            self._episode.restart()
            self._let_opponent_play()
            if self._episode.running:
                return self._episode.observe(self._me), self._info()
        raise RuntimeError(f"{self._seat} had no choice to make in {MOST_RESTARTS} games")

    def step(self, action: SupportsIndex) -> tuple[Observation, float, bool, bool, dict[str, Any]]:
        """Plays the action, and then the opponent up to the agent's next choice."""
        episode = self._episode
        episode.require_running()
        hole = episode.hole_of(action)
        episode.play({seat: hole if seat == self._me else self._opponents_hole()
                      for seat in episode.state.choosers})
        self._let_opponent_play()
        return (episode.observe(self._me), episode.reward(self._me), not episode.running, False,
                self._info())

    def action_masks(self) -> NDArray[np.bool_]:
        """The legal actions, under the name that sb3-contrib asks for."""
        return self._episode.mask(self._me).astype(np.bool_)

    def render(self) -> Any:
        """The board as text, if `render_mode` is "ansi"."""
        return self._episode.picture() if self.render_mode else None

    def _info(self) -> dict[str, Any]:
        return {"action_mask": self._episode.mask(self._me), "seat": self._me,
                "illegal": self._me in self._episode.offenders}

    def _let_opponent_play(self) -> None:
        while self._episode.running and self._me not in self._episode.state.choosers:
            self._episode.play({1 - self._me: self._opponents_hole()})

    def _opponents_hole(self) -> int:
        state, seat = self._episode.state, 1 - self._me
        if isinstance(self._opponent, str):
            holes = OPPONENTS[self._opponent](state, seat)
            return holes[self.np_random.integers(len(holes))]
        hole = self._opponent(state, seat, OPPONENT_MS)
        if hole not in state.legal(seat):
            raise ValueError(f"the opponent chose {hole!r}, but the legal holes are "
                             f"{state.legal(seat)}")
        return hole
