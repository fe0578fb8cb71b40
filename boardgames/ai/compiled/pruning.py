"""Which moves deserve no search, or a shallower one."""

import numpy as np

from boardgames.ai.compiled.kernel import (
    FLAGS,
    FORCING,
    LOSING_BIT,
    MOVE_MASK,
    NOISY_BIT,
    ORDER_SHIFT,
    OVER,
)
from boardgames.ai.compiled.machine import (
    Pointer,
    divide,
    helper,
    offset,
    word,
)
from boardgames.ai.compiled.memory import (
    EXPECTS_CUT,
    FRAME,
    MARGIN,
    REDUCED,
    REFUTED,
    STATIC,
)
from boardgames.ai.compiled.ordering import (
    KILLER_RANK,
    history,
    noisy_history,
)

PLY = 64
"""Reductions are summed in parts of a ply, of this many."""

_LOGS = np.log(np.maximum(np.arange(64), 1))
_REDUCTIONS = (PLY * (0.62 + np.outer(_LOGS, _LOGS) / 2.5)).astype(np.int16)


@helper
def is_promising(entry: int) -> bool:
    return entry & (NOISY_BIT | LOSING_BIT) == NOISY_BIT


@helper
def _for_lateness(depth: int, tried: int) -> int:
    return word(_REDUCTIONS[min(depth, 63), min(tried + 1, 63)])


@helper
def is_rising(frame: Pointer) -> bool:
    """Whether the position has got better since the last turn."""
    return frame[STATIC] > frame[STATIC - 2 * FRAME]


@helper
def is_futile(
    memory: Pointer, frame: Pointer, entry: int, depth: int, tried: int, alpha: int
) -> bool:
    """Whether a late move near the horizon can be skipped."""
    if entry & NOISY_BIT:
        return entry & LOSING_BIT != 0 and depth <= 3
    if tried >= (3 + depth * depth) >> (0 if is_rising(frame) else 1):
        return True
    record = history(memory, frame, entry & MOVE_MASK)
    left = max(depth - 1 - _for_lateness(depth, tried) // PLY + divide(record, 9_000), 0)
    if (entry & LOSING_BIT and left <= 3) or (depth <= 4 and record < -3_000 * depth):
        return True
    return left <= 8 and alpha - frame[STATIC] > memory[MARGIN] * (9 + 8 * left) // 9


@helper
def reduction(memory: Pointer, frame: Pointer, entry: int, depth: int, tried: int) -> int:
    """In parts of a ply, for a move that has just been made."""
    child, parts = offset(frame, FRAME), _for_lateness(depth, tried)
    if entry & NOISY_BIT:
        parts -= PLY * (1 + is_promising(entry))
        parts -= divide(noisy_history(memory, frame, entry & MOVE_MASK), 128)
    else:
        parts += PLY * ((entry & LOSING_BIT != 0) - (entry >> ORDER_SHIFT >= KILLER_RANK))
        parts -= divide(history(memory, frame, entry & MOVE_MASK), 128)
    # A late move is less likely where an early one should have done, or its siblings were refuted.
    parts += 96 * frame[EXPECTS_CUT] + 56 * (child[REFUTED] > 2) + 40 * (not is_rising(frame))
    is_forced = frame[FLAGS] & FORCING or child[FLAGS] & (FORCING | OVER)
    return parts - PLY if is_forced else parts


@helper
def in_hindsight(memory: Pointer, frame: Pointer, gain: int) -> int:
    """Plies to add, now that the reduced move which led here is seen to `gain` this much."""
    reduced = frame[REDUCED - FRAME]
    return (reduced >= 3 and gain > 0) - (reduced >= 1 and gain < -memory[MARGIN])
