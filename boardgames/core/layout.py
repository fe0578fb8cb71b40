"""`Layout`: a board of any shape, as places on a plane. A piece is 100 units across."""

import math
import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, fields, replace
from functools import cached_property
from numbers import Integral
from typing import Any, Literal, NamedTuple, get_args

from boardgames.core.colors import check_color

Cell = tuple[int, int]
"""(row, column), counted from 0 at the top left as the first side sees the board."""

CellId = Cell | str
"""The id of a place: a grid's (row, column), or a name."""

Spot = tuple[float, float]
"""(x, y), with x increasing to the right and y downward."""

Shape = Literal["point", "crossing", "pit", "square", "hexagon", "hole", "triangle", "die"]

MAX_PLACES = 1_000
MAX_EXTENT = 6_000
LEAST_GAP = 30
WOOD = "#e2b872"
SLATE = "#27334f"

_COORDINATES = re.compile(r"([a-z])([0-9]{1,2})")


def as_cells(given: Iterable[Any] | CellId) -> tuple[CellId, ...]:
    """Convert one cell or name, or an iterable of them, to a tuple of ids."""
    items: list[Any] = [given] if isinstance(given, str) else list(given)
    is_one_cell = len(items) == 2 and all(isinstance(item, Integral) for item in items)
    return tuple(map(cell_id, [items] if is_one_cell else items))


def cell_id(cell: Any) -> Any:
    """Convert a cell given as a list or an array to a tuple. Anything else is returned as it is."""
    return cell if isinstance(cell, tuple | str) or not isinstance(cell, Iterable) else tuple(cell)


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

    def holds(self, other: "Box") -> bool:
        across = self.left <= other.left and other.right <= self.right
        return across and self.top <= other.top and other.bottom <= self.bottom

    def grown(self, margin: float) -> "Box":
        left, top, width, height = self
        return Box(left - margin, top - margin, width + 2 * margin, height + 2 * margin)

    @classmethod
    def around(cls, boxes: Iterable["Box"]) -> "Box":
        edges = ((box.left, box.top, box.right, box.bottom) for box in boxes)
        lefts, tops, rights, bottoms = zip(*edges, strict=True)
        return cls(min(lefts), min(tops), max(rights) - min(lefts), max(bottoms) - min(tops))


