"""The evaluation's inner loops, compiled. A score is for side 0, and its tanh is the value.

It is the sum of two parts, each with weights for either side to move. One is an entry from two
tables for each pattern. The other is a network with two hidden layers, whose first unit also goes
straight to the output. A slot that holds 0 adds nothing, so an empty board costs nothing.
"""

import math
from collections.abc import Callable
from typing import Any, TypeVar, cast

import numba
from numba import float32, int16, int32, int64, uint8, uint64

from boardgames.ai import jit
from boardgames.ai.learning.value import NARROW, OUT, WIDE, plane_loops

F = TypeVar("F", bound=Callable[..., Any])
Array = Any

_OPTIONS = {"fastmath": True, "error_model": "numpy", "_nrt": False}
_INTS, _FLOATS, _ROWS = int32[:, ::1], float32[:, ::1], uint8[:, ::1]


def _inner(function: F) -> F:
    return cast(F, numba.extending.register_jitable(forceinline=True, **_OPTIONS)(function))


def _entry(*arguments: Any) -> Callable[[F], F]:
    decorator: Callable[[F], F] = numba.njit(int64(*arguments), cache=jit.caching(), **_OPTIONS)
    return decorator


# `inputs` has a row for each slot: its first row of weights, its highest one-hot value, its largest
# amount (or 0), and where its entries in `links` begin and end. A row of `links` is a pattern that
# contains the slot, and the slot's stride in it. A row of `patterns` is where its two tables start,
# and its current index.
FIRST, CAP, LARGEST, BEGIN, END = range(5)
# The rows of `work`.
BASE, HIDDEN, ACTIVE, TOP, GRAD = range(5)


@_inner
def _accumulate(
    work: Array, into: int, first: Array, inputs: Array, slot: int, feature: int, sign: float
) -> None:
    """Add one slot's feature to the first layer in `work[into]`, or subtract it."""
    if feature:
        row = inputs[slot, FIRST] + min(feature, inputs[slot, CAP])
        for unit in range(WIDE):
            work[into, unit] += float32(sign) * first[row, unit]
        if inputs[slot, LARGEST]:
            row, share = inputs[slot, FIRST], float32(2 * sign * feature / inputs[slot, LARGEST])
            for unit in range(WIDE):
                work[into, unit] += share * first[row, unit]


@_inner
def _refresh(
    work: Array, rows: Array, at: int, first: Array, inputs: Array, links: Array, patterns: Array
) -> None:
    """From scratch, compute the first layer into BASE, and each pattern's current index."""
    for unit in range(WIDE):
        work[BASE, unit] = first[0, unit]
    for pattern in range(len(patterns)):
        patterns[pattern, 2] = 0
    for slot in range(len(inputs)):
        feature = int64(rows[at, slot])
        if feature:
            _accumulate(work, BASE, first, inputs, slot, feature, 1.0)
            for link in range(inputs[slot, BEGIN], inputs[slot, END]):
                patterns[links[link, 0], 2] += feature * links[link, 1]


@_inner
def _weight(patterns: Array, tables: Array, pattern: int, turn: int) -> float:
    index = patterns[pattern, 2]
    own, shared = uint64(patterns[pattern, 0] + index), uint64(patterns[pattern, 1] + index)
    return tables[own, uint64(turn)] + tables[shared, uint64(turn)]  # type: ignore[no-any-return]


@_inner
def _upper_layers(work: Array, source: int, upper: Array, turn: int) -> float:
    total = work[source, 0] + upper[turn, OUT + NARROW]
    for lower in range(WIDE):
        work[ACTIVE, lower] = max(work[source, lower], float32(0))
    work[ACTIVE, 0] = 1  # The first unit went straight to the output; here it is the bias input.
    for unit in range(NARROW):
        level = float32(0)
        for lower in range(WIDE):
            level += work[ACTIVE, lower] * upper[turn, unit * WIDE + lower]
        work[TOP, unit] = level = max(level, float32(0))
        total += level * upper[turn, OUT + unit]
    return total  # type: ignore[no-any-return]


