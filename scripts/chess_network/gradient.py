"""The network's error on some positions, and its slope, in compiled code.

The rows of weights are kept in slices of `WIDTH` units. One slice of them all fits the processor's
cache and one row of it fits the registers, so each pass goes through the positions slice by slice.
"""

import math

import numba
import numpy as np

from scripts.chess_network.lanes import WIDTH, below_one, clipped, get, put, spread, total
from scripts.chess_network.shards import FACTS, SCORE_SHIFT, Array, unpack

# isort: split
from boardgames.ai.compiled.machine import allocate
from boardgames.games.chess.kernel.network import (
    CENTIPAWNS,
    ROWS,
    UNITS,
    output_of,
    row_of,
    view_of,
)

SLICES = UNITS // WIDTH
CHUNK = 2048
KNEE = 340 / CENTIPAWNS
"""Scores are compared as x / sqrt(x*x + KNEE*KNEE). Near zero that is like the chance of winning,
but it levels off more slowly, so that more is still better in a position that is won."""

_fast = numba.njit(fastmath=True, error_model="numpy")


@_fast  # type: ignore[untyped-decorator]
def _list_inputs(rows: Array, inputs: Array, counts: Array) -> None:
    men = np.zeros((32, 3), np.int64)
    for number in range(len(rows)):
        counts[number] = unpack(rows[number], men)
        for waiting in range(2):
            side = rows[number, FACTS] & 1 ^ waiting
            zone, turning = view_of(men[side, 0], side)
            for at in range(counts[number]):
                row = row_of(zone, turning, men[at, 1] ^ side, men[at, 2], men[at, 0])
                inputs[number, waiting, at] = row


@_fast  # type: ignore[untyped-decorator]
def _forward(weights: tuple[Array, ...], inputs: Array, counts: Array, units: Array) -> Array:
    table, bias, outputs, output_biases = weights
    scores = np.zeros(len(counts), np.float32)
    for part in range(SLICES):
        for number, count in enumerate(counts):
            for waiting in range(2):
                own = get(bias, part)
                for at in range(count):
                    own = own + get(table, part * ROWS + inputs[number, waiting, at])
                own = clipped(own)
                put(units, 2 * (part * CHUNK + number) + waiting, own)
                scales = get(outputs, (2 * output_of(count) + waiting) * SLICES + part)
                scores[number] += total(own * own * scales)
    for number, count in enumerate(counts):
        scores[number] += output_biases[output_of(count)]
    return scores


@_fast  # type: ignore[untyped-decorator]
def _backward(
    outputs: Array,
    slopes: tuple[Array, ...],
    inputs: Array,
    counts: Array,
    units: Array,
    pulls: Array,
) -> None:
    table, bias, output_slopes, output_biases = slopes
    for part in range(SLICES):
        for number, count in enumerate(counts):
            for waiting in range(2):
                own, pull = get(units, 2 * (part * CHUNK + number) + waiting), spread(pulls[number])
                output = (2 * output_of(count) + waiting) * SLICES + part
                put(output_slopes, output, get(output_slopes, output) + pull * own * own)
                back = (pull + pull) * below_one(own) * get(outputs, output)
                put(bias, part, get(bias, part) + back)
                for at in range(count):
                    row = part * ROWS + inputs[number, waiting, at]
                    put(table, row, get(table, row) + back)
    for number, count in enumerate(counts):
        output_biases[output_of(count)] += pulls[number]


def zeros(*shape: int) -> Array:
    """Of float32, beginning on a cache line."""
    return allocate(math.prod(shape) // 2).view(np.float32).reshape(shape)


def run(
    weights: tuple[Array, ...], rows: Array, slopes: tuple[Array, ...] | None = None
) -> tuple[Array, float]:
    """The scores in centipawns, and their mean squared error. Its slope is added to `slopes`."""
    inputs, counts = np.empty((len(rows), 2, 32), np.int16), np.empty(len(rows), np.int64)
    _list_inputs(rows, inputs, counts)
    wanted = (rows[:, FACTS] >> SCORE_SHIFT).astype(np.float32) / CENTIPAWNS
    wanted /= np.hypot(wanted, KNEE)
    units = zeros(SLICES, CHUNK, 2, WIDTH)
    scores, error = np.empty(len(rows), np.float32), 0.0
    for start in range(0, len(rows), CHUNK):
        some = slice(start, start + CHUNK)
        scores[some] = _forward(weights, inputs[some], counts[some], units)
        size = np.hypot(scores[some], KNEE)
        miss = (scores[some] / size - wanted[some]) / 2
        error += float(miss @ miss)
        if slopes:
            _backward(weights[2], slopes, inputs[some], counts[some], units, miss / size**3)
    return scores * CENTIPAWNS, error / len(rows)


@_fast  # type: ignore[untyped-decorator]
def adam(
    weights: Array,
    slope: Array,
    mean: Array,
    square: Array,
    rate: float,
    decay: float,
    limit: float,
) -> None:
    """One step on flat arrays. It leaves the slope at zero."""
    step, kept, most = np.float32(rate), np.float32(1 - rate * decay), np.float32(limit)
    tiny = np.float32(1e-12)  # Numbers that fade any nearer to zero become very slow to work with.
    for at in range(len(weights)):
        pull = slope[at] + tiny
        mean[at] += np.float32(0.1) * (pull - mean[at])
        square[at] += np.float32(0.002) * (pull * pull - square[at])
        moved = kept * weights[at] - step * mean[at] / (np.sqrt(square[at]) + np.float32(1e-6))
        weights[at], slope[at] = min(max(moved, -most), most), 0
