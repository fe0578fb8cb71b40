"""`Grid`: a ready-made board of rows and columns."""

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
    """A board of rows and columns, drawn as squares, holes, crossings or hexagons.

    Columns are labelled a, b, c... and rows 1, 2, 3... from the bottom, unless labels are given; an
    empty tuple means no labels. `cell_labels` names each cell instead, in reading order. `colors`
    are the light and dark squares, or the surface and its lines or shade. With `falls`, pieces drop
    down their column. With `flips`, the board is turned to face the person playing.

    The cells in `gaps` are left out, and those in `stars` are marked. `edges` is two colours: one
    for the top and bottom, and one for the sides. Each row of hexagons starts half a cell to the
    right of the row above.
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
            if (texts := getattr(self, name)) is not None:  # A grid must be hashable.
                object.__setattr__(self, name, tuple(map(str, texts)))
        for name in ("gaps", "stars"):
            if (cells := getattr(self, name)) != frozenset() or not isinstance(cells, frozenset):
                object.__setattr__(self, name, frozenset(map(cell_id, cells)))
        if not all(1 <= operator.index(n) <= MAX_GRID_SIZE for n in (self.rows, self.columns)):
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
        """The grid as a `Layout`, with the top left cell centred on (50, 50)."""
        return _build_layout(self)

    def with_places(self, places: Mapping[str, Place | Spot]) -> Layout:
        """The grid as a `Layout` with extra places, such as each side's hand."""
        layout = self.layout
        all_places: dict[CellId, Any] = {**layout.places, **dict(places.items())}
        color = layout.color or _frame_color(_colors(self)[1])
        return replace(layout, places=all_places, color=color)


def _colors(grid: Grid) -> tuple[str, str]:
    first, second, *_ = grid.colors or _COLORS[grid.style]
    return first, second


def _frame_color(color: str) -> str:
    return mix(color, "#000000", 0.3)


def _centre(grid: Grid, row: int, column: int) -> Spot:
    if grid.style == "hexagons":
        return 50 + 100 * column + 50 * row, 50 + 50 * math.sqrt(3) * row
    return 50 + 100 * column, 50 + 100 * row


@lru_cache(maxsize=64)
def _build_layout(grid: Grid) -> Layout:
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
    frames = {"lined": _frame_color(first), "hexagons": SLATE, "chequered": ""}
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
    """The lines of a board of crossings: each row and column, broken at the gaps."""
    rows = [[(row, column) for column in range(grid.columns)] for row in range(grid.rows)]
    for line in (*rows, *zip(*rows, strict=True)):
        yield from (list(run) for present, run in groupby(line, grid.__contains__) if present)
