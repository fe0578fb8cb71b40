"""A board's outer box, its colours, and the positions of its labels."""

import math
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from boardgames.core.colors import is_light, mix
from boardgames.core.layout import SLATE, Box, Layout, Place

EDGE_WIDTH = 17
"""Of the coloured edges that show each side's goal, as in Hex."""
SLANT = math.sqrt(3) / 2

_NEUTRAL_INK = "#7f8db0"  # It shows on any theme.


class Label(NamedTuple):
    """A line of bold text. `y` is its middle; `x` is its left, centre or right, by `align`."""

    text: str
    x: float
    y: float
    size: float
    color: str
    align: float = 0.5
    """0 for left, 0.5 for centre and 1 for right."""

    @property
    def box(self) -> Box:
        """An estimate of the space that the text takes."""
        width = 0.6 * self.size * len(self.text)
        return Box(self.x - self.align * width, self.y - self.size / 2, width, self.size)


@lru_cache(maxsize=64)
def shapes_in(layout: Layout) -> frozenset[str]:
    return frozenset(place.shape for place in layout.places.values()) - {"die"}


def is_frameless(layout: Layout) -> bool:
    return shapes_in(layout) == {"square"} and not (layout.color or layout.edges or layout.box)


@lru_cache(maxsize=64)
def frame(layout: Layout, labelled: bool = True) -> Box:
    """The box around the whole board, including its margin and labels."""
    bounds, shapes, size = layout.bounds, shapes_in(layout), text_size(layout)
    if layout.box or is_frameless(layout):
        return layout.box or bounds
    has_labels = labelled and any(place.column or place.row for place in layout.places.values())
    if shapes == {"hole"}:
        box = bounds.grown(16)
        return box._replace(
            height=box.height + (max(30, max(bounds[2:]) / 30) if has_labels else 0)
        )
    edge = EDGE_WIDTH if layout.edges else 0
    if shapes == {"hexagon"}:
        centres = Box.around(Box(p.x, p.y, 0, 0) for p in layout.places.values())
        return centres.grown(centres.top - bounds.top + edge + (1.75 * size if has_labels else 22))
    box = bounds.grown(round(max(bounds[2:]) * 0.03) + edge)
    text = Box.around([bounds, *(label.box for label in labels(layout) if labelled)])
    overhang = max(
        box.left - text.left, box.top - text.top, text.right - box.right, text.bottom - box.bottom
    )
    return box.grown(round(max(0.0, overhang + 0.65 * size)))


def fill_of(layout: Layout, place: Place) -> str:
    """The background colour of a place."""
    board = layout.color or SLATE
    if place.is_point or place.shape == "die":
        return board
    shade = ("#2a1204", 0.42) if place.shape == "pit" else ("#ffffff", 0.45)
    return place.color or mix(board, *shade)


def text_color_on(background: str, strength: float = 0.7) -> str:
    """A colour for text or lines that stands out on this background."""
    return mix(background, "#140a00" if is_light(background) else "#ffffff", strength)


def board_ink(layout: Layout) -> str:
    """The colour for text and lines on the board itself."""
    return text_color_on(layout.color) if layout.color else layout.line_color or _NEUTRAL_INK


def text_size(layout: Layout) -> float:
    return min(42, max(layout.bounds[2:]) / (36 if "hexagon" in shapes_in(layout) else 44))


@lru_cache(maxsize=64)
def labels(layout: Layout) -> list[Label]:
    along_edges = _inner_coordinates(layout) if is_frameless(layout) else _outer_coordinates(layout)
    return [*along_edges, *_place_labels(layout)]


def line_ends(layout: Layout) -> tuple[list[Place], list[Place], list[Place]]:
    """The leftmost place of each labelled row; and the lowest and highest of each column."""
    places = sorted(layout.places.values(), key=lambda place: (place.y, -place.x))

    def column(place: Place) -> object:
        return place.column if place.shape == "hexagon" else place.x

    leftmost = {place.y: place for place in places if place.row}
    lowest, highest = (
        {column(p): p for p in direction if p.column} for direction in (places, places[::-1])
    )
    return list(leftmost.values()), list(lowest.values()), list(highest.values())


def _place_labels(layout: Layout) -> Iterator[Label]:
    """Each place's own label: on it if it is a tile, and else on the side away from the centre."""
    size = text_size(layout)
    for cell, place in layout.places.items():
        if not (text := layout.label(cell)):
            continue
        box, ink = place.box, text_color_on(fill_of(layout, place), 0.55)
        if place.shape == "hexagon":
            yield Label(text, place.x, place.y, 0.85 * size, ink)
        elif place.is_tile:
            yield Label(text, box.left + 0.3 * size, box.top + 0.7 * size, 0.85 * size, ink, 0)
        else:
            above = place.y < layout.bounds.centre[1] - 1
            y = box.top - 0.8 * size if above else box.bottom + 0.8 * size
            yield Label(text, place.x, y, size, board_ink(layout))


def _inner_coordinates(layout: Layout) -> Iterator[Label]:
    """Row and column labels in the corners of the edge squares, as on lichess."""
    size = text_size(layout)
    rows, columns, _ = line_ends(layout)
    shades = {fill_of(layout, place) for place in layout.places.values()}

    def ink(place: Place) -> str:
        own = fill_of(layout, place)
        other = min(shades - {own}, default=text_color_on(own))
        return mix(other, "#000000", 0.25 if other < own else 0)

    for place in rows:
        x, y = place.box.left + size / 4, place.box.top + 0.8 * size
        yield Label(place.row, x, y, size, ink(place), 0)
    for place in columns:
        x, y = place.box.right - size / 4, place.box.bottom - 0.8 * size
        yield Label(place.column, x, y, size, ink(place), 1)


def _outer_coordinates(layout: Layout) -> Iterator[Label]:
    size = text_size(layout)
    ink = board_ink(layout)
    rows, columns, tops = line_ends(layout)
    gap = (EDGE_WIDTH if layout.edges else 0) + 0.9 * size
    if "hexagon" in shapes_in(layout):  # In line with its row, or at both ends of its column.
        for place in rows:
            yield Label(place.row, place.x - place.width / 2 - gap - size / 6, place.y, size, ink)
        tops = [place for place in tops if place.box.top < layout.bounds.top + 1]
        for direction, place in (
            *((1, place) for place in columns),
            *((-1, place) for place in tops),
        ):
            along = direction * (place.width / 2 + gap + size / 6)
            yield Label(place.column, place.x + along / 2, place.y + along * SLANT, size, ink)
    elif rows or columns:
        box = Box.around(place.box for place in (*rows, *columns))
        for place in columns:
            yield Label(place.column, place.x, box.bottom + gap, size, ink)
        for place in () if "hole" in shapes_in(layout) else rows:
            yield Label(place.row, box.left - gap, place.y, size, ink)
