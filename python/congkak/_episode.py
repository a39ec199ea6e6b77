"""What the Gymnasium and PettingZoo environments share."""

from __future__ import annotations

import operator
from collections.abc import Mapping
from typing import SupportsIndex

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

from ._engine import State
from ._games import observe
from ._values import NORTH, SEAT_NAMES, SOUTH, Rules, checked_goal, checked_rules


class Episode:
    """One game, with actions from 0. As in the arena, an illegal choice loses it."""

    def __init__(self, rules: Rules | str, goal: str) -> None:
        self.rules = checked_rules(rules)
        self.goal = checked_goal(goal)
        self.all_seeds = 2 * self.rules.holes * self.rules.seeds
        self.state = State.start(self.rules)
        self.offenders: list[int] = []
        self.running = False

    def observation_space(self) -> spaces.Box:
        seeds = [self.all_seeds] * (4 * self.rules.holes + 4)
        high = seeds + [1] * 5 + [self.rules.holes - 1] * 2 + [self.rules.rounds]
        return spaces.Box(0, np.array(high, np.float32), dtype=np.float32)

    def restart(self) -> None:
        self.state, self.offenders, self.running = State.start(self.rules), [], True

    def require_running(self) -> None:
        if not self.running:
            raise RuntimeError("no game is in progress; call reset() first")

    def hole_of(self, action: SupportsIndex) -> int:
        index = operator.index(action)
        if not 0 <= index < self.rules.holes:
            raise ValueError(f"an action must be from 0 to {self.rules.holes - 1}, not {index}")
        return index + 1

    def play(self, holes: Mapping[int, int]) -> None:
        """`holes` has one for each seat that is to choose."""
        self.offenders = [seat for seat in holes if holes[seat] not in self.state.legal(seat)]
        if not self.offenders:
            self.state = self.state.play((holes.get(SOUTH, 0), holes.get(NORTH, 0)))
        self.running = not (self.offenders or self.state.over)

    def reward(self, seat: int) -> float:
        if self.running:
            return 0.0
        lead = self.state.home(seat) - self.state.home(1 - seat)
        if self.offenders:
            lead = -self.all_seeds if seat in self.offenders else self.all_seeds
        return float(lead if self.goal == "seeds" else np.sign(lead))

    def observe(self, seat: int) -> NDArray[np.float32]:
        return observe(self.state, seat)

    def mask(self, seat: int) -> NDArray[np.int8]:
        mask = np.zeros(self.rules.holes, np.int8)
        if self.running:
            mask[[hole - 1 for hole in self.state.legal(seat)]] = 1
        return mask

    def picture(self) -> str:
        """The board as south sees it, with each home on its owner's left."""
        state = self.state
        north, south = ("".join(f"{seeds:4}" for seeds in row)
                        for row in (state.row(NORTH), state.row(SOUTH)[::-1]))
        status = " and ".join(SEAT_NAMES[seat] for seat in state.choosers) + " to choose"
        if state.hand.seeds:
            status += f", against a hand of {state.hand.seeds}"
        return (f"    {north}\n{state.home(SOUTH):4}{'':{len(north)}}{state.home(NORTH):4}\n"
                f"    {south}\n{status if self.running else 'over'}\n")


def checked_render_mode(mode: str | None) -> str | None:
    if mode not in (None, "ansi"):
        raise ValueError(f"render_mode must be 'ansi' or None, not {mode!r}")
    return mode
