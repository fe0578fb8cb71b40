"""Any board, as places on a plane. Lengths are in the units of a piece, which is 100 across."""

import math
import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, Literal, NamedTuple, get_args

from boardgames.core.colors import check_color

Cell = tuple[int, int]
"""(row, column), counted from 0 at the top left as the first side sees the board."""

CellId = Cell | str
"""What stands for a place: a cell of a grid, or a name."""

Spot = tuple[float, float]
"""(x, y), rightward and downward."""

Shape = Literal["point", "pit", "square", "hexagon", "hole"]

MAX_PLACES = 1_000
MAX_EXTENT = 6_000
LEAST_GAP = 30
WOOD = "#e2b872"

_COORDINATES = re.compile(r"([a-z])([0-9]{1,2})")


def cell_id(cell: Any) -> Any:
    """A cell may have been written as a list."""
    return tuple(cell) if isinstance(cell, list) else cell


class Box(NamedTuple):
    left: float
    top: float
    width: float
    height: float

    @property
    def right(self) -> float:
        return self.left + self.width

    @property
    def bottom(self) -> float:
        return self.top + self.height

    @property
    def centre(self) -> Spot:
        return self.left + self.width / 2, self.top + self.height / 2

    def grown(self, margin: float) -> "Box":
        left, top, width, height = self
        return Box(left - margin, top - margin, width + 2 * margin, height + 2 * margin)

    @classmethod
    def around(cls, boxes: Iterable["Box"]) -> "Box":
        lefts, tops, rights, bottoms = zip(
            *((*b[:2], b.right, b.bottom) for b in boxes), strict=True
        )
        return cls(min(lefts), min(tops), max(rights) - min(lefts), max(bottoms) - min(tops))


@dataclass(frozen=True)
class Place:
    """Where pieces stand, by its centre. A hand or a store is a place like any other.

    With no `height` it is regular. With no `color` it takes a shade of the board's. `label` is
    written by it: its name, unless the board's edges spell that out. A `star` marks it as special.
    """

    x: float
    y: float
    shape: Shape = "point"
    width: float = 100
    height: float = 0
    color: str = ""
    label: str | None = None
    star: bool = False
    name: str = ""
    """What players call it, if that is not its id."""

    def __post_init__(self) -> None:
        if not self.height:
            tall = 2 / math.sqrt(3) if self.shape == "hexagon" else 1
            object.__setattr__(self, "height", self.width * tall)
        if self.shape not in get_args(Shape):
            raise ValueError(f"a place is one of {', '.join(get_args(Shape))}, not {self.shape!r}")
        if not (math.isfinite(self.x + self.y + self.width + self.height)):
            raise ValueError("a place's centre and size are finite numbers")
        if min(self.width, self.height) < LEAST_GAP:
            raise ValueError(f"a piece is 100 units across, and a place at least {LEAST_GAP}")
        if not (isinstance(self.label or "", str) and isinstance(self.name, str)):
            raise TypeError("a place's label and name are texts")
        if self.color:
            check_color(self.color)

    @property
    def spot(self) -> Spot:
        return self.x, self.y

    @property
    def box(self) -> Box:
        return Box(self.x - self.width / 2, self.y - self.height / 2, self.width, self.height)

    @property
    def is_tile(self) -> bool:
        """Whether it borders on its neighbours, and so has no room around it."""
        return self.shape in ("square", "hexagon", "hole")


