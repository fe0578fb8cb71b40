"""The ready-made boards."""

import math
import operator
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import groupby, product
from string import ascii_lowercase
from typing import Any, Literal

from boardgames.core.colors import check_color, mix
from boardgames.core.layout import SLATE, WOOD, Cell, CellId, Layout, Place, Shape, Spot, cell_id

MAX_GRID_SIZE = 26

Style = Literal["lined", "chequered", "holes", "crossings", "hexagons"]

_COLORS = {
    "lined": ("#22345f", "#3d5590"),
    "chequered": ("#efdfc2", "#bb8d66"),
    "holes": ("#3672ee", "#1e49b6"),
    "crossings": (WOOD, "#4a3010"),
    "hexagons": ("#f0e6d0", "#b3a27e"),
}
_SHAPES: dict[str, Shape] = {"holes": "hole", "crossings": "crossing", "hexagons": "hexagon"}


@dataclass(frozen=True)
class Grid:
    """A board of rows and columns, of squares, holes, crossings or hexagons.

    Columns are labelled a, b, c... and rows 1, 2, 3... from the bottom, unless labels are given;
    an empty tuple means none. `cell_labels` names single cells, in reading order, instead.
    `colors` are the light and dark squares, or the surface and its lines or shade. On a board
    that `flips`, each side has its own end, and the shell turns that end toward the person.

    The cells in `gaps` are left out, and those in `stars` are marked as special. `edges` are the
    colours of the top and bottom, and of the sides. Each row of hexagons begins half a cell further
    right than the one above.
    """

    rows: int
    columns: int
    style: Style = "lined"
    colors: tuple[str, str] | None = None
    falls: bool = False
    flips: bool = False
    column_labels: tuple[str, ...] | None = None
    row_labels: tuple[str, ...] | None = None
    cell_labels: tuple[str, ...] = ()
    gaps: Collection[Cell] = frozenset()
    stars: Collection[Cell] = frozenset()
    edges: Sequence[str] = ()

    def __post_init__(self) -> None:
        for name in ("colors", "column_labels", "row_labels", "cell_labels", "edges"):
            if (texts := getattr(self, name)) is not None:  # A grid is a key, so it holds no list.
                object.__setattr__(self, name, tuple(map(str, texts)))
        for name in ("gaps", "stars"):
            if (cells := getattr(self, name)) != frozenset() or not isinstance(cells, frozenset):
                object.__setattr__(self, name, frozenset(map(cell_id, cells)))
        if not (
            1 <= operator.index(self.rows) <= MAX_GRID_SIZE
            and 1 <= operator.index(self.columns) <= MAX_GRID_SIZE
        ):
            raise ValueError(f"a grid has from 1 to {MAX_GRID_SIZE} rows and columns")
        if self.style not in _COLORS:
            raise ValueError(f"a grid is one of {', '.join(_COLORS)}, not {self.style!r}")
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

    def __contains__(self, cell: CellId) -> bool:
        if isinstance(cell, str):
            return False
        row, column = cell
        within = row in range(self.rows) and column in range(self.columns)
        return within and (row, column) not in self.gaps

    @property
    def cells(self) -> list[Cell]:
        """Every cell, in reading order."""
        cells = product(range(self.rows), range(self.columns))
        return [cell for cell in cells if cell not in self.gaps]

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

    @property
    def layout(self) -> Layout:
        """Its top left cell has its centre at (50, 50)."""
        return _laid_out(self)

    def with_places(self, places: Mapping[str, Place | Spot]) -> Layout:
        """The board with more places beside it: hands, say."""
        layout = self.layout
        more: dict[CellId, Any] = {**layout.places, **dict(places.items())}
        return replace(
            layout, places=more, color=layout.color or mix(_colors(self)[1], "#000000", 0.3)
        )


def _colors(grid: Grid) -> tuple[str, str]:
    first, second, *_ = grid.colors or _COLORS[grid.style]
    return first, second


def _centre(grid: Grid, row: int, column: int) -> Spot:
    if grid.style == "hexagons":
        return 50 + 100 * column + 50 * row, 50 + 50 * math.sqrt(3) * row
    return 50 + 100 * column, 50 + 100 * row


@lru_cache(maxsize=64)
def _laid_out(grid: Grid) -> Layout:
    first, second = _colors(grid)
    chequered = grid.style == "chequered"
    places = {
        cell: Place(
            *_centre(grid, *cell),
            _SHAPES.get(grid.style, "square"),
            color=second if chequered and sum(cell) % 2 else first,
            label=grid.name(cell) if grid.cell_labels else "",
            star=cell in grid.stars,
            name=grid.name(cell),
            column=grid.column_label(cell[1]),
            row=grid.row_label(cell[0]),
        )
        for cell in grid.cells
    }
    frames = {"lined": mix(first, "#000000", 0.3), "hexagons": SLATE, "chequered": ""}
    return Layout(
        places,
        _lines(grid) if grid.style == "crossings" else (),
        color=frames.get(grid.style, first),
        line_color="" if chequered else second,
        edges=grid.edges,
        flips=grid.flips,
        falls=grid.falls,
    )


def _lines(grid: Grid) -> Iterator[list[Cell]]:
    rows = [[(row, column) for column in range(grid.columns)] for row in range(grid.rows)]
    for line in (*rows, *zip(*rows, strict=True)):
        yield from (list(run) for present, run in groupby(line, grid.__contains__) if present)
