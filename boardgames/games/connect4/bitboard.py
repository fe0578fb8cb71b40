"""Connect Four in one 64-bit word a side, for the kernel and the solver.

Each column has a spare bit on top, so that no line wraps and adding the bottom row to all the
discs gives the cells that can be played:

     6 13 20 27 34 41 48   spare
     5 12 19 26 33 40 47
     .  .  .  .  .  .  .
     0  7 14 21 28 35 42
"""

from dataclasses import dataclass

from boardgames.ai.compiled import helper, minus, popcount, shr, signed


@dataclass(frozen=True)
class Shape:
    width: int
    height: int

    def rows(self, levels: range) -> int:
        """These levels of every column, counted from 0 at the floor."""
        column = sum(1 << level for level in levels)
        return signed(sum(column << index * (self.height + 1) for index in range(self.width)))

    @property
    def bottom(self) -> int:
        return self.rows(range(1))

    @property
    def cells(self) -> int:
        return self.rows(range(self.height))


@helper
def completions(discs: int, height: int) -> int:
    """The cells that would give these discs four in a row. Some are taken, or off the board."""
    found = discs << 1 & discs << 2 & discs << 3
    for step in (height, height + 1, height + 2):
        before, after = discs << step, shr(discs, step)
        found |= before & discs << 2 * step & (discs << 3 * step | after)
        found |= after & shr(discs, 2 * step) & (shr(discs, 3 * step) | before)
    return found


@helper
def has_four(discs: int, height: int) -> bool:
    found = 0
    for step in (1, height, height + 1, height + 2):
        pairs = discs & shr(discs, step)
        found |= pairs & shr(pairs, 2 * step)
    return found != 0


@helper
def non_losing(playable: int, threats: int) -> int:
    """Of the playable cells, those that do not let the other side, with these threats, win next."""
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
    """How many lines, upright ones apart, have two or more of the discs and are otherwise empty."""
    room, count = discs | empty, 0
    for step in (height, height + 1, height + 2):
        halves = room & shr(room, step)
        a, b, c, d = discs, shr(discs, step), shr(discs, 2 * step), shr(discs, 3 * step)
        count += popcount(halves & shr(halves, 2 * step) & (a & b | c & d | (a | b) & (c | d)))
    return count
