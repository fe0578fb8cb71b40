"""Counting the discs in every window at once. A window is a run of cells that could win.

A side's tally is one integer with a small field for each window. A field starts at
`top - length`, where `top` is its highest bit, so that bit comes on when the window is full:

    length 4    discs    0    1    2    3    4
                field  000  001  010  011  100

Dropping a disc adds 1 to the fields of the windows through its cell. Adding k to every field
turns on the top bit of each window that lacks at most k discs.
"""

from functools import lru_cache

from boardgames import Cell

_DIRECTIONS = ((0, 1), (1, 0), (1, 1), (1, -1))


class Windows:
    """The windows of one board size. Tables are indexed by column, then row from the bottom."""

    def __init__(self, width: int, height: int, length: int) -> None:
        self._cells = [
            [(row + step * down, column + step * right) for step in range(length)]
            for down, right in _DIRECTIONS
            for row in range(height)
            for column in range(width)
            if row + (length - 1) * down < height and 0 <= column + (length - 1) * right < width
        ]
        top_bit = (length - 1).bit_length()
        self._field_bits = top_bit + 1
        self.ones_through = [[0] * (height + 1) for _ in range(width)]
        self._ones = 0
        for index, cells in enumerate(self._cells):
            one = 1 << index * self._field_bits
            self._ones |= one
            for row, column in cells:
                self.ones_through[column][height - 1 - row] |= one
        self.tops_through = [[ones << top_bit for ones in column] for column in self.ones_through]
        self.empty = self._ones * ((1 << top_bit) - length)
        self._tops = self._ones << top_bit
        self._all_but_one = self._ones * (length - 1)

    def nearly_full(self, tally: int, other: int) -> tuple[int, int]:
        """The windows without an opposing disc that lack one disc, and those that lack two."""
        free = self._tops & ~(other + self._all_but_one)
        plus_one = tally + self._ones
        lack_one = plus_one & free
        return lack_one, (plus_one + self._ones) & free ^ lack_one

    def line(self, full: int) -> list[Cell]:
        """The cells of the windows whose top bits are set in `full`."""
        cells: set[Cell] = set()
        while full:
            bit = full.bit_length() - 1
            cells.update(self._cells[bit // self._field_bits])
            full ^= 1 << bit
        return sorted(cells)


windows_for = lru_cache(maxsize=8)(Windows)