@_entry(_ROWS, int16[:, ::1], int32[::1], int32[:, :, ::1], _INTS, int64, int32[::1])
def predict(
    rows: Array, effects: Array, numbers: Array, rays: Array, after: Array, base: int, failed: Array
) -> int:
    """Predict the rows after the first, as `Effects` describes. Returns how many `failed`."""
    count = 0
    for move in range(len(numbers)):
        effect, child = numbers[move], move + 1
        fits = effects[effect, 0] >= 0
        origin = effects[effect, 1]
        for slot in range(rows.shape[1]):
            rows[child, slot] = rows[0, slot]
        for at in range(2, 2 + 3 * effects[effect, 0], 3):
            slot, feature = effects[effect, at], effects[effect, at + 1]
            amount = int64(rows[0, slot]) + effects[effect, at + 2]
            fits = fits and (feature < 0 or feature == rows[0, slot]) and 0 <= amount < 256
            rows[child, slot] = amount
        for direction in range(rays.shape[1] if origin and fits else 0):
            old = 0
            for step in range(rays.shape[2] - 1, -1, -1):
                slot = rays[origin, direction, step]
                old = old * base + (rows[child, slot] + 1 if slot else 0)
            new = int64(after[rows[0, 0], old])
            fits = fits and new >= 0
            for step in range(rays.shape[2] if fits and new != old else 0):
                if rays[origin, direction, step]:
                    rows[child, rays[origin, direction, step]] = new % base - 1
                new //= base
        if not fits:
            failed[count] = move
            count += 1
    return count


@_entry(
    _ROWS, uint64[:, ::1], float32[::1], _FLOATS, _INTS, _INTS, _INTS, _FLOATS, _FLOATS, _FLOATS
)
def score(
    rows: Array,
    words: Array,
    scores: Array,
    work: Array,
    inputs: Array,
    links: Array,
    patterns: Array,
    tables: Array,
    first: Array,
    upper: Array,
) -> int:
    """Score each row after the first, for the first one's side to move, from how the two differ.

    `words` are the same rows, eight slots at a time.
    """
    _refresh(work, rows, 0, first, inputs, links, patterns)
    base, base_turn = float32(0), -1
    for child in range(1, len(scores) + 1):
        turn = int64(rows[child, 0])
        if turn != base_turn:
            base, base_turn = float32(0), turn
            for pattern in range(len(patterns)):
                base += _weight(patterns, tables, pattern, turn)
        total = base
        for unit in range(WIDE):
            work[HIDDEN, unit] = work[BASE, unit]
        for direction in range(1, -2, -2):  # Make the changes, and then take them back.
            for word in range(words.shape[1]):
                if words[child, word] == words[0, word]:
                    continue
                for slot in range(8 * word, min(8 * word + 8, len(inputs))):
                    old, new = int64(rows[0, slot]), int64(rows[child, slot])
                    if old == new:
                        continue
                    if direction > 0:
                        _accumulate(work, HIDDEN, first, inputs, slot, old, -1.0)
                        _accumulate(work, HIDDEN, first, inputs, slot, new, 1.0)
                    for link in range(inputs[slot, BEGIN], inputs[slot, END]):
                        pattern = uint64(links[uint64(link), 0])
                        if direction > 0:
                            total -= _weight(patterns, tables, pattern, turn)
                        patterns[pattern, 2] += direction * (new - old) * links[uint64(link), 1]
                        if direction > 0:
                            total += _weight(patterns, tables, pattern, turn)
        total += _upper_layers(work, HIDDEN, upper, turn)
        scores[child - 1] = -total if rows[0, 0] else total
    return 0


