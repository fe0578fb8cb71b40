"""The network's error on some positions, and its slope.

The accumulators are in compiled code, and the small layers after them in numpy. The rows of weights
are kept in slices of `SLICE` units. One king zone of one slice fits the processor's cache, and one
row of it the registers. So each pass goes slice by slice, and through the views zone by zone.
"""

import math
from typing import Any, NamedTuple

import numba
import numpy as np

from scripts.chess_network.lanes import WIDTH, clipped, get, prefetch, put, unless_clipped
from scripts.chess_network.shards import FACTS, OCCUPIED, SCORE_SHIFT, Array, unpack

# isort: split
from boardgames.ai.compiled.layers import HIDDEN, Layers
from boardgames.ai.compiled.machine import allocate
from boardgames.games.chess.kernel.network import (
    CENTIPAWNS,
    OUTPUTS,
    ROWS,
    UNITS,
    ZONE_ROWS,
    row_of,
    view_of,
)

SLICE = 2 * WIDTH
"""Its second half has the partners of the units in its first."""
SLICES = UNITS // SLICE
CHUNK, AHEAD = 8_192, 3
KNEE = 340 / CENTIPAWNS
"""Scores are compared as x / sqrt(x*x + KNEE*KNEE). Near zero that is like the chance of winning,
but it levels off more slowly, so that more is still better in a position that is won."""

_fast = numba.njit(fastmath=True, error_model="numpy")


class Weights(NamedTuple):
    """Each array of the `layers` has a first axis for their sets."""

    table: Array
    bias: Array
    layers: Layers

    def set_of_layers(self, number: int) -> Layers:
        return Layers(*(part[number] for part in self.layers))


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
                inputs[2 * number + waiting, at] = row


@_fast  # type: ignore[untyped-decorator]
def _forward(
    table: Array, bias: Array, inputs: Array, counts: Array, views: Array, units: Array, out: Array
) -> None:
    """Fill `units`, in the order of `views`, and put the products of their pairs in `out`."""
    for part in range(SLICES):
        for place, view in enumerate(views):
            prefetch(out, views[min(place + AHEAD, len(views) - 1)] * SLICES + part)
            one, other = get(bias, 2 * part), get(bias, 2 * part + 1)
            for at in range(counts[view // 2]):
                row = 2 * (part * ROWS + inputs[view, at])
                one, other = one + get(table, row), other + get(table, row + 1)
            one, other, kept = clipped(one), clipped(other), 2 * (2 * CHUNK * part + place)
            put(units, kept, one)
            put(units, kept + 1, other)
            put(out, view * SLICES + part, one * other)


@_fast  # type: ignore[untyped-decorator]
def _backward(
    table: Array, bias: Array, inputs: Array, counts: Array, views: Array, units: Array, by: Array
) -> None:
    """Add to the slopes in `table` and `bias`, given those `by` the products."""
    for part in range(SLICES):
        for place, view in enumerate(views):
            prefetch(by, views[min(place + AHEAD, len(views) - 1)] * SLICES + part)
            pull, kept = get(by, view * SLICES + part), 2 * (2 * CHUNK * part + place)
            one, other = get(units, kept), get(units, kept + 1)
            one, other = unless_clipped(one, pull * other), unless_clipped(other, pull * one)
            _add(bias, 2 * part, one, other)
            for at in range(counts[view // 2]):
                _add(table, 2 * (part * ROWS + inputs[view, at]), one, other)


@_fast  # type: ignore[untyped-decorator]
def _add(slopes: Array, row: int, one: Any, other: Any) -> None:
    put(slopes, row, get(slopes, row) + one)
    put(slopes, row + 1, get(slopes, row + 1) + other)


def _squashed(scores: Array) -> Array:
    return np.asarray(scores / np.hypot(scores, KNEE) / 2)


def _run_layers(layers: Layers, products: Array, wanted: Array, slopes: Layers | None) -> Array:
    """The scores. With `slopes`, it adds to those, and replaces the products by their slopes."""
    hidden = products @ layers.first + layers.first_biases
    plain = hidden.clip(0, 1)
    both = np.hstack([plain, plain * plain])
    last = np.maximum(both @ layers.second + layers.second_biases, 0)
    scores: Array = last @ layers.last + hidden @ layers.shortcut + layers.last_bias
    if slopes:
        pull = (_squashed(scores) - wanted) / np.hypot(scores, KNEE) ** 3
        by_last = np.outer(pull, layers.last) * (last > 0)
        by_both = by_last @ layers.second.T
        by_hidden = (by_both[:, :HIDDEN] + 2 * plain * by_both[:, HIDDEN:]) * (hidden == plain)
        by_hidden += np.outer(pull, layers.shortcut)
        first = (by_hidden.T @ products).T, by_hidden.sum(0), pull @ hidden
        found = *first, both.T @ by_last, by_last.sum(0), pull @ last, pull.sum()
        for total, more in zip(slopes, found, strict=True):
            total += more
        np.matmul(by_hidden, layers.first.T, out=products)
    return scores


def zeros(*shape: int) -> Array:
    """Of float32, beginning on a cache line."""
    return allocate(math.prod(shape) // 2).view(np.float32).reshape(shape)


_UNITS, _PRODUCTS = zeros(SLICES, 2 * CHUNK, SLICE), zeros(CHUNK, UNITS)


def run(weights: Weights, rows: Array, slopes: Weights | None = None) -> tuple[Array, float]:
    """The scores in centipawns, and their mean squared error. Its slope is added to `slopes`.

    The rows must be in the order of `by_pieces`.
    """
    inputs, counts = np.empty((2 * len(rows), 32), np.int16), np.empty(len(rows), np.int64)
    _list_inputs(rows, inputs, counts)
    wanted = _squashed((rows[:, FACTS] >> SCORE_SHIFT).astype(np.float32) / CENTIPAWNS)
    scores = np.empty(len(rows), np.float32)
    for start in range(0, len(rows), CHUNK):
        some = slice(start, start + CHUNK)
        own_inputs = inputs[2 * start : 2 * (start + CHUNK)]
        views = np.argsort(own_inputs[:, 0] // ZONE_ROWS, kind="stable")
        chunk = own_inputs, counts[some], views, _UNITS, _PRODUCTS
        _forward(weights.table, weights.bias, *chunk)
        ends = np.searchsorted((counts[some] - 1) // 4, np.arange(OUTPUTS + 1))
        for number in np.flatnonzero(np.diff(ends)).tolist():
            own = slice(*ends[number : number + 2])
            layers, own_slopes = (
                weights.set_of_layers(number),
                slopes and slopes.set_of_layers(number),
            )
            scores[some][own] = _run_layers(layers, _PRODUCTS[own], wanted[some][own], own_slopes)
        if slopes:
            _backward(slopes.table, slopes.bias, *chunk)
    return scores * CENTIPAWNS, float(np.square(_squashed(scores) - wanted).mean())


def by_pieces(rows: Array) -> Array:
    """The rows in the order of their numbers of pieces, which choose their sets of layers."""
    pieces = np.unpackbits(rows[:, [OCCUPIED]].copy().view(np.uint8), axis=1).sum(
        axis=1, dtype=np.uint8
    )
    return rows.take(np.argsort(pieces, kind="stable"), axis=0)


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
