"""The layers of a network that follow its two accumulators, for a kernel.

    1. Each unit is clipped to between 0 and 1, and multiplied by the one `PAIRS` places on.
    2. `HIDDEN` sums of those products. Each is clipped, and also squared.
    3. `LAST_HIDDEN` sums of those, cut off at zero.
    4. One sum of the results of 2, unclipped, and of 3.

Step 2 is in whole numbers. The rest is in floats, added in a fixed order, so that every processor
gets the same score.
"""

# mypy: disable-error-code="empty-body"

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from llvmlite import ir
from numba import types
from numba.core import cgutils
from numpy.typing import NDArray

from boardgames.ai.compiled.machine import CACHE_LINE_WORDS, Pointer, Words, allocate, intrinsic
from boardgames.ai.compiled.vectors import CEILING, clipped

PAIRS, HIDDEN, LAST_HIDDEN = 32, 8, 32
_PRODUCT_SHIFT, _WEIGHT_SCALE = 4, 1_024
"""With weights of at most 1 in size, the sums of 512 products then fit 32 bits."""
_SUM_SCALE = CEILING**2 / 2**_PRODUCT_SHIFT * _WEIGHT_SCALE

# The places of the floats, which come before the weights of step 2.
_BIASES, _SHORTCUT, _SECOND = 0, HIDDEN, 2 * HIDDEN
_SECOND_BIASES = _SECOND + 2 * HIDDEN * LAST_HIDDEN
_LAST = _SECOND_BIASES + LAST_HIDDEN
_LAST_BIAS = _LAST + LAST_HIDDEN
_FLOATS = _LAST_BIAS + 2 * CACHE_LINE_WORDS

_SHORT, _INT, _FLOAT = ir.IntType(16), ir.IntType(32), ir.FloatType()


class Layers(NamedTuple):
    """Their weights, as floats. Each matrix has a row for each input."""

    first: NDArray[Any]
    first_biases: NDArray[Any]
    shortcut: NDArray[Any]
    second: NDArray[Any]
    second_biases: NDArray[Any]
    last: NDArray[Any]
    last_bias: NDArray[Any]

    def packed(self, scale: float) -> Words:
        """For `run_layers`, whose result is the network's output times `scale`.

        A copy of it must begin on a cache line, as it does itself.
        """
        units, hidden = self.first.shape
        if (
            hidden != HIDDEN
            or units % (2 * PAIRS)
            or self.second.shape != (2 * HIDDEN, LAST_HIDDEN)
        ):
            raise ValueError("the layers do not have the shape that layers.py describes")
        if np.abs(self.first).sum(axis=0).max() * _SUM_SCALE >= 2**31:
            raise ValueError("the first layer's weights are so large that a sum could overflow")
        parts = [self.first_biases, self.shortcut * scale, self.second, self.second_biases]
        floats = np.concatenate([*parts, self.last * scale, self.last_bias * scale], axis=None)
        floats = np.pad(floats, (0, _FLOATS - len(floats))).astype(np.float32)
        first = self.first.reshape(-1, PAIRS, HIDDEN).transpose(0, 2, 1).ravel()
        shorts = np.rint(first * _WEIGHT_SCALE).astype(np.int16)
        words = floats.view(np.int64), shorts.view(np.int64)
        return np.concatenate(words, out=allocate(sum(map(len, words))))


def _load(builder: Any, start: Any, kind: Any, count: int, at: Any) -> Any:
    """`count` numbers of this kind, from the one numbered `at`."""
    place = builder.gep(
        builder.bitcast(start, kind.as_pointer()),
        [ir.IntType(64)(at) if isinstance(at, int) else at],
    )
    return builder.load(builder.bitcast(place, ir.VectorType(kind, count).as_pointer()), align=32)


def _pick(builder: Any, first: Any, second: Any, lanes: Sequence[int]) -> Any:
    return builder.shuffle_vector(first, second, ir.VectorType(_INT, len(lanes))(list(lanes)))


def _add_neighbours(builder: Any, first: Any, second: Any = None) -> Any:
    """Of one vector of whole numbers, or of two that are joined."""
    count = first.type.count * (1 if second is None else 2)
    evens, odds = (_pick(builder, first, second or first, range(n, count, 2)) for n in (0, 1))
    return builder.add(evens, odds)


