"""The rules of Congkak with every option, for searching and for local games.

A State never changes: `play` returns the next one. Seats are SOUTH and NORTH, and holes count
from 1. A step is a pair (south's hole, north's hole), with 0 for a player who does not choose.
"""

from __future__ import annotations

from typing import Mapping, NamedTuple, Tuple

SOUTH, NORTH = 0, 1
Step = Tuple[int, int]

PRESETS = {
    "standard": "",
    "alternating": "opening=sequential,capture=opposite",
    "langkawi": "capture=always",
    "kalah": "holes=6,seeds=4,opening=sequential,relay=no,end=side_empty",
    "open": "holes=10,seeds=5,lap=yes",
}
WORDS = {
    "opening": ("simultaneous", "sequential"),
    "capture": ("both", "opposite", "always"),
    "lap": ("no", "yes"),
    "end": ("board_empty", "side_empty", "mover_empty"),
    "relay": ("no", "yes"),
}
RANGES = {"holes": (2, 10), "seeds": (1, 12), "rounds": (1, 99)}


class Rules(NamedTuple):
    holes: int = 7
    seeds: int = 7
    opening: str = "simultaneous"
    capture: str = "both"
    lap: str = "no"
    end: str = "board_empty"
    rounds: int = 1
    relay: str = "yes"

    @staticmethod
    def from_fields(fields: Mapping[str, str]) -> Rules:
        """From the fields of a `game` line. Other keys are ignored."""
        value = {key: fields.get(key, str(usual)) for key, usual in Rules()._asdict().items()}
        for key, words in WORDS.items():
            if value[key] not in words:
                raise ValueError(f"{key} must be {' or '.join(words)}, not {value[key]!r}")
        for key, (least, most) in RANGES.items():
            if not value[key].isdecimal() or not least <= int(value[key]) <= most:
                raise ValueError(f"{key} must be from {least} to {most}, not {value[key]!r}")
        return Rules(int(value["holes"]), int(value["seeds"]), value["opening"], value["capture"],
                     value["lap"], value["end"], int(value["rounds"]), value["relay"])

    @staticmethod
    def parse(text: str) -> Rules:
        """From a preset, changes, or both: `standard`, `holes=5,seeds=4`, `langkawi,lap=yes`."""
        first, _, rest = text.replace(" ", "").lower().partition(",")
        changes = f"{PRESETS.get(first, first)},{rest}".split(",")
        fields = dict(change.partition("=")[::2] for change in changes if change)
        for key in fields.keys() - set(Rules._fields):
            raise ValueError(f"{key!r} is neither a preset nor a rule")
        return Rules.from_fields(fields)

    def cell(self, seat: int, hole: int) -> int:
        """The index of a hole in State.cells."""
        return seat * (self.holes + 1) + hole - 1

    def home_cell(self, seat: int) -> int:
        return self.cell(seat, self.holes + 1)

    def first_choosers(self) -> tuple[int, ...]:
        return (SOUTH,) if self.opening == "sequential" else (SOUTH, NORTH)


class Hand(NamedTuple):
    seeds: int = 0
    next: int = 0  # the cell that gets the next seed
    lapped: bool = False


