"""What a position looks like, as data that any shell can draw."""

import operator
import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from string import ascii_lowercase
from typing import Literal

Cell = tuple[int, int]
"""(row, column), counted from 0 at the top left as the first side sees the board."""

MAX_GRID_SIZE = 26


def check_color(color: str) -> None:
    if not re.fullmatch("#[0-9a-fA-F]{6}", color):
        raise ValueError(f"a colour is written #rrggbb, not {color!r}")


@dataclass(frozen=True)
class Piece:
    """A piece of side 0 or 1. Without `svg` it is a disc in the side's colour.

    `letter` stands for it in any terminal, and `symbol` in one that has Unicode. `svg` holds the
    elements of a drawing 100 units square, in which `currentColor` is the side's colour. A
    `badge` is such a drawing too, stamped on the disc: a crown, say.
    """

    side: int
    letter: str
    svg: str = field(default="", repr=False)
    symbol: str = ""
    badge: str = field(default="", repr=False)

    def __post_init__(self) -> None:
        if self.side not in (0, 1) or not (isinstance(self.letter, str) and len(self.letter) == 1):
            raise ValueError(f"a piece has side 0 or 1 and one letter, unlike {self!r}")
        if not all(isinstance(text or "", str) for text in (self.svg, self.symbol, self.badge)):
            raise TypeError("a piece's svg, symbol and badge are texts")


@dataclass(frozen=True)
class Grid:
    """The empty board.

    Columns are labelled a, b, c... and rows 1, 2, 3... from the bottom, unless labels are given;
    an empty tuple means none. `cell_labels` names single cells, in reading order, instead.
    `colors` are the light and dark squares, or the surface and its lines or shade. On a board
    that `flips`, each side has its own end, and the shell turns that end toward the person.
    """

    rows: int
    columns: int
    style: Literal["lined", "chequered", "holes"] = "lined"
    colors: tuple[str, str] | None = None
    falls: bool = False
    flips: bool = False
    column_labels: tuple[str, ...] | None = None
    row_labels: tuple[str, ...] | None = None
    cell_labels: tuple[str, ...] = ()

    def __post_init__(self) -> None:
        for name in ("colors", "column_labels", "row_labels", "cell_labels"):
            if (texts := getattr(self, name)) is not None:  # A grid is a key, so it holds no list.
                object.__setattr__(self, name, tuple(map(str, texts)))
        if not (
            1 <= operator.index(self.rows) <= MAX_GRID_SIZE
            and 1 <= operator.index(self.columns) <= MAX_GRID_SIZE
        ):
            raise ValueError(f"a grid has from 1 to {MAX_GRID_SIZE} rows and columns")
        if self.style not in ("lined", "chequered", "holes"):
            raise ValueError(f"a grid is lined, chequered or holes, not {self.style!r}")
        if self.colors and len(self.colors) < 2:
            raise ValueError("a grid has two colours")
        for color in self.colors or ():
            check_color(color)
        for labels, count in (
            (self.column_labels, self.columns),
            (self.row_labels, self.rows),
            (self.cell_labels, self.rows * self.columns),
        ):
            if labels and len(labels) != count:
                raise ValueError(f"{count} labels are needed, not {len(labels)}")

    def __contains__(self, cell: Cell) -> bool:
        row, column = cell
        return row in range(self.rows) and column in range(self.columns)

    @property
    def cells(self) -> list[Cell]:
        """Every cell, in reading order."""
        return [(row, column) for row in range(self.rows) for column in range(self.columns)]

    def column_label(self, column: int) -> str:
        if self.column_labels is None:
            return "" if self.cell_labels else ascii_lowercase[column]
        return self.column_labels[column] if self.column_labels else ""

    def row_label(self, row: int) -> str:
        if self.row_labels is None:
            return "" if self.cell_labels else str(self.rows - row)
        return self.row_labels[row] if self.row_labels else ""

    def name(self, cell: Cell) -> str:
        """What players call the cell."""
        row, column = cell
        if self.cell_labels:
            return self.cell_labels[row * self.columns + column]
        return self.column_label(column) + self.row_label(row)


@dataclass(frozen=True)
class View:
    """A position as it is shown.

    `alerts` are the cells in danger. Beside each side's name stand its tray (the pieces it has
    taken, say) and its counter (a short text such as "12" or "+3").
    """

    grid: Grid
    pieces: Mapping[Cell, Piece]
    alerts: Sequence[Cell] = ()
    trays: tuple[Sequence[Piece], Sequence[Piece]] = ((), ())
    counters: tuple[str, str] = ("", "")

    def __post_init__(self) -> None:
        first, second = self.counters
        object.__setattr__(self, "counters", (str(first), str(second)))
        if isinstance(self.alerts, Iterator):
            object.__setattr__(self, "alerts", tuple(self.alerts))


def changed_cells(before: View, after: View) -> set[Cell]:
    """Where a move left its trace: the cells that a piece came to, left or turned over in."""
    cells = before.pieces.keys() | after.pieces.keys()
    return {cell for cell in cells if before.pieces.get(cell) != after.pieces.get(cell)}
