"""Which move to try next: the table's, good noisy ones, killers, then quiet ones by history."""

from boardgames.ai.compiled import tuning
from boardgames.ai.compiled.kernel import MAX_ORDER, MOVE_MASK, NOISY_BIT, ORDER_SHIFT, SHARP, TURN
from boardgames.ai.compiled.machine import Pointer, divide, helper, mix, offset, shorts, word
from boardgames.ai.compiled.memory import (
    CONTINUATIONS,
    FRAME,
    HISTORIES,
    HISTORY,
    KILLER,
    LIST,
    NOISY_HISTORY,
    OWN_TRAITS,
    PLAYED,
    SALT,
    SECOND_KILLER,
    TRAIT_HISTORY,
)

HISTORY_LIMIT = 16_384
KILLER_RANK = 1 << 18
UNRANKED = 1 << 17
NOISY_RANK = 1 << 19
TABLE_RANK = 1 << 23
SKIPPED = -1
"""Replaces a move that was pruned, so that its history is not penalised."""


@helper
def read_history(memory: Pointer, slot: int) -> int:
    return word(shorts(offset(memory, HISTORIES))[slot])


@helper
def update_history(memory: Pointer, slot: int, change: int) -> None:
    """Add a bonus or a penalty, scaled down as the entry nears the limit."""
    old = read_history(memory, slot)
    shorts(offset(memory, HISTORIES))[slot] = (
        old + change - divide(old * abs(change), HISTORY_LIMIT)
    )


@helper
def slot_of(table: int, frame: Pointer, move: int) -> int:
    return table + (frame[TURN] << 15 | move & 0x7FFF)


@helper
def _history_slots(frame: Pointer, move: int) -> tuple[int, int, int, int, int]:
    side, low = frame[TURN], move & 511
    return (
        slot_of(HISTORY, frame, move),
        CONTINUATIONS + (side << 18 | (frame[PLAYED - FRAME] & 511) << 9 | low),
        CONTINUATIONS + ((2 + side) << 18 | (frame[PLAYED - 2 * FRAME] & 511) << 9 | low),
        CONTINUATIONS + ((2 + side) << 18 | (frame[PLAYED - 4 * FRAME] & 511) << 9 | low),
        TRAIT_HISTORY + (side << 17 | (frame[OWN_TRAITS] >> 48 & 255) << 9 | low),
    )


@helper
def history(memory: Pointer, frame: Pointer, move: int) -> int:
    alone, reply, follow_up, plan, trait = _history_slots(frame, move)
    near = read_history(memory, reply) + read_history(memory, follow_up)
    far = read_history(memory, plan) + read_history(memory, trait)
    return read_history(memory, alone) + near + (far >> 1)


@helper
def noisy_history(memory: Pointer, frame: Pointer, move: int) -> int:
    return read_history(memory, slot_of(NOISY_HISTORY, frame, move))


@helper
def update_quiet_history(memory: Pointer, frame: Pointer, move: int, change: int) -> None:
    for slot in _history_slots(frame, move):
        update_history(memory, slot, change)


@helper
def rank_moves(memory: Pointer, frame: Pointer, count: int, table_move: int) -> None:
    """Turn the kernel's order of each listed move into its rank in this search."""
    moves = offset(frame, LIST)
    for index in range(count):
        entry = moves[index]
        move, rank = entry & MOVE_MASK, entry >> ORDER_SHIFT
        if move == table_move:
            rank = TABLE_RANK
        elif entry & NOISY_BIT:
            # Its history can make up for about 50 of order.
            rank = 150 * rank + (NOISY_RANK if rank >= 0 else -NOISY_RANK)
            rank += noisy_history(memory, frame, move) >> 1
        elif move == frame[KILLER] or move == frame[SECOND_KILLER]:
            rank = KILLER_RANK + (move == frame[KILLER])
        else:
            rank += UNRANKED
        moves[index] = rank << ORDER_SHIFT | entry & (1 << ORDER_SHIFT) - 1


@helper
def pick(memory: Pointer, frame: Pointer, index: int, count: int) -> int:
    """Swap the best move from `index` onward into `index`. Most nodes never need a full sort."""
    moves = offset(frame, LIST)
    best = _best(moves, index, count)
    if _is_unranked(moves[best]):  # History is looked up only once a quiet move is needed.
        for other in range(index, count):
            if _is_unranked(moves[other]):
                move = moves[other] & MOVE_MASK
                # The first of two equal moves is played, so chance decides between them.
                luck = mix(move ^ memory[SALT]) & 15
                rank = history(memory, frame, move) + luck
                rank += memory[tuning.SHARP_BONUS] * (moves[other] & SHARP != 0)
                moves[other] += rank - UNRANKED << ORDER_SHIFT
        best = _best(moves, index, count)
    moves[index], moves[best] = moves[best], moves[index]
    return moves[index]


@helper
def _is_unranked(entry: int) -> bool:
    return abs((entry >> ORDER_SHIFT) - UNRANKED) <= MAX_ORDER


@helper
def _best(moves: Pointer, start: int, count: int) -> int:
    top = moves[start] << 9 | start
    for index in range(start + 1, count):
        top = max(top, moves[index] << 9 | index)
    return top & 511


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
        move, change = moves[tried] & MOVE_MASK, bonus if tried == index else -penalty
        if moves[tried] != SKIPPED and moves[tried] & NOISY_BIT:
            update_history(memory, slot_of(NOISY_HISTORY, frame, move), change)
        elif moves[tried] != SKIPPED and is_quiet:
            update_quiet_history(memory, frame, move, change)
