"""Congkak on the arena's C++ engine.

`State` is for searching, `Games` for training on many games at once, and `run` makes a bot of a
function. Seats are SOUTH and NORTH, and holes count from 1. A step is a pair (south's hole,
north's hole), with 0 for a player who does not choose.

If Gymnasium is installed, importing this package registers `congkak/Congkak-v0`.
"""

from importlib.util import find_spec

from ._bot import option, options, run
from ._engine import State, format_step, parse_steps
from ._games import Games, observe
from ._values import NORTH, SOUTH, Chooser, Hand, Rules, Step

__all__ = ["NORTH", "SOUTH", "Chooser", "Games", "Hand", "Rules", "State", "Step", "format_step",
           "observe", "option", "options", "parse_steps", "run"]

if find_spec("gymnasium"):
    import gymnasium

    gymnasium.register("congkak/Congkak-v0", entry_point="congkak.gymnasium_env:CongkakEnv")
