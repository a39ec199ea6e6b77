"""The Python package on one core, against its baselines: speed.py PLAIN_LOOP.

By CPU time, the best of several runs in turns, since other work on the host only slows a run.
"""

import copy
import random
import subprocess
import sys
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

import congkak

STARTER = Path(__file__).resolve().parents[2] / "bots/starters/python"
RUNS = 7
STEPS = 1_000_000

Rate = Callable[[], float]


def random_holes(games: congkak.Games, generator: np.random.Generator) -> NDArray[np.int64]:
    return np.asarray(np.argmax(games.legal * (1 + generator.random(games.legal.shape)), 2) + 1)


def stepping(n: int, observe: bool) -> Rate:
    """Random games. Their holes are drawn beforehand, so only the package is timed."""
    games, generator = congkak.Games(n), np.random.default_rng(1)
    script = []
    for _ in range(STEPS // n):
        script.append(random_holes(games, generator))
        games.step(script[-1])

    def rate() -> float:
        games = congkak.Games(n)
        before = time.thread_time()
        for holes in script:
            games.step(holes)
            if observe:
                games.observe()
        return n * len(script) / (time.thread_time() - before)

    return rate


def expanding(n: int) -> Rate:
    """A tree search's work: `n` children of the positions of random games, and their observations.

    The children are drawn beforehand, so only the package is timed.
    """
    games, generator = congkak.Games(n), np.random.default_rng(1)
    script = []
    for _ in range(STEPS // n):
        parents = np.sort(generator.integers(0, n, n))
        script.append((copy.copy(games), parents, random_holes(games.take(parents), generator)))
        games.step(random_holes(games, generator))

    def rate() -> float:
        before = time.thread_time()
        for games, parents, holes in script:
            leaves = games.take(parents, restart=False)
            leaves.step(holes)
            leaves.observe()
        return n * len(script) / (time.thread_time() - before)

    return rate


def searching(module: str, chosen: list[list[int]]) -> Rate:
    """The starter's `choose`, with `module` in its import, at each choice of some random games."""
    bot: dict[str, Any] = {"__name__": "bot"}
    exec((STARTER / "bot.py").read_text().replace("from rules ", f"from {module} "), bot)
    generator, choices = random.Random(1), []
    for _ in range(20):
        state = bot["State"].start()
        while not state.over:
            choices += [(state, seat) for seat in state.choosers]
            state = state.play(generator.choice(state.steps()))

    def rate() -> float:
        random.seed(1)
        before = time.thread_time()
        chosen.append([bot["choose"](state, seat, 1000) for state, seat in choices])
        return len(choices) / (time.thread_time() - before)

    return rate


def compare(title: str, contenders: dict[str, Rate]) -> None:
    best = np.max([[rate() for rate in contenders.values()] for _ in range(RUNS)], axis=0)
    print(title)
    for name, speed in zip(contenders, best):
        print(f"  {name:<30}{speed:12,.0f} a second {speed / best[0]:6.2f} times", flush=True)


def main() -> None:
    contenders: dict[str, Rate] = {
        "seed by seed, in C++": lambda: float(subprocess.check_output([sys.argv[1]]))}
    for n in (64, 1024, 16384):
        contenders[f"Games({n}).step"] = stepping(n, observe=False)
        contenders[f"Games({n}).step and observe"] = stepping(n, observe=True)
    compare("Steps (targets at 1024 games: 1 time, and 0.5 with observe)", contenders)
    for n in (64, 1024, 16384):
        compare(f"Leaves, {n} at a time (target at 1024: 0.5 times)",
                {"step and observe": stepping(n, observe=True),
                 "take, step and observe": expanding(n)})

    sys.dont_write_bytecode = True
    sys.path.append(str(STARTER))
    chosen: list[list[int]] = []
    compare("Choices of the Python starter (target: 10 times)",
            {f"from {module} import": searching(module, chosen) for module in ("rules", "congkak")})
    if any(holes != chosen[0] for holes in chosen):
        sys.exit("the starter chooses other holes with its import changed")


if __name__ == "__main__":
    main()