def _float_sum(builder: Any, terms: Sequence[Any]) -> Any:
    half = len(terms) // 2
    if not half:
        return terms[0]
    return builder.fadd(_float_sum(builder, terms[:half]), _float_sum(builder, terms[half:]))


def _folded(builder: Any, floats: Any, count: int) -> Any:
    """Its halves are added until it has `count` lanes."""
    while (half := floats.type.count // 2) >= count:
        low, high = (_pick(builder, floats, floats, range(n, n + half)) for n in (0, half))
        floats = builder.fadd(low, high)
    return floats


def _bounded(builder: Any, floats: Any, test: str, bound: float) -> Any:
    limit = floats.type([bound] * floats.type.count)
    return builder.select(builder.fcmp_ordered(test, floats, limit), floats, limit)


def _emit_sums(builder: Any, accumulators: Sequence[Any], weights: Any, units: Any) -> Any:
    """Steps 1 and 2, as one vector of `HIDDEN` whole numbers."""
    number, wide = units.type, ir.VectorType(_INT, PAIRS)
    zero = ir.VectorType(_INT, PAIRS // 2)(None)
    totals = [cgutils.alloca_once_value(builder, zero) for _ in range(HIDDEN)]
    blocks = builder.udiv(units, number(2 * PAIRS))
    for view, accumulator in enumerate(accumulators):
        with cgutils.for_range(builder, blocks) as loop:
            at = builder.mul(loop.index, number(2 * PAIRS))
            one, other = (
                clipped(
                    builder, _load(builder, accumulator, _SHORT, PAIRS, builder.add(at, number(n)))
                )
                for n in (0, PAIRS)
            )
            products = builder.lshr(builder.mul(one, other), one.type([_PRODUCT_SHIFT] * PAIRS))
            block = builder.add(builder.mul(blocks, number(view)), loop.index)
            start = builder.add(builder.mul(block, number(HIDDEN * PAIRS)), number(2 * _FLOATS))
            for unit, total in enumerate(totals):
                row = _load(
                    builder, weights, _SHORT, PAIRS, builder.add(start, number(unit * PAIRS))
                )
                terms = builder.mul(builder.sext(products, wide), builder.sext(row, wide))
                builder.store(
                    builder.add(builder.load(total), _add_neighbours(builder, terms)), total
                )
    sums = [builder.load(total) for total in totals]
    while len(sums) > 1:
        sums = [_add_neighbours(builder, *sums[at : at + 2]) for at in range(0, len(sums), 2)]
    return _add_neighbours(builder, sums[0])


def _emit_layers(builder: Any, own: Any, other: Any, weights: Any, units: Any) -> Any:
    def floats(at: int, count: int) -> Any:
        return _load(builder, weights, _FLOAT, count, at)

    narrow = ir.VectorType(_FLOAT, HIDDEN)
    sums = builder.sitofp(_emit_sums(builder, (own, other), weights, units), narrow)
    hidden = builder.fadd(
        builder.fmul(sums, narrow([1 / _SUM_SCALE] * HIDDEN)), floats(_BIASES, HIDDEN)
    )
    plain = _bounded(builder, _bounded(builder, hidden, ">", 0), "<", 1)
    squared = builder.fmul(plain, plain)
    terms = [
        builder.fmul(
            _pick(builder, plain, squared, [n] * LAST_HIDDEN),
            floats(_SECOND + n * LAST_HIDDEN, LAST_HIDDEN),
        )
        for n in range(2 * HIDDEN)
    ]
    last = _bounded(
        builder, _float_sum(builder, [*terms, floats(_SECOND_BIASES, LAST_HIDDEN)]), ">", 0
    )
    parts = [
        _folded(builder, builder.fmul(last, floats(_LAST, LAST_HIDDEN)), HIDDEN),
        builder.fmul(hidden, floats(_SHORTCUT, HIDDEN)),
        floats(_LAST_BIAS, HIDDEN),
    ]
    output = builder.extract_element(_folded(builder, _float_sum(builder, parts), 1), _INT(0))
    return builder.fptosi(output, ir.IntType(64))


@intrinsic(types.int64, _emit_layers)
def run_layers(own: Pointer, other: Pointer, weights: Pointer, units: int) -> int:
    """The output for two accumulators of `units` numbers each: a multiple of 64, up to 512."""
