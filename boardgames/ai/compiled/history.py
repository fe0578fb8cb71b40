"""Which moves have caused cutoffs so far, for ordering, pruning and reducing them.

An `entry` is a move as the kernel listed it.
"""

from boardgames.ai.compiled import tuning
from boardgames.ai.compiled.kernel import (
    CONTEXT_SHIFT,
    MOVE_MASK,
    NOISY_BIT,
    TURN,
)
from boardgames.ai.compiled.machine import Pointer, divide, helper, offset, shorts, word
from boardgames.ai.compiled.memory import (
    CONTINUATIONS,
    ENTRY,
    FRAME,
    HISTORIES,
    HISTORY,
    KILLER,
    LIST,
    MARGIN,
    NOISY_HISTORY,
    OWN_TRAITS,
    PLAYED,
    SECOND_KILLER,
    TRAIT_HISTORY,
    TRIED,
)

Slots = tuple[int, int, int, int, int]
"""A quiet move's own history, its three continuation histories, and its trait history."""

HISTORY_LIMIT = 16_384
SKIPPED = -1
"""In place of an entry whose history is to stay as it is, such as one that was pruned.
All its bits are set, so it never counts as quiet."""


@helper
def read_history(memory: Pointer, slot: int) -> int:
    return word(shorts(offset(memory, HISTORIES))[slot])


@helper
def update_history(memory: Pointer, slot: int, change: int) -> None:
    """Add a bonus or a penalty, scaled down as the history nears the limit."""
    old = read_history(memory, slot)
    shorts(offset(memory, HISTORIES))[slot] = (
        old + change - divide(old * abs(change), HISTORY_LIMIT)
    )


@helper
def rows_of(frame: Pointer) -> Slots:
    """Where the histories of this position's quiet moves begin."""
    side = frame[TURN]
    return (
        HISTORY + (side << 18),
        CONTINUATIONS + (side << 18 | (frame[PLAYED - FRAME] & 511) << 9),
        CONTINUATIONS + ((2 + side) << 18 | (frame[PLAYED - 2 * FRAME] & 511) << 9),
        CONTINUATIONS + ((2 + side) << 18 | (frame[PLAYED - 4 * FRAME] & 511) << 9),
        TRAIT_HISTORY + (side << 17 | (frame[OWN_TRAITS] >> 48 & 255) << 9),
    )


@helper
def _quiet_slots(rows: Slots, entry: int) -> Slots:
    own, low = (entry >> CONTEXT_SHIFT & 7) << 15 | entry & 0x7FFF, entry & 511
    return rows[0] + own, rows[1] + low, rows[2] + low, rows[3] + low, rows[4] + low


@helper
def _noisy_slot(frame: Pointer, entry: int) -> int:
    return NOISY_HISTORY + (frame[TURN] << 12 | (entry >> CONTEXT_SHIFT & 7) << 9 | entry & 511)


@helper
def of_quiet(memory: Pointer, rows: Slots, entry: int) -> int:
    alone, reply, follow_up, plan, trait = _quiet_slots(rows, entry)
    near = read_history(memory, reply) + read_history(memory, follow_up)
    far = read_history(memory, plan) + read_history(memory, trait)
    return read_history(memory, alone) + near + (far >> 1)


@helper
def of_noisy(memory: Pointer, frame: Pointer, entry: int) -> int:
    return read_history(memory, _noisy_slot(frame, entry))


@helper
def _update_quiet(memory: Pointer, frame: Pointer, entry: int, change: int) -> None:
    if not entry & NOISY_BIT:
        for slot in _quiet_slots(rows_of(frame), entry):
            update_history(memory, slot, change)


@helper
def _update_continuations(memory: Pointer, frame: Pointer, change: int) -> None:
    if not frame[ENTRY] & NOISY_BIT:
        for slot in _quiet_slots(rows_of(frame), frame[ENTRY])[1:4]:
            update_history(memory, slot, change)


@helper
def reward_cutoff(memory: Pointer, frame: Pointer, index: int, depth: int) -> None:
    """Reward the move at `index`, which caused a cutoff, and penalise those tried before it."""
    moves = offset(frame, LIST)
    bonus = min(memory[tuning.BONUS_PER_DEPTH] * depth - 100, memory[tuning.MAX_BONUS])
    penalty = min(memory[tuning.PENALTY_PER_DEPTH] * depth - 100, memory[tuning.MAX_PENALTY])
    is_quiet = not moves[index] & NOISY_BIT
    if is_quiet and moves[index] & MOVE_MASK != frame[KILLER]:
        frame[SECOND_KILLER], frame[KILLER] = frame[KILLER], moves[index] & MOVE_MASK
    for tried in range(index + 1):
        entry, change = moves[tried], bonus if tried == index else -penalty
        if entry != SKIPPED and entry & NOISY_BIT:
            update_history(memory, _noisy_slot(frame, entry), change)
        elif is_quiet:
            _update_quiet(memory, frame, entry, change)


@helper
def reward_gain(memory: Pointer, frame: Pointer, gained: int) -> None:
    """The move that is being searched has raised the evaluation by this much."""
    if not frame[ENTRY] & NOISY_BIT:
        change = divide(memory[tuning.BONUS_PER_MARGIN_GAINED] * gained, memory[MARGIN]) + 250
        slot = _quiet_slots(rows_of(frame), frame[ENTRY])[0]
        update_history(memory, slot, min(max(change, -1_200), 1_200))


@helper
def reward_unanswered(memory: Pointer, frame: Pointer, depth: int) -> None:
    """The move that is being searched was expected to fail, but no reply refutes it."""
    bonus = min(memory[tuning.UNANSWERED_BONUS_PER_DEPTH] * depth, 1_400)
    _update_quiet(memory, frame, frame[ENTRY], bonus)


@helper
def reward_despite_reduction(memory: Pointer, frame: Pointer) -> None:
    """The move that is being searched has beaten alpha at a reduced depth."""
    _update_continuations(memory, frame, memory[tuning.BONUS_DESPITE_REDUCTION])


@helper
def penalise_refuted(memory: Pointer, frame: Pointer, depth: int) -> None:
    """The move that is being searched has been refuted. That counts against a first choice."""
    if frame[TRIED] == 0:
        penalty = min(memory[tuning.REFUTED_PENALTY_PER_DEPTH] * depth, 1_200)
        _update_continuations(memory, frame, -penalty)
