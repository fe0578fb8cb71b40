"""A view as coloured text for a terminal. Places at the same height share a line."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from itertools import groupby, pairwise

from rich.cells import cell_len
from rich.text import Text

from boardgames.core.colors import channels, is_very_dark, mix
from boardgames.core.dice import dice_in, face_of
from boardgames.core.game import Side
from boardgames.core.language import ENGLISH, Language
from boardgames.core.layout import LEAST_GAP, CellId, Layout, Place, cell_id
from boardgames.core.phrase import joined, tr, translate
from boardgames.core.svg import STONE
from boardgames.core.text import printable
from boardgames.core.view import Piece, View
from boardgames.drawing.frame import fill_of, line_ends, shapes_in
from boardgames.drawing.pieces import color_of
from boardgames.drawing.stacks import as_plain_places, is_blank

_MARKED, _ALERT, _STAR = "#7d9440", "#c8443c", "#b8901c"
_EMPTY_INK, _LINE_INK = "#d5dcea", "#4a3818"
_DISCS = {0: "●", 1: "◆", None: "■"}  # The sides differ by shape as well as by colour.
_STROKES = ("-", "|", "\\", "/"), ("─", "│", "\\", "/")
_JUNCTIONS = "·───│┌┐┬│└┘┴│├┤┼"
"""Indexed by the directions in which lines leave a point: 1 right, 2 left, 4 down and 8 up."""
MAX_SPACED_ROWS = 9
"""A board with lines and at most this many rows is drawn double-spaced."""


class _Canvas:
    """A grid of styled characters. `pitch` is the number of columns between two places."""

    def __init__(self, layout: Layout, pitch: int) -> None:
        self._characters: dict[int, dict[int, tuple[str, str]]] = {}
        self._lines: dict[float, int] = {}
        heights = sorted({place.y for place in layout.places.values()})
        line, top = 0, heights[0]
        self.spaced = bool(layout.lines) and len(heights) <= MAX_SPACED_ROWS
        for y in heights:
            if y - top >= LEAST_GAP:
                line, top = line + 1 + self.spaced, y
            self._lines[y] = line
        self.last_line = line
        pitch = max(pitch, 4) if self.spaced else pitch
        spots = sorted((self._lines[place.y], place.x) for place in layout.places.values())
        gaps = [x2 - x1 for (line1, x1), (line2, x2) in pairwise(spots) if line1 == line2]
        self._scale = pitch / max(min(gaps, default=100), LEAST_GAP)
        self._left = min(place.x for place in layout.places.values())

    def column(self, x: float) -> int:
        return int((x - self._left) * self._scale + 0.5)

    def at(self, place: Place) -> tuple[int, int]:
        return self._lines[place.y], self.column(place.x)

    def end(self) -> int:
        return max(max(characters) for characters in self._characters.values()) + 1

    def start(self, line: int) -> int:
        return min(self._characters[line])

    def write(self, line: int, column: int, text: str, style: str) -> None:
        characters, column = self._characters.setdefault(line, {}), column - 1
        for character in text:  # A zero-width character joins the one before it.
            is_combining = not cell_len(character) and column in characters
            column += not is_combining
            characters[column] = (characters[column][0] if is_combining else "") + character, style
            if cell_len(character) == 2:
                column += 1
                characters[column] = "", style

    def centre(self, line: int, column: int, text: str, style: str) -> None:
        self.write(line, column - cell_len(text) // 2, text, style)

    def caption(self, line: int, column: int, text: str) -> bool:
        """Write centred text if nothing else is there. Returns whether there was room."""
        start, characters = column - len(text) // 2, self._characters.get(line, {})
        under = [characters.get(at, (" ", "")) for at in range(start - 1, start + len(text) + 1)]
        if all(character == " " for character, _ in under):
            self.write(line, start, text, under[1][1] or "dim")
            return True
        return False

    def text(self, indent: int) -> Text:
        left = min(min(characters) for characters in self._characters.values()) - indent
        text = Text(no_wrap=True, overflow="ignore")
        for line in range(min(self._characters), max(self._characters) + 1):
            characters = self._characters.get(line, {})
            row = [
                characters.get(at, (" ", ""))
                for at in range(left, max(characters, default=left - 1) + 1)
            ]
            for style, run in groupby(row, lambda mark: mark[1]):
                text.append("".join(character for character, _ in run), style)
            text.append("\n")
        text.right_crop()
        return text


def draw_board(
    view: View,
    sides: tuple[Side, Side],
    marked: Collection[CellId] = (),
    flipped: bool = False,
    symbols: bool = True,
    language: Language = ENGLISH,
) -> Text:
    """The board as styled text. Without `symbols`, it is ASCII that is readable with no colour."""
    layout = view.layout.turned if flipped else view.layout
    board = _draw_places(*as_plain_places(replace(view, grid=layout), marked), sides, symbols)
    if dice := [face_of(die) for die in dice_in(view)]:
        title = translate(tr("Dice:"), language)
        board.append(f"\n\n  {title} ").append(" ".join(f"[{face}]" for face in dice), "bold")
    return board


def _draw_places(
    view: View, marked: Collection[CellId], sides: tuple[Side, Side], symbols: bool
) -> Text:
    layout = view.layout
    alerts = set(map(cell_id, view.alerts))
    glyphs = {cell: _glyph(piece, symbols) for cell, piece in view.pieces.items()}
    width = max(2 if "pit" in shapes_in(layout) else 1, *map(_width, glyphs.values()), 1)
    pitch = width + 2 + bool({"pit", "hexagon"} & shapes_in(layout))
    words = (w for c, p in layout.places.items() for w in (p.column, layout.label(c) * p.is_tile))
    pitch = max(pitch, *(length + (length > 3) for length in map(cell_len, words)))
    pitch += pitch % 2 if "hexagon" in shapes_in(layout) else 0
    canvas = _Canvas(layout, pitch)
    board_style = f"on {_mid_tone(layout.color)}" if layout.color else ""
    if shapes_in(layout) & {"point", "crossing", "pit"}:
        span = canvas.column(max(place.x for place in layout.places.values())) + pitch + 1
        for line in range(canvas.last_line + 1):
            canvas.write(line, -(pitch // 2), " " * (span - 1), board_style)
    directions = _draw_lines(canvas, layout, symbols, f"{_LINE_INK} {board_style}")
    for cell, place in layout.places.items():
        background = (
            _STAR if place.star and not place.is_point else _mid_tone(fill_of(layout, place))
        )
        background = _ALERT if cell in alerts else _MARKED if cell in marked else background
        if piece := view.pieces.get(cell):
            glyph, ink = glyphs[cell], f"bold {_ink(piece, sides)}"
        elif is_blank(place):
            glyph, ink = " ", _EMPTY_INK
        elif place.shape == "crossing" and symbols and not canvas.spaced:
            glyph, ink = "╋" if place.star else _JUNCTIONS[directions.get(cell, 0)], _LINE_INK
        else:
            glyph, ink = _empty(layout, place, symbols), _EMPTY_INK
        if place.shape == "pit":
            glyph = f"({glyph:>{width}})"
        elif place.is_tile:
            glyph = " " * (pitch // 2 - cell_len(glyph) // 2) + glyph
            glyph += " " * (pitch - cell_len(glyph))
        canvas.centre(*canvas.at(place), glyph, f"{ink} on {background}")
    _draw_labels(canvas, layout, pitch)
    return canvas.text(1 if line_ends(layout)[0] else 2)


def _draw_lines(canvas: _Canvas, layout: Layout, symbols: bool, style: str) -> dict[CellId, int]:
    """Draw the board's lines. Returns each place's index into `_JUNCTIONS`."""
    directions: dict[CellId, int] = {}
    horizontal, vertical, falling, rising = _STROKES[symbols]
    for pair in (pair for line in layout.lines for pair in pairwise(line)):
        first, second = sorted(pair, key=lambda cell: canvas.at(layout[cell]))
        (top, start), (bottom, end) = canvas.at(layout[first]), canvas.at(layout[second])
        if top == bottom and (symbols or canvas.spaced):
            canvas.write(top, start + 1, horizontal * (end - start - 1), style)
        for line in range(top + 1, bottom):
            stroke = vertical if start == end else falling if start < end else rising
            canvas.write(
                line, start + (end - start) * (line - top) // (bottom - top), stroke, style
            )
        for cell, direction in zip(
            (first, second), (1, 2) if top == bottom else (4, 8), strict=True
        ):
            directions[cell] = directions.get(cell, 0) | direction
    return directions


def _draw_labels(canvas: _Canvas, layout: Layout, pitch: int) -> None:
    """Draw the labels. Tiles have no room for theirs, which go in a legend beside the board."""
    across, down = (f"bold {color}" for color in layout.edges) if layout.edges else ("dim", "dim")
    slanted = "hexagon" in shapes_in(layout)
    legend = canvas.end() + 4 + pitch // 2
    rows, columns, _ = line_ends(layout)
    margin = min(canvas.start(canvas.at(place)[0]) for place in layout.places.values())
    for place in rows:
        line, text = canvas.at(place)[0], printable(place.row)
        end = canvas.start(line) if slanted else margin
        canvas.write(line, end - 1 - cell_len(text), text, down)
    for place in columns:
        line, column = canvas.at(place)
        line, column = (
            (line + 1, column + pitch // 2) if slanted else (canvas.last_line + 1, column)
        )
        canvas.centre(line, column, printable(place.column), across)
    for cell, place in layout.places.items():
        (line, column), text = canvas.at(place), printable(layout.label(cell))
        if text and place.is_tile:
            canvas.write(line, legend + column + 1 - cell_len(text), text, "dim")
        elif text:
            above = place.y < layout.bounds.centre[1] - 1
            if place.shape == "pit" or not canvas.caption(
                line + (-1 if above else 1), column, text
            ):
                canvas.caption(-1 if above else canvas.last_line + 1, column, text)


def view_as_text(view: View, sides: tuple[Side, Side]) -> str:
    """The board in plain letters."""
    lines = [line.rstrip() for line in draw_board(view, sides, symbols=False).plain.splitlines()]
    lines += [f"{sides[side].name}: {tray}" for side in (0, 1) if (tray := tray_text(view, side))]
    return "\n".join(lines)


def tray_text(view: View, side: int) -> str:
    letters = "".join(piece.letter for piece in view.trays[side])
    return joined(" ", [letters, view.counters[side]])


def _width(glyph: str) -> int:
    """A glyph's width. One double-width symbol counts as 1, since it fits in a normal cell."""
    return min(cell_len(glyph), len(glyph))


