"""Futility pruning and late move reductions."""

import numpy as np

from boardgames.ai.compiled import tuning
from boardgames.ai.compiled.kernel import (
    FLAGS,
    FORCING,
    LOSING_BIT,
    MOVE_MASK,
    NOISY_BIT,
    ORDER_SHIFT,
    OVER,
    SHARP,
)
from boardgames.ai.compiled.machine import Pointer, divide, helper, offset, word
from boardgames.ai.compiled.memory import CUT_NODE, CUTOFFS, FRAME, GAIN, REDUCED, STATIC
from boardgames.ai.compiled.nodes import gain
from boardgames.ai.compiled.ordering import KILLER_RANK, history, noisy_history
from boardgames.ai.compiled.tuning import PLY

_LOGS = (32 * np.log(np.maximum(np.arange(64), 1))).astype(np.int16)


@helper
def is_good_noisy(entry: int) -> bool:
    return entry & (NOISY_BIT | LOSING_BIT) == NOISY_BIT


@helper
def _base_reduction(memory: Pointer, depth: int, tried: int) -> int:
    logs = word(_LOGS[min(depth, 63)]) * word(_LOGS[min(tried + 1, 63)])
    return memory[tuning.REDUCTION] + (memory[tuning.REDUCTION_PER_LOGS] * logs >> 10)


@helper
def is_improving(frame: Pointer) -> bool:
    """Whether the position has got better since the last turn."""
    return frame[STATIC] > frame[STATIC - 2 * FRAME]


@helper
def is_late(memory: Pointer, frame: Pointer, depth: int, tried: int) -> bool:
    """Whether so many moves have failed that no more quiet ones are worth a try."""
    most = memory[tuning.LATE_MOVES] + memory[tuning.LATE_MOVES_PER_DEPTH_SQUARED] * depth * depth
    return tried >= most >> (7 if is_improving(frame) else 8)


@helper
def depth_left(memory: Pointer, frame: Pointer, move: int, depth: int, tried: int) -> int:
    """About how deep a quiet move would be searched, or -1 if its history is too bad for that."""
    own = history(memory, frame, move)
    if depth <= 4 and own < -memory[tuning.BAD_HISTORY_PER_DEPTH] * depth:
        return -1
    reduced = depth - 1 - _base_reduction(memory, depth, tried) // PLY
    return max(reduced + divide(own, memory[tuning.HISTORY_PER_PLY]), 0)


@helper
def is_futile(memory: Pointer, frame: Pointer, depth: int, alpha: int) -> bool:
    """Whether no quiet move with this `depth_left` can make up the way to alpha."""
    reach = memory[tuning.FUTILITY] + memory[tuning.FUTILITY_PER_DEPTH] * depth
    return depth < 0 or (depth <= 8 and alpha - frame[STATIC] > reach)


@helper
def loses_too_much(memory: Pointer, frame: Pointer, entry: int, depth: int) -> bool:
    """Whether a search of this depth is unlikely to show anything for what the move gives away."""
    if not memory[GAIN]:
        return entry & (LOSING_BIT | SHARP) == LOSING_BIT and depth <= 3
    if entry & (NOISY_BIT | SHARP):
        most = memory[tuning.NOISY_LOSS_PER_DEPTH] * depth
    else:
        most = memory[tuning.QUIET_LOSS_PER_DEPTH_SQUARED] * depth * depth
    return (
        depth <= 10 and not is_good_noisy(entry) and gain(memory, frame, entry & MOVE_MASK) < -most
    )


@helper
def reduction(memory: Pointer, frame: Pointer, entry: int, depth: int, tried: int) -> int:
    """How much to reduce the move that has just been made, in units of 1 / PLY."""
    child, move = offset(frame, FRAME), entry & MOVE_MASK
    parts = _base_reduction(memory, depth, tried)
    if entry & NOISY_BIT:
        parts -= memory[tuning.LESS_IF_NOISY]
        parts -= memory[tuning.LESS_IF_GOOD_NOISY] * is_good_noisy(entry)
        parts -= memory[tuning.LESS_PER_NOISY_HISTORY] * noisy_history(memory, frame, move) >> 13
    else:
        parts += memory[tuning.MORE_IF_LOSING] * (entry & LOSING_BIT != 0)
        parts -= memory[tuning.LESS_IF_KILLER] * (entry >> ORDER_SHIFT >= KILLER_RANK)
        parts -= memory[tuning.LESS_PER_QUIET_HISTORY] * history(memory, frame, move) >> 13
    parts += memory[tuning.MORE_AT_CUT_NODE] * frame[CUT_NODE]
    parts += memory[tuning.MORE_AFTER_CUTOFFS] * (child[CUTOFFS] > 2)
    parts += memory[tuning.MORE_UNLESS_IMPROVING] * (not is_improving(frame))
    is_forced = (frame[FLAGS] & FORCING | child[FLAGS] & (FORCING | OVER)) != 0
    return parts - memory[tuning.LESS_IF_FORCED] * is_forced


@helper
def hindsight_adjustment(memory: Pointer, frame: Pointer, gained: int) -> int:
    """Plies to add or take away, now that the reduced move before is seen to gain this much."""
    reduced = frame[REDUCED - FRAME]
    return (reduced >= 3 and gained > 0) - (reduced >= 1 and gained < -memory[tuning.HINDSIGHT])