@dataclass(frozen=True, init=False)
class Layout:
    """The empty board: `places` by their names, each a `Place` or the (x, y) of a point.

    From the back, it shows a slab of `color`, the SVG elements of `background`, the `lines` that
    join places, and the places. `edges` are the colours of its top and bottom, and of its sides.
    It spans the `box` (left, top, width, height), or else its places and a margin.

    Names such as a1 are spelt out along the edges, unless `column_labels` and `row_labels` give
    the texts for each x and y. `flips` and `falls` are as for a `Grid`.
    """

    places: Mapping[CellId, Place]
    lines: tuple[tuple[CellId, ...], ...]
    background: str = field(repr=False)
    color: str
    line_color: str
    edges: tuple[str, ...]
    box: Box | None
    flips: bool
    falls: bool
    column_labels: Mapping[float, str]
    row_labels: Mapping[float, str]

    def __init__(
        self,
        places: Mapping[Any, Place | Spot],
        lines: Iterable[Iterable[CellId]] = (),
        background: str = "",
        *,
        color: str = WOOD,
        line_color: str = "",
        edges: Sequence[str] = (),
        box: Sequence[float] | None = None,
        flips: bool = False,
        falls: bool = False,
        column_labels: Mapping[float, str] | None = None,
        row_labels: Mapping[float, str] | None = None,
    ) -> None:
        if not 1 <= len(places) <= MAX_PLACES:
            raise ValueError(f"a layout has from 1 to {MAX_PLACES:,} places")
        whole = {cell: p if isinstance(p, Place) else Place(*p) for cell, p in places.items()}
        columns, rows = _coordinates(whole)
        vars(self).update(
            places=whole,
            lines=tuple(tuple(map(cell_id, line)) for line in lines),
            background=background,
            color=color,
            line_color=line_color,
            edges=tuple(edges),
            box=None if box is None else Box(*box),
            flips=flips,
            falls=falls,
            column_labels=columns if column_labels is None else _texts(column_labels),
            row_labels=rows if row_labels is None else _texts(row_labels),
        )
        self._check()

    def _check(self) -> None:
        taken: dict[Spot, CellId] = {}
        for cell, place in self.places.items():
            is_cell = isinstance(cell, tuple) and len(cell) == 2
            if not (is_cell or (isinstance(cell, str) and cell)):
                raise TypeError(f"a place's id is a name or a (row, column), not {cell!r}")
            other = taken.setdefault((place.x // LEAST_GAP, place.y // LEAST_GAP), cell)
            if other != cell:
                raise ValueError(f"{other} and {cell} overlap: a piece is 100 units across")
        if strays := [cell for line in self.lines for cell in line if cell not in self]:
            raise ValueError(f"a line leads to {strays[0]!r}, which is not a place")
        if not isinstance(self.background, str):
            raise TypeError("a background is SVG elements, as text")
        if len(self.edges) not in (0, 2):
            raise ValueError("edges are two colours: the top and bottom's, and the sides'")
        for color in filter(None, (self.color, self.line_color, *self.edges)):
            check_color(color)
        if self.box and Box.around([self.box, self.bounds]) != self.box:
            raise ValueError(f"the box must hold all the places, which span {tuple(self.bounds)}")
        if not max((self.box or self.bounds)[2:]) <= MAX_EXTENT:
            raise ValueError(f"a layout is up to {MAX_EXTENT:,} units wide and high")

    def __hash__(self) -> int:
        return hash((len(self.places), self.bounds, self.color))

    def __contains__(self, cell: object) -> bool:
        return cell_id(cell) in self.places

    def __getitem__(self, cell: CellId) -> Place:
        return self.places[cell_id(cell)]

    @property
    def cells(self) -> list[CellId]:
        return list(self.places)

    @cached_property
    def bounds(self) -> Box:
        """What its places span."""
        return Box.around(place.box for place in self.places.values())

    def name(self, cell: CellId) -> str:
        """What players call the place."""
        return self[cell].name or (cell if isinstance(cell, str) else "")

    def label(self, cell: CellId) -> str:
        """What is written by the place."""
        if (label := self[cell].label) is not None:
            return label
        return "" if self.has_coordinates(cell) else self.name(cell)

    def has_coordinates(self, cell: CellId) -> bool:
        """Whether the labels along the edges are meant for this place."""
        if isinstance(cell, str):
            return bool(self.column_labels and _COORDINATES.fullmatch(cell))
        return True

    @cached_property
    def turned(self) -> "Layout":
        """As the other side sees it."""
        across, down = (2 * middle for middle in (self.box or self.bounds).centre)
        turn = f'<g transform="matrix(-1 0 0 -1 {across:g} {down:g})">'
        return replace(
            self,
            places={c: replace(p, x=across - p.x, y=down - p.y) for c, p in self.places.items()},
            background=self.background and f"{turn}{self.background}</g>",
            column_labels={across - x: text for x, text in self.column_labels.items()},
            row_labels={down - y: text for y, text in self.row_labels.items()},
        )

    def neighbour(self, cell: CellId, across: int, down: int) -> CellId:
        """The nearest place in the direction of an arrow key, or this one if there is none."""
        here, ahead = self[cell], {}
        for other, place in self.places.items():
            forward = (place.x - here.x) * across + (place.y - here.y) * down
            aside = (place.x - here.x) * down - (place.y - here.y) * across
            if (
                forward >= LEAST_GAP
                and abs(aside) <= 2 * forward
                and not (across and place.is_tile and aside)
            ):
                ahead[other] = forward + (1.3 if place.is_tile else 3) * abs(
                    aside - 1
                )  # Of two alike, the way back differs.
        return min(ahead, key=lambda other: ahead[other], default=cell)


def _texts(labels: Mapping[float, str]) -> dict[float, str]:
    return {float(at): str(text) for at, text in labels.items() if text}


def _coordinates(places: Mapping[CellId, Place]) -> tuple[dict[float, str], dict[float, str]]:
    """The letter for each x and the number for each y, if that is how the places are named."""
    named = [
        (parts, place)
        for cell, place in places.items()
        if isinstance(cell, str) and (parts := _COORDINATES.fullmatch(cell))
    ]
    columns = {(place.x, parts[1]) for parts, place in named}
    rows = {(place.y, parts[2]) for parts, place in named}
    one_each = all(
        len(pairs) == len(dict(pairs)) == len({text for _, text in pairs})
        for pairs in (columns, rows)
    )
    return (dict(sorted(columns)), dict(sorted(rows))) if one_each else ({}, {})
