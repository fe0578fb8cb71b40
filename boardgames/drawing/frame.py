"""How much room a board takes around its places, and where its labels stand."""

import math
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from boardgames.core.colors import is_light, mix
from boardgames.core.layout import SLATE, Box, Layout, Place

RIM = 17
"""The width of a coloured edge."""
SLANT = math.sqrt(3) / 2

_NEUTRAL_INK = "#7f8db0"  # It shows on any theme.


class Label(NamedTuple):
    """A line of bold text, by the middle of its left end (`align` 0), middle or right end (1)."""

    text: str
    x: float
    y: float
    size: float
    color: str
    align: float = 0.5

    @property
    def box(self) -> Box:
        """Roughly."""
        width = 0.6 * self.size * len(self.text)
        return Box(self.x - self.align * width, self.y - self.size / 2, width, self.size)


@lru_cache(maxsize=64)
def shapes_in(layout: Layout) -> frozenset[str]:
    return frozenset(place.shape for place in layout.places.values())


def is_frameless(layout: Layout) -> bool:
    return shapes_in(layout) == {"square"} and not (layout.color or layout.edges or layout.box)


@lru_cache(maxsize=64)
def frame(layout: Layout, labelled: bool = True) -> Box:
    """All that is drawn of a board."""
    bounds, shapes, size = layout.bounds, shapes_in(layout), text_size(layout)
    if layout.box or is_frameless(layout):
        return layout.box or bounds
    edged = labelled and any(place.column or place.row for place in layout.places.values())
    if shapes == {"hole"}:
        box = bounds.grown(16)
        return box._replace(height=box.height + (max(30, max(bounds[2:]) / 30) if edged else 0))
    rim = RIM if layout.edges else 0
    if shapes == {"hexagon"}:
        centres = Box.around(Box(p.x, p.y, 0, 0) for p in layout.places.values())
        return centres.grown(centres.top - bounds.top + rim + (1.75 * size if edged else 22))
    box = bounds.grown(round(max(bounds[2:]) * 0.03) + rim)
    written = Box.around([bounds, *(label.box for label in labels(layout) if labelled)])
    edges = zip(
        (*box[:2], -box.right, -box.bottom),
        (*written[:2], -written.right, -written.bottom),
        strict=True,
    )
    return box.grown(round(max(0.0, *(own - other + 0.65 * size for own, other in edges))))


def fill_of(layout: Layout, place: Place) -> str:
    """The colour that a piece or a mark in the place stands out against."""
    board = layout.color or SLATE
    if place.is_point:
        return board
    shade = ("#2a1204", 0.42) if place.shape == "pit" else ("#ffffff", 0.45)
    return place.color or mix(board, *shade)


def ink_on(ground: str, strength: float = 0.7) -> str:
    return mix(ground, "#140a00" if is_light(ground) else "#ffffff", strength)


def board_ink(layout: Layout) -> str:
    """For what is written or ruled on the board itself."""
    return ink_on(layout.color) if layout.color else layout.line_color or _NEUTRAL_INK


def text_size(layout: Layout) -> float:
    return min(42, max(layout.bounds[2:]) / (36 if "hexagon" in shapes_in(layout) else 44))


@lru_cache(maxsize=64)
def labels(layout: Layout) -> list[Label]:
    along_edges = _inside(layout) if is_frameless(layout) else _outside(layout)
    return [*along_edges, *_own_labels(layout)]


def line_ends(layout: Layout) -> tuple[list[Place], list[Place], list[Place]]:
    """The leftmost place of each labelled row; the lowest of each column, and its highest."""
    places = sorted(layout.places.values(), key=lambda place: (place.y, -place.x))

    def column(place: Place) -> object:
        return place.column if place.shape == "hexagon" else place.x

    leftmost = {place.y: place for place in places if place.row}
    lowest, highest = ({column(p): p for p in way if p.column} for way in (places, places[::-1]))
    return list(leftmost.values()), list(lowest.values()), list(highest.values())


def _own_labels(layout: Layout) -> Iterator[Label]:
    """On a tile, and else above or below the place: away from the middle of the board."""
    size = text_size(layout)
    for cell, place in layout.places.items():
        if not (text := layout.label(cell)):
            continue
        box, ink = place.box, ink_on(fill_of(layout, place), 0.55)
        if place.shape == "hexagon":
            yield Label(text, place.x, place.y, 0.85 * size, ink)
        elif place.is_tile:
            yield Label(text, box.left + 0.3 * size, box.top + 0.7 * size, 0.85 * size, ink, 0)
        else:
            above = place.y < layout.bounds.centre[1] - 1
            y = box.top - 0.8 * size if above else box.bottom + 0.8 * size
            yield Label(text, place.x, y, size, board_ink(layout))


def _inside(layout: Layout) -> Iterator[Label]:
    """In the corners of the squares, each in the colour of the other squares."""
    size, (rows, columns, _) = text_size(layout), line_ends(layout)
    shades = {fill_of(layout, place) for place in layout.places.values()}

    def ink(place: Place) -> str:
        own = fill_of(layout, place)
        other = min(shades - {own}, default=ink_on(own))
        return mix(other, "#000000", 0.25 if other < own else 0)

    for place in rows:
        x, y = place.box.left + size / 4, place.box.top + 0.8 * size
        yield Label(place.row, x, y, size, ink(place), 0)
    for place in columns:
        x, y = place.box.right - size / 4, place.box.bottom - 0.8 * size
        yield Label(place.column, x, y, size, ink(place), 1)


def _outside(layout: Layout) -> Iterator[Label]:
    size, ink, (rows, columns, tops) = text_size(layout), board_ink(layout), line_ends(layout)
    gap = (RIM if layout.edges else 0) + 0.9 * size
    if "hexagon" in shapes_in(layout):  # In line with its row, or at both ends of its column.
        for place in rows:
            yield Label(place.row, place.x - place.width / 2 - gap - size / 6, place.y, size, ink)
        tops = [place for place in tops if place.box.top < layout.bounds.top + 1]
        for way, place in (*((1, place) for place in columns), *((-1, place) for place in tops)):
            along = way * (place.width / 2 + gap + size / 6)
            yield Label(place.column, place.x + along / 2, place.y + along * SLANT, size, ink)
    elif rows or columns:
        box, has_holes = Box.around(p.box for p in (*rows, *columns)), "hole" in shapes_in(layout)
        for place in columns:
            yield Label(place.column, place.x, box.bottom + gap, size, ink)
        for place in () if has_holes else rows:
            yield Label(place.row, box.left - gap, place.y, size, ink)
