"""The empty board and its marks as SVG elements, in the layout's own units."""

import math
from collections.abc import Iterable, Iterator
from itertools import pairwise
from random import Random

from boardgames.core.colors import is_light, mix
from boardgames.core.layout import SLATE, Box, Layout, Place, Spot
from boardgames.core.svg import drawing_fault
from boardgames.drawing.frame import (
    EDGE_WIDTH,
    board_ink,
    fill_of,
    frame,
    is_frameless,
    shapes_in,
    text_color_on,
)
from boardgames.drawing.pieces import gradient

HOLE_RADIUS = 40
MAX_CORNER_RADIUS = 33
FINE_LINE, BOLD_LINE = 2.6, 7
BEHIND_HOLES = "#0a1430"
_ROUND = 'stroke-linecap="round" stroke-linejoin="round"'


def board_elements(layout: Layout, labelled: bool = True, pixel: float = 0) -> str:
    """The empty board. It goes under the pieces or, if it has holes, in front of them.

    Given the size of a `pixel`, thin lines are aligned to whole pixels, which keeps them sharp.
    """
    box, places = frame(layout, labelled), layout.places.values()
    return "".join(
        [
            *_base(layout, box),
            "" if drawing_fault(layout.background) else layout.background,
            *_edges(layout),
            *_tiles(layout, pixel),
            *(_triangle(layout, place) for place in places if place.shape == "triangle"),
            _lines(layout, pixel),
            *(_pit_or_hole(layout, place) for place in places if place.shape in ("pit", "hole")),
            *(_dot(layout, place, pixel) for place in places if place.is_point),
            *(_star(place) for place in places if place.star and not place.is_point),
        ]
    )


def corner_radius(layout: Layout, labelled: bool = True) -> float:
    box = frame(layout, labelled)
    if is_frameless(layout):
        return min(0.012 * max(box.width, box.height), MAX_CORNER_RADIUS)
    pits = [min(p.width, p.height) / 2 for p in layout.places.values() if p.shape == "pit"]
    only_pits = len(pits) == len(layout.places)  # Then the board's corners match theirs.
    return min(pits) if only_pits else min(0.03 * max(box.width, box.height), MAX_CORNER_RADIUS)


def outline(place: Place, style: str, inset: float = 0) -> str:
    """The shape of a place, as an element with the attributes in `style`."""
    left, top, width, height = place.box.grown(-inset)
    if place.shape == "hexagon":
        return f'<path d="{_path(_corners(place, inset))}Z" {style} stroke-linejoin="round"/>'
    if place.shape == "triangle":
        base, tip = (top, top + height) if place.stack == "down" else (top + height, top)
        corners = (left, base), (place.x, tip), (left + width, base)
        return f'<path d="{_path(corners)}Z" {style} stroke-linejoin="round"/>'
    radius = inset if place.shape == "square" else min(width, height) / 2
    return f"{_rect(Box(left, top, width, height), max(radius, 0))} {style}/>"


def _rect(box: Box, radius: float = 0) -> str:
    """The start of a <rect> element. The caller adds attributes and closes it."""
    size = f'width="{box.width:.2f}" height="{box.height:.2f}"'
    return f'<rect x="{box.left:.2f}" y="{box.top:.2f}" {size} rx="{radius:.2f}"'


def _path(spots: Iterable[Spot]) -> str:
    return "M" + "L".join(f"{x:.2f} {y:.2f}" for x, y in spots)


def _corners(place: Place, inset: float = 0) -> list[Spot]:
    """A hexagon's corners, clockwise from the top."""
    share = 1 - 2 * inset / place.width
    across, down = place.width / 2 * share, place.height / 4 * share
    steps = ((0, -2), (1, -1), (1, 1), (0, 2), (-1, 1), (-1, -1))
    return [(place.x + x * across, place.y + y * down) for x, y in steps]


def _base(layout: Layout, box: Box) -> Iterator[str]:
    color, shapes = layout.color, shapes_in(layout)
    if not color:
        return
    radius = corner_radius(layout)
    if "hole" in shapes:
        yield gradient("face", color, layout.line_color or color, box.top, box.bottom)
        holes = (place for place in layout.places.values() if place.shape == "hole")
        shape = _rounded_path(box, radius) + "".join(
            _rounded_path(hole.box.grown(-_hole_wall(hole)), hole.width) for hole in holes
        )
        yield f'<path d="{shape}" fill="url(#face)" fill-rule="evenodd"/>'
    elif shapes == {"hexagon"} and not layout.box:
        centres = [place.spot for place in layout.places.values()]
        margin = min(y for _, y in centres) - box.top
        style = f'fill="{color}" stroke="{color}" stroke-width="{2 * margin:.1f}" {_ROUND}'
        x, y = centres[0]
        hull = _hull(centres) or [(x, y), (x + 1, y)]  # A single hexagon has no hull.
        yield f'<path d="{_path(hull)}Z" {style}/>'
    elif shapes <= {"square", "hexagon"}:
        yield f'{_rect(box, radius)} fill="{color}"/>'
    else:
        yield from _wood(box, radius, color)


