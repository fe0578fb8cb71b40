"""A view as coloured text."""

from collections.abc import Collection

from rich.text import Text

from boardgames.core.colors import is_very_dark
from boardgames.core.game import Side
from boardgames.core.match import Match
from boardgames.core.view import Cell, Grid, Piece, View
from boardgames.core.wording import state_of_play

_SURFACES = {"lined": "#3d5a80", "holes": "#1f4fc4", "chequered": "#b99a74"}
_DARK_SQUARE = "#8c6a48"
_MARKED, _ALERT = "#7d9440", "#c8443c"
_DISCS = ("●", "◆")  # The sides differ by shape as well as by colour.


def draw_board(
    view: View,
    sides: tuple[Side, Side],
    marked: Collection[Cell] = (),
    flipped: bool = False,
    symbols: bool = True,
) -> Text:
    """With `symbols` off, it is ASCII that needs no colour to be read."""
    grid, direction = view.grid, -1 if flipped else 1
    rows, columns = range(grid.rows)[::direction], range(grid.columns)[::direction]
    margin = max(len(grid.row_label(row)) for row in rows) + 2
    text = Text(no_wrap=True, overflow="ignore")
    for row in rows:
        text.append(f"{grid.row_label(row):>{margin - 1}} ", "dim")
        for column in columns:
            cell = (row, column)
            background = _background(grid, cell)
            background = (
                _ALERT if cell in view.alerts else _MARKED if cell in marked else background
            )
            if piece := view.pieces.get(cell):
                style = f"bold {_ink(sides[piece.side])} on {background}"
                text.append(f" {_glyph(piece, symbols)} ", style)
            else:
                text.append(f"{_empty(grid, symbols):^3}", f"#d5dcea on {background}")
        if grid.cell_labels:
            key = "".join(f"{grid.name((row, column)):>3}" for column in columns)
            text.append("   " + key.rstrip(), "dim")
        text.append("\n")
    labels = "".join(f"{grid.column_label(column):^3}" for column in columns).rstrip()
    text.append(" " * margin + labels if labels else "", "dim")
    text.rstrip()
    return text


def match_as_text(match: Match) -> str:
    """The board in plain letters, and how the game stands."""
    view, sides = match.position.view, match.game.sides
    lines = [line.rstrip() for line in draw_board(view, sides, symbols=False).plain.splitlines()]
    lines += [f"{sides[side].name}: {tray}" for side in (0, 1) if (tray := tray_text(view, side))]
    return "\n".join([*lines, state_of_play(match)])


def tray_text(view: View, side: int) -> str:
    return " ".join(
        filter(None, ["".join(p.letter for p in view.trays[side]), view.counters[side]])
    )


def _background(grid: Grid, cell: Cell) -> str:
    if grid.style == "chequered" and sum(cell) % 2:
        return _DARK_SQUARE
    return grid.colors[0] if grid.colors and grid.style != "chequered" else _SURFACES[grid.style]


def _ink(side: Side) -> str:
    """A dark side is drawn in black, which stands out best on a mid-tone square."""
    return "#000000" if is_very_dark(side.color) else side.color


def _glyph(piece: Piece, symbols: bool) -> str:
    if not symbols:
        return piece.letter
    return piece.symbol or (piece.letter if piece.svg or piece.badge else _DISCS[piece.side])


def _empty(grid: Grid, symbols: bool) -> str:
    if not symbols:
        return "."
    return " " if grid.style == "chequered" else "·"
