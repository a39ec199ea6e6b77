"""Where the games of a batch start."""

from __future__ import annotations

import hashlib
import os
import re
from collections.abc import Iterable

from ._engine import State
from ._values import Rules

Openings = str | os.PathLike[str] | Iterable[State | str]


def checked_openings(openings: Openings, rules: Rules) -> tuple[int, list[State]]:
    """The number of random steps, and the positions to start from if that is 0."""
    if isinstance(openings, str):
        if openings == "start":
            return 0, [State.start(rules)]
        if steps := re.fullmatch(r"random *[:=] *(\d+)", openings):
            return int(steps[1]), [State.start(rules)]
        if not os.path.isfile(openings):
            advice = ("; balanced openings need the solver, which this package lacks, so give a "
                      "file of them" if openings.startswith("balanced") else "")
            raise ValueError("openings must be 'start', 'random:N', a file or a list, "
                             f"not {openings!r}{advice}")
    if isinstance(openings, (str, os.PathLike)):
        return 0, read_openings(openings, rules)
    return 0, [State.parse(one, rules) if isinstance(one, str) else one for one in openings]


def read_openings(path: str | os.PathLike[str], rules: Rules) -> list[State]:
    states = []
    with open(path, encoding="utf-8-sig") as file:
        for number, line in enumerate(file, 1):
            if text := line.partition("#")[0].strip():
                try:
                    states.append(State.parse(text, rules))
                except ValueError as error:
                    raise ValueError(f"{os.fspath(path)}:{number}: {error}") from None
    return states


def first_seed(seed: int | str | None) -> int:
    """64 bits. As in the arena, a seed is any text, and without one a random one is drawn."""
    bits = os.urandom(8) if seed is None else hashlib.sha256(str(seed).encode()).digest()
    return int.from_bytes(bits[:8], "big")