def _rounded_path(box: Box, radius: float) -> str:
    radius = min(radius, box.width / 2, box.height / 2)
    arc = f"a{radius:g} {radius:g} 0 0 1"
    across, down = box.width - 2 * radius, box.height - 2 * radius
    return (
        f"M{box.left + radius:g} {box.top:g}h{across:g}{arc} {radius:g} {radius:g}"
        f"v{down:g}{arc} {-radius:g} {radius:g}h{-across:g}{arc} {-radius:g} {-radius:g}"
        f"v{-down:g}{arc} {radius:g} {-radius:g}Z"
    )


def _hull(spots: Iterable[Spot]) -> list[Spot]:
    """The corners of the convex hull, by Andrew's monotone chain."""
    ordered = sorted({(round(x, 2), round(y, 2)) for x, y in spots})
    hull = []
    for points in (ordered, ordered[::-1]):
        chain: list[Spot] = []
        for x, y in points:
            while len(chain) > 1:
                (ax, ay), (bx, by) = chain[-2:]
                if (bx - ax) * (y - ay) - (by - ay) * (x - ax) > 20:
                    break
                chain.pop()
            chain.append((x, y))
        hull += chain[:-1]
    return hull


def _wood(box: Box, radius: float, color: str) -> Iterator[str]:
    """A wooden board, with a lit upper edge, a shaded lower edge and a grain."""
    edge = max(box.width, box.height) / 190
    rng = Random(0)
    light, dark = mix(color, "#ffffff", 0.07), mix(color, "#3a1a00", 0.09)
    yield gradient("slab", light, dark, box.top, box.bottom)
    yield f'{_rect(box, radius)} fill="{mix(color, "#2a1204", 0.38)}"/>'
    face = box._replace(height=box.height - 1.6 * edge)
    yield f'{_rect(face, radius)} fill="{mix(color, "#ffffff", 0.3)}"/>'
    face = face._replace(top=face.top + edge / 2, height=face.height - edge / 2)
    yield f'{_rect(face, radius)} fill="url(#slab)"/>'
    y = face.top + 3 * edge
    while y < face.bottom - 3 * edge:
        depth = max(0.0, radius - min(y - face.top, face.bottom - y) + 2 * edge)
        indent = radius - math.sqrt(max(0.0, radius**2 - depth**2))  # It ends at a round corner.
        span = face.width - 2 * indent
        rise, fall, wide = (edge * rng.uniform(*n) for n in ((-4, 4), (-4, 4), (0.3, 2.4)))
        third = span / 3
        out = f"c{third:.0f} {rise:.1f} {2 * third:.0f} {fall:.1f} {span:.1f} 0"
        back = f"c{-third:.0f} {fall + wide:.1f} {-2 * third:.0f} {rise + wide:.1f} {-span:.1f} 0"
        style = f'fill="#4a2000" opacity="{rng.uniform(0.02, 0.07):.3f}"'
        yield f'<path d="M{face.left + indent:.1f} {y:.1f}{out}{back}Z" {style}/>'
        y += edge * rng.uniform(0.8, 4)


def _edges(layout: Layout) -> Iterator[str]:
    """The coloured edges. On a board of hexagons they follow the hexagons' outer sides."""
    if not layout.edges:
        return
    places = list(layout.places.values())
    places = [place for place in places if place.row or place.column] or places
    box = Box.around(place.box for place in places)
    if places[0].shape != "hexagon":
        thickness, gap = 0.7 * EDGE_WIDTH, 0.3 * EDGE_WIDTH
        ys, xs = (box.top - EDGE_WIDTH, box.bottom + gap), (box.left - EDGE_WIDTH, box.right + gap)
        horizontal = [Box(box.left, y, box.width, thickness) for y in ys]
        vertical = [Box(x, box.top, thickness, box.height) for x in xs]
        for color, bars in zip(layout.edges, (horizontal, vertical), strict=True):
            yield from (f'{_rect(bar, EDGE_WIDTH / 3)} fill="{color}"/>' for bar in bars)
        return
    centres = {(round(place.x / 10), round(place.y / 10 + 0.03)) for place in places}
    bands: tuple[list[str], list[str]] = ([], [])
    for place in places:
        inner, outer = _corners(place, 2), _corners(place, -EDGE_WIDTH)
        for one, other in pairwise([*range(6), 0]):
            (ax, ay), (bx, by) = _corners(place)[one], _corners(place)[other]
            x, y = ax + bx - place.x, ay + by - place.y  # Where the next hexagon's centre would be.
            if (round(x / 10), round(y / 10 + 0.03)) not in centres:
                band = inner[one], outer[one], outer[other], inner[other]
                bands[box.top < y < box.bottom].append(_path(band) + "Z")
    for color, paths in zip(layout.edges, bands, strict=True):
        yield f'<path d="{"".join(paths)}" fill="{color}" stroke="{color}" stroke-width="2"/>'


