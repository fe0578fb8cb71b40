"""How much room a board takes around its places, and where its labels stand."""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from boardgames.core.colors import is_light, mix
from boardgames.core.layout import Box, Layout, Place

RIM = 17
"""The width of a coloured edge."""

_NEUTRAL_INK = "#7f8db0"  # It shows on any theme.


class Label(NamedTuple):
    """A line of bold text, by the middle of its left end (`align` 0), middle or right end (1)."""

    text: str
    x: float
    y: float
    size: float
    color: str
    align: float = 0.5


@lru_cache(maxsize=64)
def shapes_in(layout: Layout) -> frozenset[str]:
    return frozenset(place.shape for place in layout.places.values())


@lru_cache(maxsize=64)
def frame(layout: Layout, labelled: bool = True) -> Box:
    """All that is drawn of a board."""
    bounds, shapes = layout.bounds, shapes_in(layout)
    if layout.box or not (layout.color or layout.edges or shapes != {"square"}):
        return layout.box or bounds
    longest = max(bounds.width, bounds.height)
    edged = labelled and bool(layout.row_labels or layout.column_labels)
    if "hole" in shapes:
        box = bounds.grown(16)
        return box._replace(height=box.height + (max(30, longest / 30) if edged else 0))
    captions = any(layout.label(c) and not place.is_tile for c, place in layout.places.items())
    margin = longest * (0.048 if edged or (labelled and captions) else 0.03)
    if "hexagon" in shapes:
        margin = 1.9 * text_size(layout) if edged else 22
    elif shapes == {"point"}:  # The places' own boxes are mostly margin.
        margin *= 0.62
    return bounds.grown(round(margin + (RIM if layout.edges else 0)))


def fill_of(layout: Layout, place: Place) -> str:
    """The colour that a piece or a mark in the place stands out against."""
    board = layout.color or "#27334f"
    if place.shape == "point":
        return board
    shade = ("#2a1204", 0.42) if place.shape == "pit" else ("#ffffff", 0.45)
    return place.color or mix(board, *shade)


def ink_on(ground: str, strength: float = 0.7) -> str:
    if not ground:
        return _NEUTRAL_INK
    return mix(ground, "#140a00" if is_light(ground) else "#ffffff", strength)


def text_size(layout: Layout) -> float:
    return min(42, max(layout.bounds[2:]) / 44)


@lru_cache(maxsize=64)
def labels(layout: Layout) -> list[Label]:
    has_margin = frame(layout) != layout.bounds
    along_edges = _outside(layout) if has_margin else _inside(layout)
    return [*along_edges, *_own_labels(layout)]


def _own_labels(layout: Layout) -> Iterator[Label]:
    """On a tile, and else above or below the place: away from the middle of the board."""
    size = text_size(layout)
    for cell, place in layout.places.items():
        box, text, ink = place.box, layout.label(cell), ink_on(fill_of(layout, place), 0.55)
        if not text:
            continue
        if place.shape == "hexagon":
            yield Label(text, place.x, place.y, 0.85 * size, ink)
        elif place.is_tile:
            yield Label(text, box.left + 0.3 * size, box.top + 0.7 * size, 0.85 * size, ink, 0)
        else:
            above = place.y < layout.bounds.centre[1] - 1
            y = box.top - 0.95 * size if above else box.bottom + 0.95 * size
            yield Label(text, place.x, y, size, ink_on(layout.color))


def _edge_places(layout: Layout) -> tuple[list[tuple[str, Place]], list[tuple[str, Place]]]:
    """Each row's label with its leftmost place, and each column's with its lowest."""
    places = [place for cell, place in layout.places.items() if layout.has_coordinates(cell)]
    leftmost = {round(p.y): p for p in sorted(places, key=lambda p: -p.x)}
    lowest = {round(p.x): p for p in sorted(places, key=lambda p: p.y)}
    rows, columns = (
        [(text, ends[round(at)]) for at, text in texts.items() if round(at) in ends]
        for texts, ends in ((layout.row_labels, leftmost), (layout.column_labels, lowest))
    )
    return rows, columns


def _inside(layout: Layout) -> Iterator[Label]:
    """In the corners of the squares, each in the colour of the other squares."""
    size, (rows, columns) = text_size(layout), _edge_places(layout)
    shades = {fill_of(layout, place) for place in layout.places.values()}

    def ink(place: Place) -> str:
        own = fill_of(layout, place)
        other = min(shades - {own}, default=ink_on(own))
        return mix(other, "#000000", 0.25 if other < own else 0)

    for text, place in rows:
        yield Label(
            text, place.box.left + size / 4, place.box.top + 0.8 * size, size, ink(place), 0
        )
    for text, place in columns:
        x, y = place.box.right - size / 4, place.box.bottom - 0.8 * size
        yield Label(text, x, y, size, ink(place), 1)


def _outside(layout: Layout) -> Iterator[Label]:
    size, ink, (rows, columns) = text_size(layout), ink_on(layout.color), _edge_places(layout)
    if not (rows or columns):
        return
    box, shapes = Box.around(place.box for _, place in (*rows, *columns)), shapes_in(layout)
    rim = RIM if layout.edges else 0
    if "hexagon" in shapes:
        for text, place in rows:
            yield Label(text, place.box.left - rim - 0.85 * size, place.y + 0.1 * size, size, ink)
        for text, place in columns:
            yield Label(text, place.x, place.box.bottom + rim + 0.8 * size, size, ink)
        return
    whole = frame(layout)
    foot, side = whole.bottom - layout.bounds.bottom, layout.bounds.left - whole.left
    inward = 9 if box.width and rows and rows[0][1].shape == "point" and len(shapes) == 1 else 0
    below = (min(foot, 3 * size) + rim) / 2 - (6 if "hole" in shapes else inward)
    for text, place in columns:
        yield Label(text, place.x, box.bottom + below, size, ink)
    for text, place in () if "hole" in shapes else rows:
        yield Label(text, box.left - (min(side, 3 * size) + rim) / 2 + inward, place.y, size, ink)
