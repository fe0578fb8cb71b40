"""Futility pruning and late move reductions."""

import numpy as np

from boardgames.ai.compiled import history, tuning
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
from boardgames.ai.compiled.ordering import KILLER_RANK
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
def safe_lead(memory: Pointer, frame: Pointer, depth: int, error: int) -> int:
    """A lead that so many plies are unlikely to undo, where the evaluation has been so far off."""
    lead = memory[tuning.REVERSE_FUTILITY] * depth
    lead -= memory[tuning.REVERSE_FUTILITY_IF_IMPROVING] * is_improving(frame)
    return lead + (memory[tuning.REVERSE_FUTILITY_PER_ERROR] * abs(error) >> 7)


@helper
def null_move_reduction(memory: Pointer, depth: int, lead: int) -> int:
    parts = memory[tuning.NULL_MOVE_REDUCTION]
    parts += memory[tuning.NULL_MOVE_REDUCTION_PER_DEPTH] * depth
    return parts // PLY + min(divide(lead, memory[tuning.NULL_MOVE_LEAD] or 200), 3)


@helper
def is_late(memory: Pointer, frame: Pointer, depth: int, tried: int) -> bool:
    """Whether so many moves have failed that no more quiet ones are worth a try."""
    most = memory[tuning.LATE_MOVES] + memory[tuning.LATE_MOVES_PER_DEPTH_SQUARED] * depth * depth
    return tried >= most >> (7 if is_improving(frame) else 8)


@helper
def depth_left(memory: Pointer, frame: Pointer, entry: int, depth: int, tried: int) -> int:
    """About how deep a quiet move would be searched, or -1 if its history is too bad for that."""
    own = history.of_quiet(memory, history.rows_of(frame), entry)
    if depth <= 4 and own < -memory[tuning.BAD_HISTORY_PER_DEPTH] * depth:
        return -1
    reduced = depth - 1 - _base_reduction(memory, depth, tried) // PLY
    return max(reduced + divide(own, memory[tuning.HISTORY_PER_PLY]), 0)


@helper
def _trails_by(frame: Pointer, alpha: int, reach: int) -> bool:
    return alpha - frame[STATIC] > reach and not frame[FLAGS] & FORCING


@helper
def is_futile(memory: Pointer, frame: Pointer, depth: int, alpha: int) -> bool:
    """Whether no quiet move with this `depth_left` can make up the way to alpha."""
    reach = memory[tuning.FUTILITY] + memory[tuning.FUTILITY_PER_DEPTH] * depth
    return depth < 0 or (depth <= 8 and _trails_by(frame, alpha, reach))


@helper
def is_futile_loss(memory: Pointer, frame: Pointer, entry: int, depth: int, alpha: int) -> bool:
    """Whether a noisy move loses material in a position that is already far below alpha."""
    reach = memory[tuning.LOSING_FUTILITY_PER_DEPTH] * depth
    is_plain_loss = entry & (LOSING_BIT | SHARP) == LOSING_BIT
    return is_plain_loss and depth <= 6 and _trails_by(frame, alpha, reach)


@helper
def loses_too_much(memory: Pointer, frame: Pointer, entry: int, depth: int) -> bool:
    """Whether a search of this depth is unlikely to show anything for what the move gives away."""
    if not memory[GAIN]:
        return entry & (LOSING_BIT | SHARP) == LOSING_BIT and depth <= 3
    if entry & (NOISY_BIT | SHARP):
        most = memory[tuning.NOISY_LOSS_PER_DEPTH] * depth
        if entry & NOISY_BIT:
            own = history.of_noisy(memory, frame, entry)
            most += memory[tuning.LOSS_PER_NOISY_HISTORY] * own >> 13
    else:
        most = memory[tuning.QUIET_LOSS_PER_DEPTH_SQUARED] * depth * depth
    return (
        depth <= 10 and not is_good_noisy(entry) and gain(memory, frame, entry & MOVE_MASK) < -most
    )


@helper
def reduction(memory: Pointer, frame: Pointer, entry: int, depth: int, tried: int) -> int:
    """How much to reduce the move that has just been made, in units of 1 / PLY."""
    child = offset(frame, FRAME)
    parts = _base_reduction(memory, depth, tried)
    if entry & NOISY_BIT:
        own = history.of_noisy(memory, frame, entry)
        parts -= memory[tuning.LESS_IF_NOISY]
        parts -= memory[tuning.LESS_IF_GOOD_NOISY] * is_good_noisy(entry)
        parts -= memory[tuning.LESS_PER_NOISY_HISTORY] * own >> 13
    else:
        own = history.of_quiet(memory, history.rows_of(frame), entry)
        parts += memory[tuning.MORE_IF_LOSING] * (entry & LOSING_BIT != 0)
        parts -= memory[tuning.LESS_IF_KILLER] * (entry >> ORDER_SHIFT >= KILLER_RANK)
        parts -= memory[tuning.LESS_PER_QUIET_HISTORY] * own >> 13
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