@dataclass(frozen=True)
class Place:
    """A place where pieces can stand, centred on (`x`, `y`). A hand or a store is a place too.

    By default, `height` gives a regular shape and `color` is a shade of the board's. `label` is the
    text beside it. That defaults to its name, unless it has a `column` and a `row`, which are
    written along the board's edges. `star` marks it, like a star point in Go. A heap is
    piled "up" or "down" if `stack` says so, and a triangle points that way.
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
    column: str = ""
    row: str = ""
    stack: Literal["", "up", "down"] = ""
    second_name: str = ""
    """What the second side calls it, if that differs. A flipped board shows it."""

    def __post_init__(self) -> None:
        if not self.height:
            aspect = 2 / math.sqrt(3) if self.shape == "hexagon" else 1
            object.__setattr__(self, "height", self.width * aspect)
        if self.shape not in get_args(Shape):
            raise ValueError(f"a place is one of {', '.join(get_args(Shape))}, not {self.shape!r}")
        if not (math.isfinite(self.x + self.y + self.width + self.height)):
            raise ValueError("a place's centre and size are finite numbers")
        if min(self.width, self.height) < LEAST_GAP:
            raise ValueError(f"a piece is 100 units across, and a place at least {LEAST_GAP}")
        if self.stack not in ("", "up", "down"):
            raise ValueError(f"a place's stack is up or down, not {self.stack!r}")
        texts = (self.label or "", self.name, self.second_name, self.column, self.row)
        if not all(isinstance(text, str) for text in texts):
            raise TypeError("a place's label, name, column and row are texts")
        if self.color:
            check_color(self.color)

    @property
    def spot(self) -> Spot:
        return self.x, self.y

    @property
    def box(self) -> Box:
        return Box(self.x - self.width / 2, self.y - self.height / 2, self.width, self.height)

    @property
    def stack_height(self) -> int:
        """How many pieces fit in its stack."""
        return max(round(self.height / self.width), 1)

    @property
    def is_point(self) -> bool:
        """Whether it is just a point, which a piece covers completely."""
        return self.shape in ("point", "crossing")

    @property
    def is_tile(self) -> bool:
        """Whether it touches its neighbours, leaving no space around it."""
        return self.shape in ("square", "hexagon", "hole")


@dataclass(frozen=True, init=False)
class Layout:
    """An empty board of any shape. `places` maps each name to a `Place`, or to a point's (x, y).

    It is drawn from back to front: a surface of `color`, the SVG elements in `background`, the
    `lines` that join places, and the places. `edges` is two colours: one for the top and bottom,
    and one for the sides. The board fills `box` (left, top, width, height), which defaults to the
    places plus a margin.

    Names such as a1 give places their columns and rows. `flips` and `falls` are as in `Grid`.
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
    ) -> None:
        if not isinstance(places, Mapping):
            raise TypeError('places are given by name, as in {"a1": (0, 0)}')
        if not 1 <= len(places) <= MAX_PLACES:
            raise ValueError(f"a layout has from 1 to {MAX_PLACES:,} places")
        converted = {cell: p if isinstance(p, Place) else Place(*p) for cell, p in places.items()}
        vars(self).update(  # The class is frozen, so its attributes cannot be assigned.
            places=_with_coordinates(converted),
            lines=tuple(tuple(map(cell_id, line)) for line in lines),
            background=background,
            color=color,
            line_color=line_color,
            edges=tuple(edges),
            box=None if box is None else Box(*box),
            flips=flips,
            falls=falls,
        )
        self._check()

    def _check(self) -> None:
        for cell in self.places:
            if not (isinstance(cell, tuple | str) and cell):
                raise TypeError(f"a place's id is a name or a (row, column), not {cell!r}")
        for cell, place in self.places.items():
            if place.name != cell and place.name in self.places:
                raise ValueError(f"two places are called {place.name}")
        self._check_no_overlap()
        if unknown := [cell for line in self.lines for cell in line if cell not in self]:
            raise ValueError(f"a line leads to {unknown[0]!r}, which is not a place")
        if not isinstance(self.background, str):
            raise TypeError("a background is SVG elements, as text")
        if len(self.edges) not in (0, 2):
            raise ValueError("edges are two colours: the top and bottom's, and the sides'")
        for color in filter(None, (self.color, self.line_color, *self.edges)):
            check_color(color)
        if self.background and not self.box:
            raise ValueError("a background needs the box=(left, top, width, height) that it spans")
        if self.box and not self.box.grown(0.01).holds(self.bounds):
            raise ValueError(f"the box must hold all the places, which span {tuple(self.bounds)}")
        if not max((self.box or self.bounds)[2:]) <= MAX_EXTENT:
            raise ValueError(f"a layout is up to {MAX_EXTENT:,} units wide and high")

    def _check_no_overlap(self) -> None:
        named = [(place.spot, cell) for cell, place in self.places.items() if isinstance(cell, str)]
        for spot, cell in named:  # The cells of a grid cannot overlap each other.
            for other, place in self.places.items():
                if math.dist(spot, place.spot) < LEAST_GAP and other != cell:
                    raise ValueError(f"{cell} and {other} overlap: a piece is 100 units across")

    def __hash__(self) -> int:
        return hash((len(self.places), self.bounds, self.color))

    def __contains__(self, cell: object) -> bool:
        return cell_id(cell) in self.places

    def __getitem__(self, cell: CellId) -> Place:
        try:
            return self.places[cell_id(cell)]
        except KeyError:
            raise KeyError(f"the place {cell!r} is not on the board") from None

    @property
    def cells(self) -> list[CellId]:
        return list(self.places)

    @cached_property
    def bounds(self) -> Box:
        """The smallest box that holds all the places."""
        return Box.around(place.box for place in self.places.values())

    def name(self, cell: CellId) -> str:
        """What players call the place."""
        return self[cell].name or (cell if isinstance(cell, str) else "")

    def label(self, cell: CellId) -> str:
        """The text that is drawn beside the place."""
        place = self[cell]
        if place.label is not None:
            return place.label
        return "" if place.column or place.row else self.name(cell)

    @cached_property
    def turned(self) -> "Layout":
        """The board rotated by 180 degrees, as the other side sees it."""
        dx, dy = (2 * middle for middle in (self.box or self.bounds).centre)
        rotation = f'<g transform="matrix(-1 0 0 -1 {dx:g} {dy:g})">'
        opposite: dict[str, Any] = {"": "", "up": "down", "down": "up"}
        places = {
            cell: replace(
                p, x=dx - p.x, y=dy - p.y, stack=opposite[p.stack], name=p.second_name or p.name
            )
            for cell, p in self.places.items()
        }
        turned = rearranged(self, places, self.box)
        vars(turned)["background"] = self.background and f"{rotation}{self.background}</g>"
        return turned

    @cached_property
    def dice(self) -> tuple[CellId, ...]:
        """The places for dice."""
        return tuple(cell for cell, place in self.places.items() if place.shape == "die")

    def neighbour(self, cell: CellId, across: int, down: int) -> CellId:
        """The nearest place in the direction of an arrow key, or this one if there is none."""
        here = self[cell]
        distances = {}
        for other, place in self.places.items():
            forward = (place.x - here.x) * across + (place.y - here.y) * down
            aside = (place.x - here.x) * down - (place.y - here.y) * across
            leaves_its_row = across and aside and place.row and here.row and place.is_tile
            if forward >= LEAST_GAP and abs(aside) <= 2 * forward and not leaves_its_row:
                sideways_penalty = 1.3 if place.is_tile else 3
                # Subtracting 1 breaks the tie between two hexagons, so that Down undoes Up.
                distances[other] = forward + sideways_penalty * abs(aside - 1)
        return min(distances, key=lambda other: distances[other], default=cell)


def _with_coordinates(places: dict[CellId, Place]) -> dict[CellId, Place]:
    """Fill in columns and rows from names such as a1, if letters line up in x and numbers in y."""
    named = {
        cell: parts.groups()
        for cell in places
        if isinstance(cell, str) and (parts := _COORDINATES.fullmatch(cell))
    }
    columns = {(places[cell].x, column) for cell, (column, _) in named.items()}
    rows = {(places[cell].y, row) for cell, (_, row) in named.items()}
    aligned = all(
        1 < len(pairs) == len(dict(pairs)) == len({text for _, text in pairs})
        for pairs in (columns, rows)
    )
    if not aligned or any(place.column or place.row for place in places.values()):
        return places
    return places | {c: replace(places[c], column=a, row=b) for c, (a, b) in named.items()}


def rearranged(layout: Layout, places: Mapping[CellId, Place], box: Box | None) -> Layout:
    """A copy with other places, which are not checked."""
    copy = object.__new__(Layout)
    vars(copy).update(
        {f.name: getattr(layout, f.name) for f in fields(layout)}, places=places, box=box
    )
    return copy