def _tiles(layout: Layout, pixel: float) -> Iterator[str]:
    tiles = [place for place in layout.places.values() if place.shape in ("square", "hexagon")]
    for place in tiles:
        sharp = ' shape-rendering="crispEdges"' if place.shape == "square" else ""
        yield outline(place, f'fill="{fill_of(layout, place)}"{sharp}')
    plain = any(not place.color or place.shape == "hexagon" for place in tiles)
    if tiles and (layout.line_color or plain):
        width = _whole_pixels(2.5 if tiles[0].shape == "square" else 3, pixel)
        borders = "".join(_border(place, width, pixel) for place in tiles)
        ink = layout.line_color or text_color_on(layout.color or SLATE, 0.45)
        yield f'<path d="{borders}" fill="none" stroke="{ink}" stroke-width="{width:.2f}"/>'


def _triangle(layout: Layout, place: Place) -> str:
    return outline(place, f'fill="{fill_of(layout, place)}"')


def _border(place: Place, width: float, pixel: float) -> str:
    if place.shape == "hexagon":
        return _path(_corners(place)) + "Z"
    box = place.box
    left, top, right, bottom = box.left, box.top, box.right, box.bottom
    corners = (left, top), (right, top), (right, bottom), (left, bottom)
    return _path(_snapped(corner, width, pixel) for corner in corners) + "Z"


def _whole_pixels(width: float, pixel: float) -> float:
    return max(1, round(width / pixel)) * pixel if pixel else width


def _snapped(spot: Spot, width: float, pixel: float) -> Spot:
    """The spot, moved so that a line of this width through it covers whole pixels."""
    if not pixel:
        return spot
    x, y = (math.floor((at - width / 2) / pixel + 0.501) * pixel + width / 2 for at in spot)
    return x, y


def _line_width(layout: Layout, pixel: float) -> float:
    return _whole_pixels(FINE_LINE if "crossing" in shapes_in(layout) else BOLD_LINE, pixel)


def _lines(layout: Layout, pixel: float) -> str:
    width = _line_width(layout, pixel)
    paths = "".join(
        _path(_snapped(layout[cell].spot, width, pixel) for cell in line)
        for line in layout.lines
        if line
    )
    # On a small picture, even one pixel is too wide for a fine line.
    opacity = min(1.0, 0.25 + FINE_LINE / width) if "crossing" in shapes_in(layout) else 1
    ink = layout.line_color or board_ink(layout)
    style = f'stroke="{ink}" stroke-width="{width:.2f}" stroke-opacity="{opacity:.2f}"'
    return paths and f'<path d="{paths}" fill="none" {style} stroke-linecap="square"/>'


def _dot(layout: Layout, place: Place, pixel: float) -> str:
    ink = layout.line_color or board_ink(layout)
    if place.shape == "point":
        radius, ink = 21 if place.star else 15, place.color or ink
    elif place.star:
        radius = 10
    else:
        return ""
    x, y = _snapped(place.spot, _line_width(layout, pixel), pixel)
    return f'<circle cx="{x:.2f}" cy="{y:.2f}" r="{radius}" fill="{ink}"/>'


def _hole_wall(place: Place) -> float:
    return place.width * (0.5 - HOLE_RADIUS / 100)


def _pit_or_hole(layout: Layout, place: Place) -> str:
    """A hollow that is lit from above, so that its upper wall is dark and its lower lip light."""
    board = layout.color or SLATE
    box = place.box
    name = f"at{round(place.y)}h{round(place.height)}"
    if place.shape == "hole":
        shade, light = mix(layout.line_color or board, "#000000", 0.35), mix(board, "#ffffff", 0.3)
        style = f'fill="none" stroke="url(#{name})" stroke-width="3.5"'
        wall = gradient(name, shade, light, box.top + 10, box.bottom - 10)
        return wall + outline(place, style, _hole_wall(place) - 1.5)
    floor = fill_of(layout, place)
    name += floor[1:]
    depth = min(place.width, place.height)
    lit = mix(floor, "#ffffff", 0.06 if is_light(board) else 0.03)
    shade, light = mix(board, "#1a0a00", 0.4), mix(board, "#ffffff", 0.35)
    return (
        gradient(f"lip{name}", shade, light, box.top, box.bottom)
        + gradient(name, mix(floor, "#140600", 0.5), lit, box.top, box.top + 0.75 * depth)
        + outline(place, f'fill="url(#lip{name})"')
        + outline(place, f'fill="url(#{name})"', depth / 45)
    )


def _star(place: Place) -> str:
    style = 'fill="#ffc21a" fill-opacity="0.14" stroke="#d98f00" stroke-width="3.5"'
    return outline(place, style, min(place.width, place.height) * 0.06)
