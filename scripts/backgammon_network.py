"""Train the backgammon example's network, on positions that GNU Backgammon plays and labels.

It needs the package gnubg-nn, from benchmarks/requirements.txt. The positions are kept in FOLDER.
"""

import argparse
import math
from itertools import pairwise
from pathlib import Path
from random import Random

import gnubg_nn
import numpy as np
from numpy.typing import NDArray
from threadpoolctl import threadpool_limits

from backgammon.network import PLACES, UNITS, WEIGHTS, Floats
from backgammon.rules import MEN, START

POSITIONS_IN_A_FILE = 1_000_000
BEST_KEPT, OTHERS_KEPT = 3, 2
"""Of the positions that a roll can lead to."""
RANDOM_PLAYS = (0.0, 0.03, 0.1, 0.3, 0.8)
"""Each side of each game plays one of these shares of its moves at random, as a beginner might."""
SIZES = (PLACES * UNITS.shape[1], 384, 64, 1)
BATCH, RATE, WARM_UP_STEPS = 1_024, 0.002, 500

Rows = NDArray[np.uint8]


def labelled_positions(seed: int) -> tuple[Rows, Floats]:
    """The men of the side to roll and of the other, and the first one's chance to win."""
    rng, rows, labels = Random(seed), bytearray(), list[float]()
    while len(labels) < POSITIONS_IN_A_FILE:
        board = [list(START[1:])] * 2  # GNU Backgammon has the side to move second.
        errors = rng.choices(RANDOM_PLAYS, (4, 4, 3, 2, 1), k=2)
        while any(board[0]):
            keys = gnubg_nn.moves(board, rng.randint(1, 6), rng.randint(1, 6))
            children = [gnubg_nn.board_from_position_key(key) for key in keys] or [board]
            turned = [[list(mover), list(other)] for other, mover in children]
            scored = sorted((gnubg_nn.probabilities(each, 0)[0], each) for each in turned)
            rest = scored[BEST_KEPT:]
            for chance, (mover, other) in scored[:BEST_KEPT] + rng.sample(
                rest, min(len(rest), OTHERS_KEPT)
            ):
                rows += bytes([MEN - sum(other), *other, MEN - sum(mover), *mover])
                labels.append(chance)
            errors.reverse()
            _, board = rng.choice(scored) if rng.random() < errors[0] else scored[0]
    return np.frombuffer(rows, np.uint8).reshape(-1, PLACES), np.array(labels, np.float32)


def forward(weights: list[Floats], rows: Rows) -> list[Floats]:
    """The inputs, and each layer's outputs."""
    layers = [UNITS.take(rows, 0).reshape(len(rows), -1)]
    for index in range(0, len(weights), 2):
        sums = layers[-1] @ weights[index] + weights[index + 1]
        layers.append(np.maximum(sums, 0, out=sums) if index + 2 < len(weights) else sums)
    return layers


def errors_of(log_odds: Floats, labels: Floats) -> Floats:
    errors: Floats = (1 + np.tanh(log_odds / 2)) / 2 - labels[:, None]
    return errors


def train(rows: Rows, labels: Floats, steps: int) -> list[Floats]:
    """Adam on the cross-entropy, with a rate that falls to zero."""
    rng = np.random.default_rng(0)
    weights: list[Floats] = []
    for inputs, outputs in pairwise(SIZES):
        matrix = rng.normal(0, 1 / math.sqrt(inputs), (inputs, outputs))
        weights += [matrix.astype(np.float32), np.zeros(outputs, np.float32)]
    means, squares = ([np.zeros_like(each) for each in weights] for _ in range(2))
    for step in range(1, steps + 1):
        picked = rng.integers(0, len(rows), BATCH)
        *layers, output = forward(weights, rows[picked])
        error = errors_of(output, labels[picked])
        if step % 5_000 == 0:
            print(f"Step {step:,}: mean error {np.abs(error).mean():.4f}", flush=True)
        gradients: list[Floats] = []
        for index in reversed(range(len(layers))):
            gradients[:0] = layers[index].T @ error, error.sum(0)
            if index:
                error = np.dot(error, weights[2 * index].T) * (layers[index] > 0)
        rate = RATE * min(step / WARM_UP_STEPS, 1 - step / steps)
        for weight, gradient, mean, square in zip(weights, gradients, means, squares, strict=True):
            gradient += 1e-12  # Numbers that decay to nearly zero are very slow.
            mean += 0.1 * (gradient - mean)
            square += 0.005 * (gradient * gradient - square)
            weight -= rate * mean / (np.sqrt(square) + 1e-6)
    return weights


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--millions", type=int, default=8, help="of positions")
    parser.add_argument("--steps", type=int, default=100_000)
    options = parser.parse_args()
    options.folder.mkdir(parents=True, exist_ok=True)
    paths = [options.folder / f"{seed}.npz" for seed in range(options.millions)]
    for seed, path in enumerate(paths):
        if not path.exists():
            np.savez(path, *labelled_positions(seed))
    rows, labels = map(np.concatenate, zip(*(np.load(p).values() for p in paths), strict=True))
    with threadpool_limits(1):
        weights = train(rows, labels, options.steps)
    np.savez_compressed(WEIGHTS, *(each.astype(np.float16) for each in weights))


if __name__ == "__main__":
    main()
