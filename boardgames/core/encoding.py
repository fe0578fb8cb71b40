"""A game as numbers, for the players that learn."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any


@dataclass(frozen=True)
class Encoding:
    """How states and moves become numbers.

    `cells(state)` gives a number below `kinds` for each cell: use 1 and 2 for the pieces of the
    first and second side. The cells and the side to move must identify the position. `action(move)`
    gives a number below `actions`.

    Cells are listed row by row, `width` to a row (0 for a square board). If the game is left-right
    symmetric, `mirror[action]` is the mirror image of each action.
    """

    actions: int
    cells: Callable[[Any], Sequence[int]]
    action: Callable[[Any], int] = int
    kinds: int = 3
    width: int = 0
    mirror: Sequence[int] = ()
