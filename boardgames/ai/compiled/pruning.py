"""Futility pruning and late move reductions."""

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
from boardgames.ai.compiled.machine import Pointer, divide, helper, offset, word
from boardgames.ai.compiled.memory import CUT_NODE, CUTOFFS, FRAME, MARGIN, REDUCED, STATIC
from boardgames.ai.compiled.ordering import KILLER_RANK, history, noisy_history

PLY = 64
"""Reductions are summed in fractions of a ply: this many make one."""

_LOGS = np.log(np.maximum(np.arange(64), 1))
_REDUCTIONS = (PLY * (0.62 + np.outer(_LOGS, _LOGS) / 2.5)).astype(np.int16)


@helper
def is_good_noisy(entry: int) -> bool:
    return entry & (NOISY_BIT | LOSING_BIT) == NOISY_BIT


@helper
def _base_reduction(depth: int, tried: int) -> int:
    return word(_REDUCTIONS[min(depth, 63), min(tried + 1, 63)])


@helper
def is_improving(frame: Pointer) -> bool:
    """Whether the position has got better since the last turn."""
    return frame[STATIC] > frame[STATIC - 2 * FRAME]


@helper
def is_futile(
    memory: Pointer, frame: Pointer, entry: int, depth: int, tried: int, alpha: int
) -> bool:
    """Whether a late move near the horizon can be skipped."""
    if entry & NOISY_BIT:
        return entry & LOSING_BIT != 0 and depth <= 3
    if tried >= (3 + depth * depth) >> (0 if is_improving(frame) else 1):
        return True
    move_history = history(memory, frame, entry & MOVE_MASK)
    depth_left = max(
        depth - 1 - _base_reduction(depth, tried) // PLY + divide(move_history, 9_000), 0
    )
    if (entry & LOSING_BIT and depth_left <= 3) or (depth <= 4 and move_history < -3_000 * depth):
        return True
    return depth_left <= 8 and alpha - frame[STATIC] > memory[MARGIN] * (9 + 8 * depth_left) // 9


@helper
def reduction(memory: Pointer, frame: Pointer, entry: int, depth: int, tried: int) -> int:
    """How much to reduce the move that has just been made, in units of 1 / PLY."""
    child, parts = offset(frame, FRAME), _base_reduction(depth, tried)
    if entry & NOISY_BIT:
        parts -= PLY * (1 + is_good_noisy(entry))
        parts -= divide(noisy_history(memory, frame, entry & MOVE_MASK), 128)
    else:
        parts += PLY * ((entry & LOSING_BIT != 0) - (entry >> ORDER_SHIFT >= KILLER_RANK))
        parts -= divide(history(memory, frame, entry & MOVE_MASK), 128)
    # Reduce more at an expected cut node, after many cutoffs among siblings, and if not improving.
    parts += 96 * frame[CUT_NODE] + 56 * (child[CUTOFFS] > 2) + 40 * (not is_improving(frame))
    is_forced = frame[FLAGS] & FORCING or child[FLAGS] & (FORCING | OVER)
    return parts - PLY if is_forced else parts


@helper
def hindsight_adjustment(memory: Pointer, frame: Pointer, gain: int) -> int:
    """Plies to add or take away, now that the reduced move before is seen to `gain` this much."""
    reduced = frame[REDUCED - FRAME]
    return (reduced >= 3 and gain > 0) - (reduced >= 1 and gain < -memory[MARGIN])
