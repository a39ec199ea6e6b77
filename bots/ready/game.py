"""What bot.py builds on: a position as your bot sees it, and the talk with the arena.

You need not change this file. The rules are in rules.py, and follow the contest's settings.
"""

from __future__ import annotations

import os
import random
import signal
import sys
import traceback
from types import FrameType
from typing import Callable, NamedTuple

from rules import NORTH, SOUTH, Rules, State


class Position(NamedTuple):
    """It is always seen from your side, also when the opponent is to choose."""

    state: State
    me: int  # your seat
    ms: int  # the milliseconds that you have for this answer; on a clock, for the whole game

    @property
    def mine(self) -> tuple[int, ...]:
        """The seeds in your holes. Hole 1 is mine[0], and the last hole is next to your home."""
        return self.state.row(self.me)

    @property
    def theirs(self) -> tuple[int, ...]:
        """The seeds in the opponent's holes, from the opponent's hole 1."""
        return self.state.row(1 - self.me)

    @property
    def lead(self) -> int:
        """The seeds in your home, minus those in the opponent's."""
        return self.state.home(self.me) - self.state.home(1 - self.me)

    @property
    def over(self) -> bool:
        """Whether the game has ended."""
        return self.state.over

    @property
    def my_turn(self) -> bool:
        """Whether you choose next. A player may choose several times in a row."""
        return self.me in self.state.choosers

    @property
    def legal(self) -> list[int]:
        """The holes that the next player may choose: yours if my_turn, and else the opponent's."""
        return self.state.legal(self.me if self.my_turn else 1 - self.me)

    def after(self, hole: int) -> Position:
        """The position after the next player has chosen `hole`. This one does not change.

        If both choose at once, it supposes that the opponent picks what leaves you the least lead.
        """
        if hole not in self.legal:
            raise ValueError(f"hole {hole!r} is not among the legal holes {self.legal}")
        seat = self.me if self.my_turn else 1 - self.me
        results = []
        for other in self.state.legal(1 - seat) or [0]:
            step = (hole, other) if seat == SOUTH else (other, hole)
            results.append(Position(self.state.play(step), self.me, self.ms))
        return min(results, key=lambda position: position.lead)


def say_where_time_ran_out(_signal: int, frame: FrameType | None) -> None:
    """Prints the lines of your code that are running, so that you can find an endless loop."""
    calls = traceback.extract_stack(frame)[1:]
    own = [call for call in calls if os.path.basename(call.filename) not in ("game.py", "rules.py")]
    text = "".join(traceback.format_list(own[-3:]))
    text += "TimeoutError: The time ran out while this line ran.\n"
    os.write(2, text.encode())  # Not print(), which may be the very call that was interrupted.


def set_alarm(ms: int) -> None:
    """The alarm counts only the time that the bot itself uses. 0 turns it off."""
    if sys.platform != "win32":
        signal.signal(signal.SIGPROF, say_where_time_ran_out)
        signal.setitimer(signal.ITIMER_PROF, ms / 1000)


def ask(choose: Callable[[Position], int], position: Position) -> int:
    set_alarm(position.ms)
    try:
        return choose(position)
    except Exception as error:
        # The traceback begins at `choose`, since the calls before it are always the same.
        calls = error.__traceback__
        traceback.print_exception(type(error), error, calls and (calls.tb_next or calls))
        sys.exit(1)
    finally:
        set_alarm(0)


def run(choose: Callable[[Position], int]) -> None:
    """Reads the arena's messages, and answers each request with the hole that `choose` returns."""
    # Standard output is for answers, so a plain print() is sent to standard error instead.
    answers, sys.stdout = sys.stdout, sys.stderr
    rules, me = Rules(), SOUTH
    for line in sys.stdin:
        word, *rest = line.split() or [""]
        fields = dict(field.partition("=")[::2] for field in rest)
        if word == "congkak":
            print("ready", file=answers, flush=True)
        elif word == "game":
            rules = Rules.from_fields(fields)
            me = SOUTH if fields["seat"] == "south" else NORTH
            random.seed(int(fields["seed"]))
        elif word == "go":
            state = State.from_request(rules, me, fields)
            hole = ask(choose, Position(state, me, int(fields["ms"])))
            sys.stderr.flush()
            # Without spaces, so that even a list is read as an answer, and gets an explanation.
            answer = "".join(str(hole).split())
            print(f"move id={fields['id']} hole={answer}", file=answers, flush=True)