class State(NamedTuple):
    rules: Rules
    cells: tuple[int, ...]  # south's holes, south's home, north's holes, north's home
    choosers: tuple[int, ...]  # both seats in a blind choice, none when the game is over
    hand: Hand = Hand()  # in a race, the hand of the player who is not choosing
    round: int = 1
    burnt: tuple[int, ...] = (0, 0)  # for each seat, holes 1 to this number

    @staticmethod
    def start(rules: Rules = Rules()) -> State:
        return State(rules, ((rules.seeds,) * rules.holes + (0,)) * 2, rules.first_choosers())

    @staticmethod
    def from_request(rules: Rules, me: int, fields: Mapping[str, str]) -> State:
        """From the fields of a `go` line to the player in seat `me`."""
        my_home, their_home = fields["homes"].split(",")
        sides = [f"{fields['mine']},{my_home}", f"{fields['theirs']},{their_home}"]
        cells = tuple(map(int, f"{sides[me]},{sides[1 - me]}".split(",")))
        seat_of = {"m": me, "t": 1 - me}
        hand = Hand()
        if fields["phase"] == "race":
            name = fields["next"]
            cell = (rules.home_cell(1 - me) if name == "home"
                    else rules.cell(seat_of[name[0]], int(name[1:])))
            hand = Hand(int(fields["hand"]), cell, fields.get("lapped") == "yes")
        burnt = [0, 0]
        for name in filter(None, fields.get("burnt", "").split(",")):
            burnt[seat_of[name[0]]] += 1
        choosers = (SOUTH, NORTH) if fields["phase"] == "blind" else (me,)
        return State(rules, cells, choosers, hand, int(fields.get("round", 1)), tuple(burnt))

    @property
    def over(self) -> bool:
        return not self.choosers

    def row(self, seat: int) -> tuple[int, ...]:
        return self.cells[self.rules.cell(seat, 1):self.rules.home_cell(seat)]

    def home(self, seat: int) -> int:
        return self.cells[self.rules.home_cell(seat)]

    def legal(self, seat: int) -> list[int]:
        """The holes that `seat` may choose; none if it is not to choose."""
        if seat not in self.choosers:
            return []
        return [hole for hole, seeds in enumerate(self.row(seat), 1) if seeds]

    def steps(self) -> list[Step]:
        """Every legal step. Passes are made by `play`, and are not steps."""
        if self.over:
            return []
        return [(south, north) for south in self.legal(SOUTH) or [0]
                for north in self.legal(NORTH) or [0]]

    def play(self, step: Step) -> State:
        if self.over or any(step[seat] not in (self.legal(seat) or [0]) for seat in (0, 1)):
            raise ValueError(f"{format_step(step)} is not legal here")
        return _Sowing(self).play(step)


def format_step(step: Step) -> str:
    """`1+3`, `s4` or `n7`."""
    south, north = step
    return f"{south}+{north}" if south and north else f"s{south}" if south else f"n{north}"


def parse_steps(text: str) -> list[Step]:
    """The steps of a game such as `1+3 s3 n-`, without its passes."""
    steps = []
    for word in text.replace(",", " ").split():
        if word not in ("s-", "n-"):
            pair = {"s": word[1:] + "+0", "n": "0+" + word[1:]}.get(word[0], word)
            south, north = pair.split("+")
            steps.append((int(south), int(north)))
    return steps


