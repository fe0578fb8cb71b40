"""A view as an SVG picture, in the window's style."""

import re
import zlib
from collections.abc import Collection, Iterator, Sequence
from html import escape

from boardgames.core.colors import is_light
from boardgames.core.game import Side
from boardgames.core.layout import Box, CellId, Layout, Place
from boardgames.core.svg import drawing_fault
from boardgames.core.text import printable
from boardgames.core.view import Piece, View
from boardgames.drawing import pieces
from boardgames.drawing.board import BEHIND_HOLES, board_elements, outline
from boardgames.drawing.frame import Label, fill_of, frame, labels, text_size

PIXELS = 400
"""The length of a picture's longer side."""
MARKED, ALERT = "#ffe95c", "#f52a2a"


def view_as_svg(
    view: View, sides: Sequence[Side], marked: Collection[CellId] = (), title: str = ""
) -> str:
    layout = view.layout
    box = frame(layout)
    factor = PIXELS / max(box.width, box.height)
    holes = [place for place in layout.places.values() if place.shape == "hole"]
    return "".join(
        [
            f'<svg xmlns="http://www.w3.org/2000/svg" role="img" width="{box.width * factor:.0f}" ',
            f'height="{box.height * factor:.0f}" {_root_attributes(box)}>',
            f"<title>{_text(title)}</title>",
            *(outline(place, f'fill="{BEHIND_HOLES}"', 4) for place in holes),
            _with_unique_ids(board_elements(layout)),
            *(_mark(layout, place, MARKED) for c, place in layout.places.items() if c in marked),
            *(_mark(layout, layout[cell], ALERT) for cell in view.alerts),
            *map(_label, labels(layout)),
            *(part for c, piece in view.pieces.items() for part in _piece(layout, c, piece, sides)),
            "</svg>",
        ]
    )


def board_as_svg(layout: Layout) -> str:
    """The empty board, with labels large enough for a phone. Any holes are transparent."""
    large = (_label(label._replace(size=1.35 * label.size)) for label in labels(layout))
    return _document(frame(layout), board_elements(layout) + "".join(large))


def piece_as_svg(piece: Piece, sides: Sequence[Side]) -> str:
    return _document(Box(0, 0, 100, 100), _piece_elements(piece, sides))


def _document(box: Box, elements: str) -> str:
    """A stand-alone SVG file that scales to any size."""
    namespaces = 'xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink"'
    return f"<svg {namespaces} {_root_attributes(box)}>{elements}</svg>"


def _root_attributes(box: Box) -> str:
    view_box = " ".join(f"{number:g}" for number in box)
    return f'viewBox="{view_box}" font-family="sans-serif" font-weight="bold"'


def _piece_elements(piece: Piece, sides: Sequence[Side]) -> str:
    color = pieces.color_of(piece, sides)
    elements = pieces.piece_elements(piece, color)
    elements = pieces.disc(color, piece.side) if drawing_fault(elements) else elements
    number = pieces.number_label(piece, color)
    return _with_unique_ids(elements) + (_label(number) if number else "")


def _piece(layout: Layout, cell: CellId, piece: Piece, sides: Sequence[Side]) -> Iterator[str]:
    elements = _piece_elements(piece, sides)
    half = piece.size / 2
    for x, y in pieces.spots_of(piece, layout[cell]):
        place = f"translate({x - half:g} {y - half:g}) scale({piece.size / 100:g})"
        yield f'<g transform="{place}">{elements}</g>'
    if piece.heap is not None and (
        count := pieces.count_label(layout[cell], piece.heap, text_size(layout))
    ):
        width, height = pieces.count_box(count)
        corner = f'x="{count.x - width / 2:g}" y="{count.y - height / 2:g}"'
        size = f'width="{width:g}" height="{height:g}" rx="{height / 2:g}"'
        yield f'<rect {corner} {size} fill="{pieces.COUNT_FILL}"/>{_label(count)}'


def _with_unique_ids(elements: str) -> str:
    """Add a checksum to each id, because all the SVGs on a web page share one set of ids."""
    suffix = f"{zlib.crc32(elements.encode(errors='replace')):x}"
    elements = elements.replace("xlink:href", "href")
    return re.sub(r"""(\bid=["']|url\(["']?#|href=["']#)([\w.-]+)""", rf"\1\2-{suffix}", elements)


def _mark(layout: Layout, place: Place, color: str) -> str:
    if place.shape not in ("square", "hexagon"):
        return outline(place, f'fill="none" stroke="{color}" stroke-width="7"', 3)
    opacity = 0.55 if is_light(fill_of(layout, place)) else 0.3
    return outline(place, f'fill="{color}" opacity="{opacity}"')


def _label(label: Label) -> str:
    anchor = {0: "start", 0.5: "middle", 1: "end"}[label.align]
    place = f'x="{label.x:g}" y="{label.y + label.size * 0.36:g}" text-anchor="{anchor}"'
    return (
        f'<text {place} font-size="{label.size:g}" fill="{label.color}">{_text(label.text)}</text>'
    )


def _text(text: str) -> str:
    return escape(printable(text))
