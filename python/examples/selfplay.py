#!/usr/bin/env python3
"""Trains a small network by self-play with NumPy alone, and plays it as a batching bot.

    python3 selfplay.py train weights.npz
    python3 selfplay.py play weights.npz      # the bot's command

The network learns, for each hole, how many seeds it will gain on the opponent (Q-learning).
"""

import argparse

import numpy as np
from numpy.typing import NDArray

import congkak

Floats = NDArray[np.float32]
HOLES, GAMES, HIDDEN = 7, 1024, 128
COUNTS = 24  # a hole with more seeds looks like one with 23
DISCOUNT, EXPLORATION, SEEDS_PER_UNIT = 0.95, 0.15, 20
ROWS = np.r_[0:HOLES, HOLES + 1:2 * HOLES + 1]  # where an observation has the holes,
OTHERS = np.r_[2 * HOLES + 2:4 * HOLES + 8]  # and the hand and the phase


def encode(observations: Floats) -> Floats:
    """One input for each hole and count, since one seed more changes where a handful ends."""
    inputs = np.zeros((len(observations), len(ROWS) * COUNTS + len(OTHERS)), np.float32)
    counts = np.minimum(observations[:, ROWS], COUNTS - 1).astype(int)
    np.put_along_axis(inputs, counts + COUNTS * np.arange(len(ROWS)), 1, axis=1)
    inputs[:, -len(OTHERS):] = np.sqrt(observations[:, OTHERS])
    return inputs


def forward(weights: list[Floats], observations: Floats) -> list[Floats]:
    """Every layer's values. The last are those of the holes."""
    layers = [encode(observations)]
    for matrix in weights[:-1]:
        layers.append(np.maximum(layers[-1] @ matrix, 0))
    return [*layers, layers[-1] @ weights[-1]]


def gradients(weights: list[Floats], layers: list[Floats], error: Floats) -> list[Floats]:
    found = [layers[-2].T @ error]
    for depth in range(len(weights) - 1, 0, -1):
        error = (error @ weights[depth].T) * (layers[depth] > 0)
        found.insert(0, layers[depth - 1].T @ error)
    return found


def train(steps: int, openings: str, random: np.random.Generator) -> list[Floats]:
    games = congkak.Games(GAMES, goal="seeds", openings=openings, seed=1)
    seen, choosing = games.observe(), games.legal.any(axis=2)
    sizes = [encode(seen[0]).shape[1], HIDDEN, HIDDEN, HOLES]
    weights = [random.normal(0, 0.1, shape).astype(np.float32) for shape in zip(sizes, sizes[1:])]
    means, squares = [0 * matrix for matrix in weights], [0 * matrix for matrix in weights]
    layers = forward(weights, seen[choosing])
    for step in range(steps):
        explores = random.random((len(layers[-1]), 1)) < EXPLORATION
        scores = np.where(explores, random.random(layers[-1].shape), layers[-1])
        picks = np.where(games.legal[choosing], scores, -np.inf).argmax(axis=1)
        holes = np.zeros((GAMES, 2), int)
        holes[choosing] = picks + 1
        chose, old_layers, old_lead = choosing, layers, seen[..., HOLES] - seen[:, ::-1, HOLES]
        margins, done = games.step(holes)

        seen, choosing = games.observe(), games.legal.any(axis=2)
        layers = forward(weights, seen[choosing])
        best = np.zeros((GAMES, 2), np.float32)
        best[choosing] = np.where(games.legal[choosing], layers[-1], -np.inf).max(axis=1)
        # What the next chooser gains, the other loses. A blind choice is taken to be level.
        future = DISCOUNT * SEEDS_PER_UNIT * (best - best[:, ::-1])
        lead = np.where(done[:, None], margins, seen[..., HOLES] - seen[:, ::-1, HOLES] + future)
        targets = (lead - old_lead)[chose] / SEEDS_PER_UNIT

        error = (old_layers[-1] - targets[:, None]) * np.eye(HOLES, dtype=np.float32)[picks]
        rate = 0.003 * min(step / 200, 1 - step / steps)
        for i, gradient in enumerate(gradients(weights, old_layers, error)):  # Adam
            means[i] += 0.1 * (gradient - means[i])
            squares[i] += 0.01 * (gradient * gradient - squares[i])
            weights[i] -= rate * means[i] / (np.sqrt(squares[i]) + 1e-4)
    return weights


def main() -> None:
    parser = argparse.ArgumentParser(description="Trains a network by self-play, or plays it.")
    parser.add_argument("job", choices=["train", "play"])
    parser.add_argument("weights", help="a file ending in .npz")
    parser.add_argument("--steps", type=int, default=20_000, help=f"of {GAMES} games each")
    parser.add_argument("--openings", default="random:6", help="start, random:N or a file")
    options = parser.parse_args()
    if options.job == "train":
        np.savez(options.weights, *train(options.steps, options.openings, np.random.default_rng(1)))
        return
    weights = list(np.load(options.weights).values())
    congkak.run(batch=256, choose_all=lambda observations, legal: 1 + np.where(
        legal, forward(weights, observations)[-1], -np.inf).argmax(axis=1))


if __name__ == "__main__":
    main()
