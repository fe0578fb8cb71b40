"""A view as an SVG picture, in the window's style. A cell is 100 units square."""

import re
import zlib
from collections.abc import Collection, Iterator, Sequence
from html import escape

from boardgames.core.colors import is_light, mix
from boardgames.core.game import Side
from boardgames.core.match import Match
from boardgames.core.svg import drawing_fault
from boardgames.core.text import printable
from boardgames.core.view import Cell, Grid, Piece, View
from boardgames.core.wording import state_of_play
from boardgames.drawing.board import HOLE_RADIUS, colors, margins
from boardgames.drawing.pieces import disc, piece_elements

PIXELS = 400
"""The length of a picture's longer side."""


def match_as_svg(match: Match) -> str:
    title = f"{match.game.title}. {state_of_play(match)}"
    return view_as_svg(match.position.view, match.game.sides, match.history.marked, title)


def view_as_svg(
    view: View, sides: Sequence[Side], marked: Collection[Cell] = (), title: str = ""
) -> str:
    grid = view.grid
    frame, foot, _ = (100 * length for length in margins(grid, labelled=True))
    width, height = 100 * grid.columns + 2 * frame, 100 * grid.rows + 2 * frame + foot
    factor = PIXELS / max(width, height)
    drawings = {piece: _drawing(piece, sides[piece.side]) for piece in view.pieces.values()}
    return "".join(
        [
            f'<svg xmlns="http://www.w3.org/2000/svg" role="img" width="{width * factor:.0f}" ',
            f'height="{height * factor:.0f}" viewBox="{-frame:g} {-frame:g} {width:g} {height:g}">',
            f"<title>{_text(title)}</title>",
            f'<rect x="{-frame:g}" y="{-frame:g}" width="{width:g}" height="{height:g}" ',
            f'rx="{min(frame, 24):g}" fill="{_frame_color(grid)}"/>',
            *(_at(cell, _empty_cell(grid, cell)) for cell in grid.cells),
            *(_at(cell, _mark(grid, "#ffe95c")) for cell in sorted(marked)),
            *(_at(cell, _mark(grid, "#f52a2a")) for cell in view.alerts),
            *_labels(grid, frame, foot),
            *(_at(cell, drawings[piece]) for cell, piece in view.pieces.items()),
            "</svg>",
        ]
    )


def _at(cell: Cell, elements: str) -> str:
    return f'<g transform="translate({100 * cell[1]} {100 * cell[0]})">{elements}</g>'


def _drawing(piece: Piece, side: Side) -> str:
    """Its ids are made its own, since all the pictures on a page share them."""
    elements = piece_elements(piece, side)
    elements = disc(side.color, piece.side) if drawing_fault(elements) else elements
    suffix = f"{zlib.crc32(elements.encode()):x}"
    elements = elements.replace("xlink:href", "href")
    return re.sub(r"""(\bid=["']|url\(["']?#|href=["']#)([\w.-]+)""", rf"\1\2-{suffix}", elements)


def _frame_color(grid: Grid) -> str:
    first, second = colors(grid)[:2]
    return mix(first, second, 0.4) if grid.style == "holes" else mix(first, "#000000", 0.3)


def _empty_cell(grid: Grid, cell: Cell) -> str:
    first, second = colors(grid)[:2]
    if grid.style == "holes":
        return f'<circle cx="50" cy="50" r="{HOLE_RADIUS}" fill="#0a1430"/>'
    look = f'fill="{first}" stroke="{second}" stroke-width="2.5"'
    if grid.style == "chequered":
        look = f'fill="{(first, second)[sum(cell) % 2]}" shape-rendering="crispEdges"'
    return f'<rect width="100" height="100" {look}/>'


def _mark(grid: Grid, color: str) -> str:
    if grid.style == "holes":
        return f'<circle cx="50" cy="50" r="47" fill="{mix(color, "#ffffff", 0.6)}"/>'
    opacity = 0.55 if is_light(colors(grid)[0]) else 0.25
    return f'<rect width="100" height="100" fill="{color}" opacity="{opacity}"/>'


def _labels(grid: Grid, frame: float, foot: float) -> Iterator[str]:
    """In the frame; on a board with none, in the corners of the squares."""
    size, bottom = min(42, 100 * max(grid.rows, grid.columns) / 34), 100 * grid.rows

    def label(text: str, x: float, y: float) -> str:
        cell = int(y // 100), int(x // 100)
        square = colors(grid)[sum(cell) % 2 if grid.style == "chequered" else 0]
        ground = square if cell in grid else _frame_color(grid)
        ink = mix(ground, "#000000" if is_light(ground) else "#ffffff", 0.7)
        place = f'x="{x:g}" y="{y + size * 0.35:g}"'
        return f'<text {place} fill="{ink}">{_text(text)}</text>' if text else ""

    font = f'font-family="sans-serif" font-weight="bold" font-size="{size:g}"'
    yield f'<g {font} text-anchor="middle">'
    for column in range(grid.columns):
        x, y = (50.0, bottom + (frame + foot) / 2) if frame else (90.0, bottom - 14.0)
        yield label(grid.column_label(column), 100 * column + x, y)
    for row in range(0 if grid.style == "holes" else grid.rows):
        x, y = (-frame / 2, 50.0) if frame else (10.0, 14.0)
        yield label(grid.row_label(row), x, 100 * row + y)
    for row, column in grid.cells if grid.cell_labels else ():
        yield label(grid.name((row, column)), 100 * column + 16, 100 * row + 14)
    yield "</g>"


def _text(text: str) -> str:
    return escape(printable(text))
