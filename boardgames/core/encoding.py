"""A game as numbers, for the players that learn."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any


@dataclass(frozen=True)
class Encoding:
    """`cells(state)` is a number below `kinds` for each cell, and `action(move)` one below
    `actions`. With the side to move, the cells must tell positions apart. Use 1 and 2 for the
    pieces of the first and the second side.

    Cells go row by row, `width` to a row; 0 means that the board is square. Where a position and
    its left-right mirror image are worth the same, `mirror` holds the image of each action.
    """

    actions: int
    cells: Callable[[Any], Sequence[int]]
    action: Callable[[Any], int] = int
    kinds: int = 3
    width: int = 0
    mirror: Sequence[int] = ()
