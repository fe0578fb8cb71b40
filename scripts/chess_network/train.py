"""Trains the network on a folder's labelled positions, and writes it into the package.

It saves its state in the folder every minute or so, and goes on from there when it is run again.
"""

import argparse
import math
import time
from pathlib import Path

import numpy as np

from boardgames.storage.atomic import replacing
from scripts.chess_network import gradient, shards
from scripts.chess_network.gradient import SLICES, zeros
from scripts.chess_network.lanes import WIDTH
from scripts.chess_network.shards import Array

# isort: split
from boardgames.ai.compiled.vectors import CEILING
from boardgames.games.chess.kernel import network
from boardgames.games.chess.kernel.network import (
    OUTPUT_SCALE,
    OUTPUTS,
    ROWS,
    UNITS,
    ZONE_ROWS,
    ZONES,
)

BATCH = 16_384
RATE, WARM_UP, DECAY = 0.002, 300, 0.01
HELD_OUT = 200_000
STEPS_BETWEEN_SAVES = 1_000
SAMPLE, SAMPLE_SIZE = Path(__file__).parents[2] / "tests" / "samples" / "network-scores.tsv", 200

# Each row is the sum of its zone's own part and one that all zones share. What is learned in one
# zone then serves the others, where the king is seldom found.
SHAPES = {
    "own": (SLICES, ZONES, ZONE_ROWS, WIDTH),
    "shared": (SLICES, 1, ZONE_ROWS, WIDTH),
    "bias": (SLICES, WIDTH),
    "outputs": (OUTPUTS, 2, SLICES, WIDTH),
    "output_biases": (OUTPUTS,),
}
LIMITS = {
    "own": 1.0,
    "shared": 2.0,
    "bias": 4.0,
    "outputs": 127 / OUTPUT_SCALE,
    "output_biases": 4.0,
}
"""With these, 32 rows and the bias cannot overflow 16 bits."""


class Learner:
    def __init__(self) -> None:
        self.steps = 0
        self.parts = {name: zeros(4, *shape) for name, shape in SHAPES.items()}
        """For each: the weights, their slope, and Adam's two running means."""
        self._table, rng = zeros(SLICES, ROWS, WIDTH), np.random.default_rng(1)
        self.parts["shared"][0] = rng.normal(0, 0.03, SHAPES["shared"])
        self.parts["outputs"][0] = rng.normal(0, 0.05, SHAPES["outputs"][1:])
        self.parts["bias"][0] = 0.1

    def weights(self) -> tuple[Array, ...]:
        own, shared, *rest = (part[0] for part in self.parts.values())
        np.add(own, shared, out=self._table.reshape(own.shape))
        return self._table, *rest

    def learn(self, rows: Array, rate: float) -> float:
        own, shared, *rest = (part[1] for part in self.parts.values())
        _, error = gradient.run(self.weights(), rows, (own.reshape(self._table.shape), *rest))
        own.sum(axis=1, keepdims=True, out=shared)
        for name, part in self.parts.items():
            gradient.adam(*part.reshape(4, -1), rate, DECAY, LIMITS[name])
        self.steps += 1
        return error

    def save(self, path: Path) -> None:
        with replacing(path) as file:
            np.savez(file, allow_pickle=False, steps=self.steps, **self.parts)

    def load(self, path: Path) -> None:
        with np.load(path) as stored:
            self.steps = int(stored["steps"])
            for name, part in self.parts.items():
                part[:] = stored[name]

    def export(self, path: Path) -> None:
        """In whole numbers, as `network` reads them."""
        table, bias, outputs, output_biases = self.weights()
        rows = np.rint(table.transpose(1, 0, 2).reshape(ROWS, UNITS) * CEILING).astype(np.int16)
        low = rows.astype(np.int8)
        with replacing(path) as file:
            np.savez_compressed(
                file,
                rows=low,
                carries=((rows - low) >> 8).astype(np.int8),
                bias=np.rint(bias.ravel() * CEILING).astype(np.int16),
                outputs=np.rint(outputs.reshape(OUTPUTS, 2, UNITS) * OUTPUT_SCALE).astype(np.int16),
                output_biases=np.rint(output_biases * CEILING**2 * OUTPUT_SCALE).astype(np.int64),
            )


def read_positions(folder: Path) -> Array:
    files = [np.load(path, mmap_mode="r") for path in shards.paths_in(folder)]
    if sum(map(len, files)) < 2 * HELD_OUT:
        raise SystemExit(f"{folder} has too few labelled positions")
    return np.concatenate(files)


def batch_at(step: int, positions: Array) -> Array:
    """Each pass strides through all the positions once, in an order of its own."""
    count = len(positions)
    lap, place = divmod(step, count // BATCH)
    stride = int(np.random.default_rng(lap).integers(count // 4, count // 2))
    while math.gcd(stride, count) > 1:
        stride += 1
    rows = positions.take((place * BATCH + np.arange(BATCH)) * stride % count, axis=0)
    men = np.unpackbits(rows[:, [shards.OCCUPIED]].copy().view(np.uint8), axis=1).sum(axis=1)
    return rows[np.argsort(men, kind="stable")]  # Like positions use like weights: it is quicker.


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument(
        "--millions", type=float, default=800, help="positions to learn from, with repeats (800)"
    )
    parser.add_argument("--out", type=Path, help="for a trial, in place of the package's file")
    options = parser.parse_args()
    held_out, positions = np.split(read_positions(options.folder), [HELD_OUT])
    learner, state = Learner(), options.folder / "training.npz"
    if state.exists():
        learner.load(state)
    steps, errors, began = int(options.millions * 1e6 / BATCH), [], time.monotonic()
    while learner.steps < steps:
        rate = RATE * min((learner.steps + 1) / WARM_UP, 1 - learner.steps / steps)
        errors.append(learner.learn(batch_at(learner.steps, positions), rate))
        if learner.steps % STEPS_BETWEEN_SAVES == 0 or learner.steps == steps:
            learner.save(state)
            print(
                f"{learner.steps / steps:4.0%}: error {np.mean(errors):.5f},"
                f" held out {gradient.run(learner.weights(), held_out)[1]:.5f},"
                f" {len(errors) * BATCH / (time.monotonic() - began):,.0f} positions a second",
                flush=True,
            )
            errors, began = [], time.monotonic()
    learner.export(options.out or Path(network.__file__).with_name(network.FILE))
    sample = held_out[:: HELD_OUT // SAMPLE_SIZE]
    scores = zip(sample, gradient.run(learner.weights(), sample)[0], strict=True)
    path = options.out.with_suffix(".tsv") if options.out else SAMPLE
    path.write_text("".join(f"{shards.as_fen(row)}\t{x:.1f}\n" for row, x in scores))


if __name__ == "__main__":
    main()
