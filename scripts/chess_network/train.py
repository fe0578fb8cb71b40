"""Trains the network on a folder's labelled positions, and writes it into the package.

It saves its state in the folder every minute or so, and goes on from there when it is run again.
It reads the folder afresh each time, so `generate` can go on filling it.
"""

import argparse
import time
from collections.abc import Sequence
from pathlib import Path

import numpy as np

from boardgames.storage.atomic import replacing
from scripts.chess_network import gradient, shards
from scripts.chess_network.gradient import SLICE, SLICES, Weights, zeros
from scripts.chess_network.shards import Array

# isort: split
from boardgames.ai.compiled.layers import HIDDEN, LAST_HIDDEN, Layers
from boardgames.ai.compiled.vectors import CEILING
from boardgames.games.chess.kernel import network
from boardgames.games.chess.kernel.network import (
    OUTPUTS,
    ROWS,
    UNITS,
    ZONE_ROWS,
    ZONES,
)

BATCH = 16_384
RATE, WARM_UP, DECAY = 0.0015, 300, 0.01
STEPS_A_ROUND, FILES_A_ROUND = 1_000, 48
HELD_OUT_EVERY = 5
SAMPLE, SAMPLE_SIZE = Path(__file__).parents[2] / "tests" / "samples" / "network-scores.tsv", 200

# Each row is the sum of its zone's own part and one that all zones share. What is learned in one
# zone then serves the others, where the king is seldom found.
SHAPES = {
    "own": (SLICES, ZONES, ZONE_ROWS, SLICE),
    "shared": (SLICES, 1, ZONE_ROWS, SLICE),
    "bias": (SLICES, SLICE),
    "first": (OUTPUTS, UNITS, HIDDEN),
    "first_biases": (OUTPUTS, HIDDEN),
    "shortcut": (OUTPUTS, HIDDEN),
    "second": (OUTPUTS, 2 * HIDDEN, LAST_HIDDEN),
    "second_biases": (OUTPUTS, LAST_HIDDEN),
    "last": (OUTPUTS, LAST_HIDDEN),
    "last_bias": (OUTPUTS, 1),
}
LIMITS = {"own": 1.0, "shared": 2.0, "bias": 4.0, "first": 1.0}
"""With these, no sum in whole numbers can overflow."""
FIRST_SPREADS = {"shared": 0.03, "first": 0.05, "shortcut": 0.3, "second": 0.25, "last": 0.2}
FIRST_VALUES = {"bias": 0.2, "first_biases": 0.3, "second_biases": 0.2}


class Learner:
    def __init__(self) -> None:
        self.steps = 0
        self.parts = {name: zeros(4, *shape) for name, shape in SHAPES.items()}
        """For each: the weights, their slope, and Adam's two running means."""
        self._table, rng = zeros(SLICES, ROWS, SLICE), np.random.default_rng(1)
        for name, spread in FIRST_SPREADS.items():
            shape = SHAPES[name]  # Every set of layers starts alike.
            self.parts[name][0] = rng.normal(0, spread, shape if name == "shared" else shape[1:])
        for name, value in FIRST_VALUES.items():
            self.parts[name][0] = value

    def weights(self) -> Weights:
        own, shared, bias, *layers = (part[0] for part in self.parts.values())
        np.add(own, shared, out=self._table.reshape(own.shape))
        return Weights(self._table, bias, Layers(*layers))

    def learn(self, rows: Array, rate: float) -> float:
        own, shared, bias, *layers = (part[1] for part in self.parts.values())
        slopes = Weights(own.reshape(self._table.shape), bias, Layers(*layers))
        _, error = gradient.run(self.weights(), gradient.by_pieces(rows), slopes)
        own.sum(axis=1, keepdims=True, out=shared)
        for name, part in self.parts.items():
            gradient.adam(*part.reshape(4, -1), rate, DECAY, LIMITS.get(name, 16.0))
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
        """As `network` reads them."""
        table, bias, layers = self.weights()
        rows = np.rint(table.transpose(1, 0, 2).reshape(ROWS, UNITS) * CEILING).astype(np.int16)
        low = rows.astype(np.int8)
        with replacing(path) as file:
            np.savez_compressed(
                file,
                rows=low,
                carries=((rows - low) >> 8).astype(np.int8),
                bias=np.rint(bias.ravel() * CEILING).astype(np.int16),
                **layers._asdict(),
            )


def batches(paths: Sequence[Path], seed: int) -> Array:
    """A round's worth of positions, from some of the files, shuffled."""
    rng = np.random.default_rng(seed)
    each = -(-STEPS_A_ROUND * BATCH // FILES_A_ROUND)
    chosen = np.resize(rng.permutation(len(paths)), FILES_A_ROUND).tolist()
    # All are opened at once, before `generate` can delete the oldest.
    files = [np.load(paths[number], mmap_mode="r") for number in chosen]
    parts = [rows.take(rng.choice(len(rows), each, replace=False), axis=0) for rows in files]
    order = rng.permutation(STEPS_A_ROUND * BATCH).reshape(STEPS_A_ROUND, BATCH)
    return np.concatenate(parts).take(order, axis=0)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    meaning = "positions to learn from, with repeats (1,400)"
    parser.add_argument("--millions", type=float, default=1_400, help=meaning)
    parser.add_argument("--out", type=Path, help="for a trial, in place of the package's file")
    parser.add_argument("--stop-at", type=float, default=1, help="a share at which to pause (1)")
    options = parser.parse_args()
    if len(paths := shards.paths_in(options.folder)) < 2:
        raise SystemExit(f"{options.folder} has too few positions")
    held_out = gradient.by_pieces(np.load(paths[0])[::HELD_OUT_EVERY])
    learner, state = Learner(), options.folder / "training.npz"
    if state.exists():
        learner.load(state)
    steps = int(options.millions * 1e6 / BATCH)
    while learner.steps < steps * options.stop_at:
        errors, began = [], time.monotonic()
        for rows in batches(shards.paths_in(options.folder)[1:], learner.steps)[
            : steps - learner.steps
        ]:
            rate = RATE * min((learner.steps + 1) / WARM_UP, 1 - learner.steps / steps)
            errors.append(learner.learn(rows, rate))
        learner.save(state)
        print(
            f"{learner.steps / steps:5.1%}: error {np.mean(errors):.5f},"
            f" held out {gradient.run(learner.weights(), held_out)[1]:.5f},"
            f" {len(errors) * BATCH / (time.monotonic() - began):,.0f} positions a second",
            flush=True,
        )
    if learner.steps < steps and not options.out:
        return
    learner.export(options.out or Path(network.__file__).with_name(network.FILE))
    sample = held_out[:: len(held_out) // SAMPLE_SIZE]
    scores = zip(sample, gradient.run(learner.weights(), sample)[0], strict=True)
    path = options.out.with_suffix(".tsv") if options.out else SAMPLE
    path.write_text("".join(f"{shards.as_fen(row)}\t{x:.1f}\n" for row, x in scores))


if __name__ == "__main__":
    main()