@_entry(_ROWS, float32[::1], int32[::1], _FLOATS, _INTS, _INTS, _INTS, *[_FLOATS] * 6)
def gradients(
    rows: Array,
    targets: Array,
    touched: Array,
    work: Array,
    inputs: Array,
    links: Array,
    patterns: Array,
    tables: Array,
    first: Array,
    upper: Array,
    table_grads: Array,
    first_grads: Array,
    upper_grads: Array,
) -> int:
    """Sum the gradients of the cross-entropy. Returns how many table weights were `touched`."""
    count = 0
    for at in range(len(rows)):
        turn = int64(rows[at, 0])
        _refresh(work, rows, at, first, inputs, links, patterns)
        total = _upper_layers(work, BASE, upper, turn)
        for pattern in range(len(patterns)):
            total += _weight(patterns, tables, pattern, turn)
        error = float32(math.tanh(total) - targets[at])
        for pattern in range(len(patterns)):
            for table in range(2 if patterns[pattern, 2] else 0):
                entry = patterns[pattern, table] + patterns[pattern, 2]
                if table_grads[entry, turn] == 0:
                    touched[count] = 2 * entry + turn
                    count += 1
                table_grads[entry, turn] += error

        upper_grads[turn, OUT + NARROW] += error
        for lower in range(WIDE):
            work[GRAD, lower] = 0
        for unit in range(NARROW):
            if work[TOP, unit] > 0:
                upper_grads[turn, OUT + unit] += error * work[TOP, unit]
                gradient = error * upper[turn, OUT + unit]
                for lower in range(WIDE):
                    work[GRAD, lower] += gradient * upper[turn, unit * WIDE + lower]
                for lower in range(WIDE):
                    upper_grads[turn, unit * WIDE + lower] += gradient * work[ACTIVE, lower]
        for lower in range(WIDE):
            work[GRAD, lower] *= work[ACTIVE, lower] > 0
        work[GRAD, 0] = error
        for unit in range(WIDE):
            first_grads[0, unit] += work[GRAD, unit]
        for slot in range(len(inputs)):
            feature = int64(rows[at, slot])
            if feature:
                row = inputs[slot, FIRST] + min(feature, inputs[slot, CAP])
                for unit in range(WIDE):
                    first_grads[row, unit] += work[GRAD, unit]
                if inputs[slot, LARGEST]:
                    row, share = inputs[slot, FIRST], float32(2 * feature / inputs[slot, LARGEST])
                    for unit in range(WIDE):
                        first_grads[row, unit] += share * work[GRAD, unit]
    return count


@_entry(*[float32[::1]] * 4, int32[::1], float32)
def adagrad(
    weights: Array, gradients: Array, squares: Array, rates: Array, touched: Array, decay: float
) -> int:
    """Update the tables, most of whose weights are seldom used, and clear their gradients."""
    for at in touched:
        gradient, gradients[at] = gradients[at], 0
        squares[at] += gradient * gradient
        weights[at] -= decay * rates[at // 2] * gradient / math.sqrt(squares[at] + float32(1))
    return 0


@_entry(*[float32[::1]] * 4, float32)
def adam(weights: Array, gradients: Array, means: Array, squares: Array, rate: float) -> int:
    """Update the network, and clear its gradients."""
    for at in range(len(weights)):
        # The small addition keeps an unused weight's moments out of slow subnormal floats.
        gradient, gradients[at] = gradients[at] + float32(1e-12), 0
        means[at] += float32(0.1) * (gradient - means[at])
        squares[at] += float32(0.002) * (gradient * gradient - squares[at])
        weights[at] -= rate * means[at] / math.sqrt(squares[at] + float32(1e-3))
    return 0


for _loop in (plane_loops.mark_liberties, plane_loops.find_distances, plane_loops.mark_paths):
    numba.extending.register_jitable(**_OPTIONS)(_loop)
fill_planes = _entry(_ROWS, float32[:, :, ::1], *[_INTS] * 4, int32[::1], *[_INTS] * 7)(
    plane_loops.fill_planes
)
