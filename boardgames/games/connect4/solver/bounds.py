"""What can be proven about a position without searching it.

A win made with n discs already down scores (area + 1 - n) // 2.
"""

from boardgames.ai.compiled.machine import Pointer, helper, plus, without_lowest
from boardgames.games.connect4.bitboard import above, line_starts, non_losing_moves, winning_cells
from boardgames.games.connect4.solver import book
from boardgames.games.connect4.solver.memory import (
    AREA,
    BOARD_MASK,
    BOOK_DISCS,
    BOTTOM_MASK,
    DISCS,
    FOLLOW_UP_ROWS,
    HEIGHT,
    NON_LOSING,
    OTHER,
    OWN,
    SIGN,
    UNDECIDED,
)


@helper
def follow_up_bound(memory: Pointer, own: int, other: int, threats: int, playable: int) -> int:
    """An upper bound on the score, or UNDECIDED. An even number of cells must be empty.

    The opponent can follow each move in the same column, and so claim every second cell from the
    top. If the mover plays in a column with an odd number of empty cells, the opponent plays in
    another such column. The mover gets at most the remaining cells. A line through those is still
    useless if it lies above a threat that the opponent will claim, or directly above one of the
    opponent's lines, which is finished first.
    """
    theirs = other | memory[FOLLOW_UP_ROWS] & ~(own | playable)
    height, tops = memory[HEIGHT], 0
    ours = memory[BOARD_MASK] & ~(
        theirs | above(threats & theirs & ~other, memory[BOTTOM_MASK], height)
    )
    if line_starts(ours, 1):
        return UNDECIDED
    for step in (height + 1, height, height + 2):
        lines = line_starts(theirs, step)
        if line_starts(ours, step) & ~(lines << 1):
            return UNDECIDED
        tops |= lines << 3 * step if step == height + 2 else lines
    if not tops:
        return 0
    # The cells above a line's top stay empty until it is won, so a low line wins early.
    level = 0
    while not tops & memory[BOTTOM_MASK] << level:
        level += 1
    return -((height + 1 - level) >> 1)


@helper
def resolve_forced(
    memory: Pointer, node: Pointer, own: int, other: int, threats: int, discs: int, alpha: int
) -> int:
    """Play out forced moves, and return a bound on the score if one can be proven cheaply.

    The bound tells whether the score is above alpha. If there is none, fill in `node` and return
    UNDECIDED. The mover must have no immediate win. `threats` are the opponent's `winning_cells`.
    """
    sign, area = 1, memory[AREA]
    while True:
        playable = plus(own | other, memory[BOTTOM_MASK]) & memory[BOARD_MASK]
        safe = non_losing_moves(playable, threats & memory[BOARD_MASK] & ~own)
        if not safe:
            return -sign * ((area - discs) >> 1)
        if discs >= area - 2:
            return 0
        low, high = -((area - 2 - discs) >> 1), (area - 1 - discs) >> 1
        if low > alpha:
            return sign * low
        if high > alpha and (area - discs) & 1 == 0:
            high = min(high, follow_up_bound(memory, own, other, threats, playable))
        if high <= alpha:
            return sign * high
        if discs == memory[BOOK_DISCS]:
            score = book.look_up(memory, own, other)
            if score != UNDECIDED:
                return sign * score
        if without_lowest(safe):
            node[OWN], node[OTHER], node[DISCS] = own, other, discs
            node[NON_LOSING] = safe
            node[SIGN] = sign
            return UNDECIDED
        own, other = other, own | safe
        threats = winning_cells(other, memory[HEIGHT])
        sign, discs, alpha = -sign, discs + 1, -alpha - 1
