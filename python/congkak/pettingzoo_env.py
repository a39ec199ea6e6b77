"""A PettingZoo parallel environment for both seats. It needs Gymnasium."""

from __future__ import annotations

from collections.abc import Mapping
from importlib.util import find_spec
from typing import TYPE_CHECKING, Any, SupportsIndex

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

from ._episode import Episode, checked_render_mode
from ._values import SEAT_NAMES, SOUTH, Rules

# PettingZoo's wrappers ask for its base class, but the environment works without it.
if TYPE_CHECKING or not find_spec("pettingzoo"):
    ParallelEnv = object
else:
    from pettingzoo import ParallelEnv

Observations = dict[str, dict[str, NDArray[Any]]]
Infos = dict[str, dict[str, Any]]


class CongkakParallelEnv(ParallelEnv):
    """The agents are "south" and "north", and action 0 is hole 1. An illegal action loses.

    An observation has `observation`, as in `Games`, and `action_mask`. The mask of an agent that
    is to wait is all 0, and its action is ignored. `rules` and `goal` are as for `Games`.
    """

    metadata = {"name": "congkak_v0", "render_modes": ["ansi"]}

    def __init__(self, rules: Rules | str = "standard", goal: str = "win",
                 render_mode: str | None = None) -> None:
        self._episode = Episode(rules, goal)
        self.render_mode = checked_render_mode(render_mode)
        self.possible_agents = list(SEAT_NAMES)
        self.agents: list[str] = []
        holes = self._episode.rules.holes
        self.action_spaces: dict[str, spaces.Space[Any]] = {
            agent: spaces.Discrete(holes) for agent in SEAT_NAMES}
        self.observation_spaces = {
            agent: spaces.Dict({"observation": self._episode.observation_space(),
                                "action_mask": spaces.Box(0, 1, (holes,), np.int8)})
            for agent in SEAT_NAMES}
        self.state_space = self._episode.observation_space()

    def observation_space(self, agent: str) -> spaces.Dict:
        """The same object at every call."""
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        """The same object at every call."""
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None,
              options: dict[str, Any] | None = None) -> tuple[Observations, Infos]:
        """Starts a game. It has no chance, so `seed` changes nothing."""
        self._episode.restart()
        self.agents = list(SEAT_NAMES)
        return self._observations(), self._infos()

    def step(self, actions: Mapping[str, SupportsIndex]) -> tuple[
            Observations, dict[str, float], dict[str, bool], dict[str, bool], Infos]:
        """Plays one step. `actions` needs only the agents that are to choose."""
        episode = self._episode
        episode.require_running()
        for seat in episode.state.choosers:
            if SEAT_NAMES[seat] not in actions:
                raise ValueError(f"{SEAT_NAMES[seat]} is to choose, but has no action")
        episode.play({seat: episode.hole_of(actions[SEAT_NAMES[seat]])
                      for seat in episode.state.choosers})
        if not episode.running:
            self.agents = []
        rewards = {agent: episode.reward(seat) for seat, agent in enumerate(SEAT_NAMES)}
        return (self._observations(), rewards, dict.fromkeys(SEAT_NAMES, not episode.running),
                dict.fromkeys(SEAT_NAMES, False), self._infos())

    def state(self) -> NDArray[np.float32]:
        """The whole game, which is what south sees."""
        return self._episode.observe(SOUTH)

    def render(self) -> str | None:
        """The board as text, if `render_mode` is "ansi"."""
        return self._episode.picture() if self.render_mode else None

    def close(self) -> None:
        """There is nothing to release."""

    def _observations(self) -> Observations:
        return {agent: {"observation": self._episode.observe(seat),
                        "action_mask": self._episode.mask(seat)}
                for seat, agent in enumerate(SEAT_NAMES)}

    def _infos(self) -> Infos:
        return {agent: {"illegal": seat in self._episode.offenders}
                for seat, agent in enumerate(SEAT_NAMES)}


parallel_env = CongkakParallelEnv
