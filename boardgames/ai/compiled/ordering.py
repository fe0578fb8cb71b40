"""Which move to try next: the table's, good noisy ones, killers, then quiet ones by history."""

from boardgames.ai.compiled import history, tuning
from boardgames.ai.compiled.kernel import (
    MAX_ORDER,
    MOVE_MASK,
    NOISY_BIT,
    ORDER_SHIFT,
    SHARP,
)
from boardgames.ai.compiled.machine import Pointer, helper, offset, times
from boardgames.ai.compiled.memory import (
    KILLER,
    LIST,
    SALT,
    SECOND_KILLER,
)

KILLER_RANK = 1 << 18
UNRANKED = 3 << 16
NOISY_RANK = 1 << 19
TABLE_RANK = 1 << 23


@helper
def rank_moves(memory: Pointer, frame: Pointer, count: int, table_move: int) -> None:
    """Turn the kernel's order of each listed move into its rank in this search."""
    moves = offset(frame, LIST)
    killer, second_killer = frame[KILLER], frame[SECOND_KILLER]
    for index in range(count):
        entry = moves[index]
        move, order = entry & MOVE_MASK, entry >> ORDER_SHIFT
        rank = UNRANKED + order
        if entry & NOISY_BIT:
            own = history.of_noisy(memory, frame, entry) * memory[tuning.NOISY_HISTORY_WEIGHT] >> 7
            rank = 150 * order + own + (NOISY_RANK if order >= 0 else -NOISY_RANK)
        elif (move == killer) | (move == second_killer):
            rank = KILLER_RANK + (move == killer)
        rank = TABLE_RANK if move == table_move else rank
        moves[index] = rank << ORDER_SHIFT | entry & (1 << ORDER_SHIFT) - 1


@helper
def pick(memory: Pointer, frame: Pointer, index: int, count: int) -> int:
    """Swap the best move from `index` onward into `index`. Most nodes never need a full sort."""
    moves = offset(frame, LIST)
    best = _best(moves, index, count)
    if _is_unranked(moves[best]):  # History is looked up only once a quiet move is needed.
        best = _rank_quiet_moves(memory, frame, index, count)
    moves[index], moves[best] = moves[best], moves[index]
    return moves[index]


@helper
def _rank_quiet_moves(memory: Pointer, frame: Pointer, start: int, count: int) -> int:
    """Returns the index of the best move."""
    moves, rows = offset(frame, LIST), history.rows_of(frame)
    salt, sharp_bonus, top = memory[SALT], memory[tuning.SHARP_BONUS], -1 << 62
    for index in range(start, count):
        entry = moves[index]
        if _is_unranked(entry):
            # The first of two equal moves is played, so chance decides between them.
            rank = history.of_quiet(memory, rows, entry) + (times(entry, salt) >> 40 & 15)
            entry += rank + sharp_bonus * (entry & SHARP != 0) - UNRANKED << ORDER_SHIFT
            moves[index] = entry
        top = max(top, entry << 9 | index)
    return top & 511


@helper
def _is_unranked(entry: int) -> bool:
    return abs((entry >> ORDER_SHIFT) - UNRANKED) <= MAX_ORDER


@helper
def _best(moves: Pointer, start: int, count: int) -> int:
    top = moves[start] << 9 | start
    for index in range(start + 1, count):
        top = max(top, moves[index] << 9 | index)
    return top & 511
