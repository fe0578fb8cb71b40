"""Connect Four in one 64-bit word a side, for the kernel and the solver.

Each column has a spare bit on top, so that no line wraps and adding the bottom row to all the
discs gives the cells that can be played:

     6 13 20 27 34 41 48   spare
     5 12 19 26 33 40 47
     .  .  .  .  .  .  .
     0  7 14 21 28 35 42
"""

from boardgames.ai.compiled import helper, minus, popcount, shr, signed


def row_mask(width: int, height: int, rows: range) -> int:
    """The cells of these rows, which are counted from 0 at the bottom."""
    column = sum(1 << row for row in rows)
    return signed(sum(column << index * (height + 1) for index in range(width)))


@helper
def winning_cells(discs: int, height: int) -> int:
    """The cells that would give these discs four in a row. Some are taken, or off the board."""
    found = discs << 1 & discs << 2 & discs << 3
    for step in (height, height + 1, height + 2):
        before, after = discs << step, shr(discs, step)
        found |= before & discs << 2 * step & (discs << 3 * step | after)
        found |= after & shr(discs, 2 * step) & (shr(discs, 3 * step) | before)
    return found


@helper
def line_starts(cells: int, step: int) -> int:
    """The lowest bit of each run of four of these cells, in the direction of `step`."""
    pairs = cells & shr(cells, step)
    return pairs & shr(pairs, 2 * step)


@helper
def has_four(discs: int, height: int) -> bool:
    found = 0
    for step in (1, height, height + 1, height + 2):
        found |= line_starts(discs, step)
    return found != 0


@helper
def non_losing_moves(playable: int, threats: int) -> int:
    """The playable cells after which the opponent, who has these `threats`, cannot win at once."""
    forced = playable & threats
    if forced:
        playable = 0 if forced & (forced - 1) else forced
    return playable & ~shr(threats, 1)


@helper
def above(cells: int, bottom: int, height: int) -> int:
    """The cells higher in their columns than any of these, and some off the board."""
    marks = cells | bottom << height
    return ~(minus(marks, bottom) ^ marks)


@helper
def count_pairs(discs: int, empty: int, height: int) -> int:
    """How many non-vertical lines of four have two or more of the discs, and the rest empty."""
    room = discs | empty
    count = 0
    for step in (height, height + 1, height + 2):
        a, b, c, d = discs, shr(discs, step), shr(discs, 2 * step), shr(discs, 3 * step)
        count += popcount(line_starts(room, step) & (a & b | c & d | (a | b) & (c | d)))
    return count
