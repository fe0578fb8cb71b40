"""What can be proven about a position without searching it.

A win made with n discs already down scores (area + 1 - n) // 2.
"""

from boardgames.ai.compiled.machine import Pointer, helper, plus, shr, without_lowest
from boardgames.games.connect4.bitboard import above, completions, non_losing
from boardgames.games.connect4.solver import book
from boardgames.games.connect4.solver.memory import (
    ANSWER_ROWS,
    AREA,
    BOOK_DISCS,
    BOTTOM,
    CELLS,
    DISCS,
    HEIGHT,
    OTHER,
    OWN,
    SAFE,
    SIGN,
    UNDECIDED,
)


@helper
def _line_starts(cells: int, step: int) -> int:
    pairs = cells & shr(cells, step)
    return pairs & shr(pairs, 2 * step)


@helper
def answering_bound(memory: Pointer, own: int, other: int, threats: int, playable: int) -> int:
    """An upper bound on the score, where an even number of cells is empty.

    The other side can answer each move in the same column, and so is sure of every second cell
    from the top. If the mover starts a column with an odd number of empty cells, the answer starts
    another such column. So the mover can get at most the rest. A line of the mover's is also dead
    if it needs a cell above a threat that the other side is sure of, or if a line of the other
    side's lies right under it: the lower one is finished first.
    """
    theirs = other | memory[ANSWER_ROWS] & ~(own | playable)
    height, tops = memory[HEIGHT], 0
    ours = memory[CELLS] & ~(theirs | above(threats & theirs & ~other, memory[BOTTOM], height))
    if _line_starts(ours, 1):
        return UNDECIDED
    for step in (height + 1, height, height + 2):
        lines = _line_starts(theirs, step)
        if _line_starts(ours, step) & ~(lines << 1):
            return UNDECIDED
        tops |= lines << 3 * step if step == height + 2 else lines
    if not tops:
        return 0
    # The cells above a line's top stay empty until it is won, so a low line wins early.
    level = 0
    while not tops & memory[BOTTOM] << level:
        level += 1
    return -((height + 1 - level) >> 1)


@helper
def settle(
    memory: Pointer, node: Pointer, own: int, other: int, threats: int, discs: int, alpha: int
) -> int:
    """Play out forced moves. Returns a bound that tells if the score is above alpha, if one is
    plain; else fills in `node` and returns UNDECIDED.

    The side to move must have no immediate win. `threats` are the other side's `completions`.
    """
    sign, area = 1, memory[AREA]
    while True:
        playable = plus(own | other, memory[BOTTOM]) & memory[CELLS]
        safe = non_losing(playable, threats & memory[CELLS] & ~own)
        if not safe:
            return -sign * ((area - discs) >> 1)
        if discs >= area - 2:
            return 0
        low, high = -((area - 2 - discs) >> 1), (area - 1 - discs) >> 1
        if low > alpha:
            return sign * low
        if high > alpha and (area - discs) & 1 == 0:
            high = min(high, answering_bound(memory, own, other, threats, playable))
        if high <= alpha:
            return sign * high
        if discs == memory[BOOK_DISCS]:
            score = book.look_up(memory, own, other)
            if score != UNDECIDED:
                return sign * score
        if without_lowest(safe):
            node[OWN], node[OTHER], node[DISCS], node[SAFE], node[SIGN] = (
                own,
                other,
                discs,
                safe,
                sign,
            )
            return UNDECIDED
        own, other = other, own | safe
        threats = completions(other, memory[HEIGHT])
        sign, discs, alpha = -sign, discs + 1, -alpha - 1