class _Sowing:
    """One step, tick by tick. An ordinary turn is the same with one hand."""

    def __init__(self, state: State) -> None:
        self.before = state
        self.rules = state.rules
        self.cells = list(state.cells)
        self.homes = (self.rules.home_cell(SOUTH), self.rules.home_cell(NORTH))
        self.held, self.next, self.lapped = [0, 0], [0, 0], [False, False]
        if state.hand.seeds:
            flying = 1 - state.choosers[0]
            self.held[flying], self.next[flying], self.lapped[flying] = state.hand

    def play(self, step: Step) -> State:
        for seat, hole in enumerate(step):
            if hole:
                self.lift(seat, self.rules.cell(seat, hole))
        if not all(self.held):
            seat = SOUTH if self.held[SOUTH] else NORTH
            return self.settle((seat,) if self.sow_alone(seat) else (1 - seat,))

        while all(self.held):
            landings = self.tick_together()
        choosers = tuple(seat for seat in (SOUTH, NORTH)
                         if landings[seat] == "home" and self.has_seeds(seat))
        if not any(self.held):
            return self.settle(choosers or (SOUTH, NORTH))
        flying = SOUTH if self.held[SOUTH] else NORTH
        if choosers:
            hand = Hand(self.held[flying], self.next[flying], self.lapped[flying])
            return self.result(choosers, hand)
        again = self.sow_alone(flying) and self.has_seeds(flying)
        return self.settle((flying,) if again else (1 - flying,))

    def tick_together(self) -> list[str]:
        cells = [self.drop(SOUTH), self.drop(NORTH)]
        landings = [self.judge(seat, cell) for seat, cell in enumerate(cells)]
        if cells[SOUTH] == cells[NORTH] and landings == ["relay", "relay"]:
            landings[1 - self.owner(cells[SOUTH])] = "stop"
        if landings == ["capture", "capture"] and self.facing(cells[SOUTH]) == cells[NORTH]:
            for seat, cell in enumerate(cells):
                self.bank(seat, cell)
            return landings
        for kind, act in (("relay", self.lift), ("capture", self.capture)):
            for seat, cell in enumerate(cells):
                if landings[seat] == kind:
                    act(seat, cell)
        return landings

    def sow_alone(self, seat: int) -> bool:
        """Returns whether the last seed fell in the player's home."""
        while self.held[seat]:
            cell = self.drop(seat)
            landing = self.judge(seat, cell)
            if landing == "relay":
                self.lift(seat, cell)
            elif landing == "capture":
                self.capture(seat, cell)
        return landing == "home"

    def judge(self, seat: int, cell: int) -> str:
        if self.held[seat]:
            return "flying"
        if cell == self.homes[seat]:
            return "home"
        if self.cells[cell] > 1:
            return "relay" if self.rules.relay == "yes" else "stop"
        may_capture = self.rules.lap == "no" or self.lapped[seat]
        return "capture" if may_capture and self.owner(cell) == seat else "stop"

    def lift(self, seat: int, cell: int) -> None:
        self.held[seat], self.cells[cell] = self.cells[cell], 0
        self.next[seat] = self.cell_after(seat, cell)

    def drop(self, seat: int) -> int:
        cell = self.next[seat]
        self.cells[cell] += 1
        self.held[seat] -= 1
        if cell == self.homes[seat] and self.rules.lap == "yes":
            self.lapped[seat] = True
        self.next[seat] = self.cell_after(seat, cell)
        return cell

    def capture(self, seat: int, cell: int) -> None:
        rule = self.rules.capture
        if rule == "always" or (rule == "both" and self.cells[self.facing(cell)]):
            self.bank(seat, cell)
        self.bank(seat, self.facing(cell))

    def bank(self, seat: int, cell: int) -> None:
        self.cells[self.homes[seat]] += self.cells[cell]
        self.cells[cell] = 0

    def cell_after(self, seat: int, cell: int) -> int:
        if cell == self.homes[seat]:
            return self.rules.cell(1 - seat, self.before.burnt[1 - seat] + 1)
        if cell + 1 == self.homes[1 - seat]:
            return self.rules.cell(seat, self.before.burnt[seat] + 1)
        return cell + 1

    def owner(self, cell: int) -> int:
        return SOUTH if cell <= self.rules.holes else NORTH

    def facing(self, cell: int) -> int:
        return 2 * self.rules.holes - cell

    def has_seeds(self, seat: int) -> bool:
        return any(self.cells[self.rules.cell(seat, 1):self.homes[seat]])

    def result(self, choosers: tuple[int, ...], hand: Hand = Hand()) -> State:
        before = self.before
        return State(self.rules, tuple(self.cells), choosers, hand, before.round, before.burnt)

    def settle(self, due: tuple[int, ...]) -> State:
        """Gives the turn to `due`, unless the round is over or that player must pass."""
        stocked = tuple(seat for seat in (SOUTH, NORTH) if self.has_seeds(seat))
        if len(stocked) == 2:
            return self.result(due)
        may_choose = any(seat in stocked for seat in due)
        if (stocked and self.rules.end == "board_empty") or (
                may_choose and self.rules.end == "mover_empty"):
            return self.result(stocked)
        for seat in stocked:
            for cell in range(self.rules.cell(seat, 1), self.homes[seat]):
                self.bank(seat, cell)
        return self.next_round()

    def next_round(self) -> State:
        rules = self.rules
        south, north = (self.cells[home] for home in self.homes)
        if self.before.round >= rules.rounds or min(south, north) < rules.seeds:
            return self.result(())
        burnt = []
        for home in self.homes:
            filled = min(rules.holes, self.cells[home] // rules.seeds)
            self.cells[home - filled:home] = [rules.seeds] * filled
            self.cells[home] -= filled * rules.seeds
            burnt.append(rules.holes - filled)
        poorer = SOUTH if south < north else NORTH
        choosers = rules.first_choosers() if south == north else (poorer,)
        return self.result(choosers)._replace(round=self.before.round + 1, burnt=tuple(burnt))
