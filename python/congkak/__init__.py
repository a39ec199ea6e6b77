"""Congkak on the arena's C++ engine.

`State` is for searching, `Games` for training on many games at once, and `run` makes a bot of a
function. Seats are SOUTH and NORTH, and holes count from 1. A step is a pair (south's hole,
north's hole), with 0 for a player who does not choose.

A program that imports both this package and Gymnasium can make `congkak/Congkak-v0`.
"""

from ._bot import option, options, run
from ._engine import State, format_step, parse_steps
from ._games import Games, observe
from ._registration import register_with_gymnasium as _register_with_gymnasium
from ._values import NORTH, SOUTH, Chooser, Hand, Rules, Step

__all__ = ["NORTH", "SOUTH", "Chooser", "Games", "Hand", "Rules", "State", "Step", "format_step",
           "observe", "option", "options", "parse_steps", "run"]

_register_with_gymnasium()
