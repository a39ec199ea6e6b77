"""A bot's side of the protocol."""

from __future__ import annotations

import operator
import random
import sys
from collections.abc import Callable, Sequence
from contextlib import redirect_stdout
from typing import BinaryIO, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _engine
from ._engine import State
from ._values import SEAT_NAMES, Chooser, Rules

BatchChooser = Callable[[NDArray[np.float32], NDArray[np.bool_]], ArrayLike]
MOST_TABLES = 1024
OPTION = "option."


class Request(NamedTuple):
    id: str
    state: State
    seat: int
    ms: int
    options: dict[str, str]


_options_in_play: list[dict[str, str]] = []


def options() -> list[dict[str, str]]:
    """The bot's options by name, for each row that `choose_all` is asked; in `choose`, for one."""
    return list(_options_in_play)


def option(name: str, usual: float) -> float:
    """That option of the game in which the bot is choosing, or `usual` if it is not given."""
    values = {float(given.get(name, usual)) for given in _options_in_play} or {usual}
    if len(values) > 1:
        raise ValueError(f"the games of this batch differ in the option {name}; "
                         "congkak.options() has each row's")
    return values.pop()


def run(choose: Chooser | None = None, *, choose_all: BatchChooser | None = None, batch: int = 1,
        on_game: Callable[[dict[str, str]], object] | None = None) -> None:
    """Plays in the arena, on standard input and output, until told to quit. Give one of:

    - `choose(state, me, ms)`, which returns a hole, as in the starter.
    - `choose_all(observations, legal)`, which returns a hole from 1 for each row. The arrays have
      the shapes (k, features) and (k, holes), and their rows are those of `Games`.

    The bot offers to play `batch` games at once, so k is at most that. At the start of each game,
    `random` is seeded from it and `on_game` gets the fields of its `game` line. Meanwhile `print`
    goes to standard error. Both functions can read the bot's options with `option` or `options`.
    """
    if (choose is None) == (choose_all is None):
        raise TypeError("run takes either choose or choose_all")
    if not 1 <= operator.index(batch) <= MOST_TABLES:
        raise ValueError(f"batch must be from 1 to {MOST_TABLES}, not {batch}")

    def decide(requests: Sequence[Request]) -> Sequence[object]:
        if choose_all is not None:
            return ask_together(choose_all, requests)
        assert choose is not None
        return [ask_alone(choose, request) for request in requests]

    sys.stdout.flush()
    session = Session(sys.stdout.buffer, decide, batch, on_game)
    with redirect_stdout(sys.stderr):
        session.serve(sys.stdin.buffer)


def ask_alone(choose: Chooser, request: Request) -> object:
    _options_in_play[:] = [request.options]
    return choose(request.state, request.seat, request.ms)


def ask_together(choose_all: BatchChooser, requests: Sequence[Request]) -> Sequence[object]:
    _options_in_play[:] = [request.options for request in requests]
    rows = bytearray().join(_engine.observe(request.state, request.seat) for request in requests)
    observations = np.frombuffer(rows, np.float32).reshape(len(requests), -1)
    legal = observations[:, :requests[0].state.rules.holes] > 0
    holes = np.asarray(choose_all(observations, legal))
    if holes.shape != (len(requests),):
        raise ValueError(f"choose_all must return a hole for each row, in shape "
                         f"({len(requests)},), not {holes.shape}")
    return list(holes.tolist())


def move_line(request: Request, hole: object) -> str:
    legal = request.state.legal(request.seat)
    if not isinstance(hole, (int, np.integer)) or hole not in legal:
        raise ValueError(f"the bot chose {hole!r} for request {request.id}, but the legal holes "
                         f"are {legal}, counted from 1, in {request.state}")
    return f"move id={request.id} hole={int(hole)}\n"


class Session:
    def __init__(self, output: BinaryIO, decide: Callable[[Sequence[Request]], Sequence[object]],
                 batch: int, on_game: Callable[[dict[str, str]], object] | None) -> None:
        self.output = output
        self.decide = decide
        self.batch = batch
        self.on_game = on_game
        self.tables: dict[str | None, tuple[Rules, int, dict[str, str]]] = {}
        self.waiting: list[Request] = []
        self.batch_size = 1  # of the batch that is arriving

    def serve(self, source: BinaryIO) -> None:
        for line in source:
            word, *pairs = line.decode().split() or [""]
            if word == "quit":
                return
            self.handle(word, dict(pair.partition("=")[::2] for pair in pairs))

    def handle(self, word: str, fields: dict[str, str]) -> None:
        if word == "congkak":
            self.send(f"ready batch={self.batch}\n" if self.batch > 1 else "ready\n")
        elif word == "game":
            seat = SEAT_NAMES.index(fields.get("seat", "south"))
            given = {key[len(OPTION):]: value for key, value in fields.items()
                     if key.startswith(OPTION)}
            self.tables[fields.get("table")] = Rules.from_fields(fields), seat, given
            _options_in_play[:] = [given]
            random.seed(int(fields.get("seed", 0)))
            if self.on_game:
                self.on_game(fields)
        elif word == "go":
            self.take_request(fields)

    def take_request(self, fields: dict[str, str]) -> None:
        table = fields.get("table")
        if table not in self.tables:
            raise ValueError(f"request {fields.get('id')} came before its `game` line")
        rules, seat, given = self.tables[table]
        state = State.from_request(rules, seat, fields)
        if not self.waiting:
            self.batch_size = int(fields.get("batch", 1))
        self.waiting.append(Request(fields["id"], state, seat, int(fields["ms"]), given))
        if len(self.waiting) == self.batch_size:
            self.send("".join(map(move_line, self.waiting, self.decide(self.waiting))))
            self.waiting = []

    def send(self, text: str) -> None:
        self.output.write(text.encode())
        self.output.flush()
