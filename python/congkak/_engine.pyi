from collections.abc import Iterator, Mapping, Sequence
from typing import Any, final

import numpy as np
from numpy.typing import NDArray

from ._values import Hand, Rules, Step

@final
class State:
    """A position. It never changes, and can be hashed and pickled."""

    def __init__(self, rules: Rules, cells: Sequence[int], choosers: Sequence[int],
                 hand: Hand = ..., round: int = 1, burnt: Sequence[int] = (0, 0)) -> None: ...
    @staticmethod
    def start(rules: Rules = ...) -> State:
        """The start of a game."""
    @staticmethod
    def from_request(rules: Rules, me: int, fields: Mapping[str, str]) -> State:
        """From the fields of a `go` line to the player in seat `me`."""
    @staticmethod
    def parse(text: str, rules: Rules | str = "standard") -> State:
        """From a position in the arena's notation, from steps such as `1+3 s3`, or from both."""
    def notation(self) -> str:
        """The position in the arena's notation, such as `7,7,7,7,7,7,7/0/7,7,7,7,7,7,7/0/both`."""
    @property
    def rules(self) -> Rules: ...
    @property
    def cells(self) -> tuple[int, ...]:
        """South's holes, south's home, north's holes, north's home."""
    @property
    def choosers(self) -> tuple[int, ...]:
        """Both seats in a blind choice, none when the game is over."""
    @property
    def hand(self) -> Hand:
        """In a race, the hand of the player who is not choosing."""
    @property
    def round(self) -> int: ...
    @property
    def burnt(self) -> tuple[int, ...]:
        """For each seat, holes 1 to this number are burnt."""
    @property
    def over(self) -> bool: ...
    def row(self, seat: int) -> tuple[int, ...]:
        """The seeds in a seat's holes."""
    def home(self, seat: int) -> int:
        """The seeds in a seat's home."""
    def legal(self, seat: int) -> list[int]:
        """The holes that `seat` may choose; none if it is not to choose."""
    def steps(self) -> list[Step]:
        """Every legal step. Passes are made by `play`."""
    def play(self, step: Step) -> State:
        """The next state. An illegal step raises ValueError."""
    def _replace(self, **changes: Any) -> State: ...
    def _asdict(self) -> dict[str, Any]: ...
    def __iter__(self) -> Iterator[Any]: ...
    def __eq__(self, other: object, /) -> bool: ...
    def __hash__(self) -> int: ...

@final
class Games:
    def __init__(self, games: int | list[State], rules: Rules, for_seeds: bool, restart: bool,
                 random_steps: int, starts: list[State], next_seed: int) -> None: ...
    def __copy__(self) -> Games: ...
    def __deepcopy__(self, memo: Any, /) -> Games: ...
    def take(self, indices: NDArray[np.int64], restart: bool, /) -> Games: ...
    def step(self, holes: NDArray[np.int64], rewards: NDArray[np.float32], done: NDArray[np.bool_],
             legal: NDArray[np.bool_], /) -> None: ...
    def legal(self, out: NDArray[np.bool_], /) -> None: ...
    def observe(self, out: NDArray[np.float32], /) -> None: ...
    def state(self, game: int, /) -> State: ...

def parse_rules(text: str, /) -> Rules: ...
def parse_steps(text: str) -> list[Step]:
    """The steps of a game such as `1+3 s3 n-`, without its passes."""
def format_step(step: Step) -> str:
    """`1+3`, `s4` or `n7`."""
def observe(state: State, seat: int, /) -> bytearray: ...
