"""Pieces as SVG elements on a square of 100 units, and the layout of heaps of pieces."""

import math
from collections.abc import Sequence
from functools import lru_cache
from itertools import count, islice

from boardgames.core.colors import is_light, is_very_dark, mix
from boardgames.core.game import Side
from boardgames.core.layout import Place, Spot
from boardgames.core.view import Piece
from boardgames.drawing.frame import Label

NEUTRAL = "#9aa5b8"
MAX_IN_A_HEAP = 72
"""More are counted, but not drawn."""
LARGE_PLACE = 150
MAX_COUNT_HEIGHT = 60
COUNT_FILL, COUNT_INK = "#1c1208", "#fff6e2"
GOLDEN_ANGLE = math.pi * (3 - math.sqrt(5))

# The sides differ by an emblem as well as by colour: a ring, and a four-pointed star.
EMBLEMS = (
    '<circle cx="50" cy="50" r="13" fill="none" stroke="{0}" stroke-width="6"/>',
    '<path d="M50 29Q54 46 71 50Q54 54 50 71Q46 54 29 50Q46 46 50 29Z" fill="{0}"/>',
)


def gradient(name: str, top: str, bottom: str, start: float = 10, end: float = 90) -> str:
    stops = f'<stop offset="0" stop-color="{top}"/><stop offset="1" stop-color="{bottom}"/>'
    span = f'gradientUnits="userSpaceOnUse" x1="0" y1="{start:.1f}" x2="0" y2="{end:.1f}"'
    return f'<defs><linearGradient id="{name}" {span}>{stops}</linearGradient></defs>'


def disc(color: str, side: int | None, badge: str = "") -> str:
    """The default piece: a disc with its side's emblem. A `badge` is drawn above the emblem."""
    light, dark = mix(color, "#ffffff", 0.2), mix(color, "#000000", 0.2)
    ink = mix(color, "#ffffff", 0.3) if is_very_dark(color) else mix(color, "#200800", 0.3)
    template = "" if side is None else EMBLEMS[side]
    emblem = template.format(ink)
    if badge:
        bold = mix(color, "#200800", 0.6) if is_light(color) else mix(color, "#fff3c4", 0.9)
        emblem = (
            f'<g transform="translate(25 {18 if template else 25}) scale(0.5)">'
            f"{badge.replace('currentColor', bold)}</g>"
            f'<g transform="translate(31 52) scale(0.38)">{template.format(bold)}</g>'
        )
    return (
        gradient("rim", light, dark)
        + gradient("dish", mix(color, "#000000", 0.12), mix(color, "#ffffff", 0.08))
        + '<circle cx="50" cy="52.5" r="42" fill="#000" opacity="0.25"/>'
        + '<circle cx="50" cy="50" r="42" fill="url(#rim)"/>'
        + '<circle cx="50" cy="50" r="32" fill="url(#dish)"/>'
        + emblem
    )


def color_of(piece: Piece, sides: Sequence[Side]) -> str:
    return piece.color or (NEUTRAL if piece.side is None else sides[piece.side].color)


def piece_elements(piece: Piece, color: str) -> str:
    """The SVG of a piece, without its number, which is drawn as text."""
    own = (piece.svg or "").replace("currentColor", color)
    return own or disc(color, piece.side, piece.badge or ("" if piece.number is None else "<g/>"))


def number_label(piece: Piece, color: str) -> Label | None:
    """The number written on a piece, in the piece's own coordinates."""
    if piece.number is None:
        return None
    text, over_emblem = str(piece.number), not piece.svg and piece.side is not None
    size = min(36 if over_emblem else 44, 100 / max(len(text), 1.6))
    return Label(
        text, 50, 42 if over_emblem else 50, size, "#1c1208" if is_light(color) else "#ffffff"
    )


def count_label(place: Place, pieces: int, unit: float) -> Label | None:
    """A heap's count: at the bottom of a large place, else in a corner. `unit` is a text size."""
    size, box = min(1.3 * unit, 0.27 * place.width), place.box
    if place.stack:  # On the top piece, and only once the pieces overlap.
        x, y = stack_spots(place, pieces)[-1] if pieces else place.spot
        is_crowded = pieces > place.stack_height
        return Label(str(pieces), x, y, 1.2 * size, COUNT_INK) if is_crowded else None
    if max(place.width, place.height) >= LARGE_PLACE:
        return Label(str(pieces), place.x, box.bottom - 0.9 * size, size, COUNT_INK)
    corner = box.right - 0.8 * size, box.bottom - 0.8 * size
    return None if pieces == 1 else Label(str(pieces), *corner, size, COUNT_INK)


def count_box(label: Label) -> tuple[float, float]:
    """The width and height of the tag that a count is written on."""
    return label.size * (0.9 + 0.6 * len(label.text)), label.size * 1.5


def spots_of(piece: Piece, place: Place) -> list[Spot]:
    """Where a piece is drawn, or each piece of a heap, from the lowest up."""
    if piece.heap is None:
        return [place.spot]
    if place.stack:
        return stack_spots(place, min(piece.heap, MAX_IN_A_HEAP))
    spare = place.height - place.width if place.shape == "pit" else 0
    foot = min(max(spare, 0), MAX_COUNT_HEIGHT)  # Room for the count.
    offsets = _heap_offsets(
        place.width, place.height - foot, piece.size, min(piece.heap, MAX_IN_A_HEAP)
    )
    return [(place.x + across, place.y + down - foot / 2) for across, down in offsets]


def stack_spots(place: Place, pieces: int) -> list[Spot]:
    """From one end of the place toward the other. Too many pieces overlap."""
    step = place.height / place.stack_height
    length, way = place.height - step, 1 if place.stack == "down" else -1
    pitch = min(step, length / max(pieces - 1, 1))
    return [(place.x, place.y + way * (index * pitch - length / 2)) for index in range(pieces)]


@lru_cache(maxsize=512)
def _heap_offsets(width: float, height: float, size: int, pieces: int) -> list[Spot]:
    """Offsets from the centre: a stack or row in a narrow place, else layers of a spiral."""
    room, length = min(width, height) * 0.46 - size / 2, abs(width - height)
    if room < size / 3:
        if length < size / 2:
            return [(0.0, -min(index, 3) * size * 0.04) for index in range(min(pieces, 4))]
        pitch = min(0.92 * size, length / max(pieces - 1, 1))
        row = [index * pitch - length / 2 for index in range(pieces)]
        return [(at, 0.0) if width > height else (0.0, at) for at in row]

    def fits(spot: Spot) -> bool:
        along, aside = spot if width > height else spot[::-1]
        return math.hypot(max(0.0, abs(along) - length / 2), aside) <= room

    spacing = min(0.55 * size, room)
    per_layer = math.ceil(((room + length / 2) / spacing) ** 2) + 1

    def spiral(layer: int, index: int) -> Spot:
        radius = spacing * math.sqrt(index + 0.4)
        angle = index * GOLDEN_ANGLE + 1.1 * layer
        return radius * math.cos(angle), radius * math.sin(angle)

    spots = (spiral(layer, index) for layer in count() for index in range(per_layer))
    return list(islice(filter(fits, spots), pieces))
