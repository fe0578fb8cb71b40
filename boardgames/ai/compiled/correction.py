"""Correction history: how far off the evaluation has been, in this search, in similar positions.

A position has six entries: one for each of the kernel's `traits`, and two for the last moves.
"""

from boardgames.ai.compiled import tuning
from boardgames.ai.compiled.history import read_history, update_history
from boardgames.ai.compiled.kernel import TURN
from boardgames.ai.compiled.machine import Pointer, call_on_state, divide, helper, mix, pointer
from boardgames.ai.compiled.memory import (
    CORRECTION_BITS,
    CORRECTIONS,
    DATA,
    FRAME,
    MARGIN,
    OWN_TRAITS,
    PLAYED,
    TRAITS,
)

FULL_CORRECTION = 16_384
"""An entry of this size corrects the evaluation by half of `tuning.CORRECTION`."""


@helper
def _slots(frame: Pointer) -> tuple[int, int, int, int, int, int]:
    traits = frame[OWN_TRAITS]
    last = (frame[PLAYED - FRAME] & 511) << 9
    return (
        _slot(frame, 0, traits),
        _slot(frame, 1, traits >> 16),
        _slot(frame, 2, traits >> 32),
        _slot(frame, 3, traits >> 48),
        _slot(frame, 4, mix(last | frame[PLAYED - 2 * FRAME] & 511)),
        _slot(frame, 5, mix(last | frame[PLAYED - 3 * FRAME] & 511)),
    )


@helper
def _slot(frame: Pointer, kind: int, key: int) -> int:
    return (
        CORRECTIONS + 2 * (kind << CORRECTION_BITS | key & (1 << CORRECTION_BITS) - 1) + frame[TURN]
    )


@helper
def correction(memory: Pointer, frame: Pointer) -> int:
    """It also puts the position's traits in its frame."""
    total = 0
    if memory[TRAITS]:
        frame[OWN_TRAITS] = call_on_state(memory[TRAITS], frame, pointer(memory[DATA]))
        for slot in _slots(frame):
            total += read_history(memory, slot)
    return divide(total * memory[tuning.CORRECTION], 2 * FULL_CORRECTION)


@helper
def update_correction(memory: Pointer, frame: Pointer, error: int, depth: int) -> None:
    """Record that a search of this depth scored `error` above the corrected evaluation."""
    if memory[TRAITS] and memory[MARGIN]:
        change = divide(memory[tuning.CORRECTION_RATE] * error * depth, memory[MARGIN])
        change = min(max(change, -4_096), 4_096)
        for slot in _slots(frame):
            update_history(memory, slot, change)
