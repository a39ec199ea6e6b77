"""The plain values that the engine takes and gives."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from typing import NamedTuple

from . import _engine

SOUTH, NORTH = 0, 1
SEAT_NAMES = ("south", "north")

Step = tuple[int, int]
Chooser = Callable[[_engine.State, int, int], int]
"""`choose(state, me, ms)`, which returns one of `state.legal(me)` within `ms` milliseconds."""


class Rules(NamedTuple):
    """The rule options. The defaults are the preset `standard`."""

    holes: int = 7
    seeds: int = 7
    opening: str = "simultaneous"
    capture: str = "both"
    lap: str = "no"
    end: str = "board_empty"
    rounds: int = 1
    relay: str = "yes"

    @staticmethod
    def parse(text: str) -> Rules:
        """From a preset, changes, or both: `standard`, `holes=5,seeds=4`, `langkawi,lap=yes`."""
        return _engine.parse_rules(text or "standard")

    @staticmethod
    def from_fields(fields: Mapping[str, str]) -> Rules:
        """From the fields of a `game` line. Other keys are ignored."""
        return Rules.parse(",".join(f"{key}={fields[key]}" for key in Rules._fields
                                    if key in fields))

    def cell(self, seat: int, hole: int) -> int:
        """The index of a hole in State.cells."""
        return seat * (self.holes + 1) + hole - 1

    def home_cell(self, seat: int) -> int:
        """The index of a home in State.cells."""
        return self.cell(seat, self.holes + 1)

    def first_choosers(self) -> tuple[int, ...]:
        """The seats that choose at the start of a game."""
        return _engine.State.start(self).choosers


class Hand(NamedTuple):
    """Seeds on their way round the board."""

    seeds: int = 0
    next: int = 0  # the cell that gets the next seed
    lapped: bool = False


def checked_rules(rules: Rules | str) -> Rules:
    if not isinstance(rules, (str, tuple)):
        raise TypeError(f"rules must be Rules or text such as 'holes=5,seeds=4', not {rules!r}")
    return Rules.parse(rules) if isinstance(rules, str) else _engine.State.start(rules).rules


def checked_goal(goal: str) -> str:
    if goal not in ("win", "seeds"):
        raise ValueError(f"goal must be 'win' or 'seeds', not {goal!r}")
    return goal