def _mid_tone(color: str) -> str:
    """The colour moved toward a middle brightness, on which black and white are both readable."""
    red, green, blue = channels(color)
    light = 0.3 * red + 0.59 * green + 0.11 * blue
    wanted = 70 + light * 0.38
    if light > wanted:
        return mix(color, "#000000", 1 - wanted / light)
    return mix(color, "#ffffff", (wanted - light) / (255 - light))


def _ink(piece: Piece, sides: Sequence[Side]) -> str:
    """A dark side is drawn in black, which stands out best on a middle tone."""
    color = "#ffffff" if piece.heap is not None and piece.side is None else color_of(piece, sides)
    return "#000000" if is_very_dark(color) else color


def _glyph(piece: Piece, symbols: bool) -> str:
    sign = piece.letter
    if symbols:
        has_picture = piece.badge or piece.svg not in ("", None, STONE)
        sign = piece.symbol or (piece.letter if has_picture else _DISCS[piece.side])
    figure: object = piece.number if piece.heap is None else piece.heap
    if piece.heap is not None and piece.number is not None:
        figure = f"{piece.number}x{piece.heap}"
    if figure is not None:
        sign = f"{'' if piece.side is None else sign}{figure}"
    return printable(sign)


def _empty(layout: Layout, place: Place, symbols: bool) -> str:
    if place.shape == "pit":
        return " "
    if not symbols:
        return "+" if place.star else "."
    return " " if place.shape == "square" and place.color and not layout.line_color else "·"
