"""Clickable moves: the numbered move list, and a variation on one row."""

from collections.abc import Callable, Sequence
from functools import lru_cache, partial

from boardgames.core.chance import has_chance
from boardgames.core.colors import mix
from boardgames.core.match import History
from boardgames.core.position import Ply, Position
from boardgames.core.text import printable
from boardgames.core.tree import Node
from boardgames.window.ui import lists
from boardgames.window.ui.controls import Control, Ui
from boardgames.window.ui.layout import Area
from boardgames.window.ui.widgets import focus_ring
from boardgames.wording import column_of, leads_to_a_move, listed, numbered

MOVE_LIST = "log"
ROW_HEIGHT, LINE_HEIGHT = 28, 24
"""Of a numbered pair of moves, and of a variation."""
SMALL, SMALLEST, PADDING = 13.0, 10.5, 4

Glyph = tuple[str, str]
"""An annotation after a move, such as "??", and its colour."""

_numbered = lru_cache(maxsize=16)(numbered)


class MoveList:
    """A click on a move calls `go_to` with the number of moves up to it."""

    if_empty = ""
    """What it says before the first move, in place of the rules."""

    def __init__(self, ui: Ui, go_to: Callable[[int], object]) -> None:
        self.ui = ui
        self._go_to = go_to
        self._followed: object = None

    def draw(self, box: Area, history: History, shown: int) -> None:
        """`shown` is the number of moves played in the position on the board."""
        ui = self.ui
        if not history.plies:
            width = box.width - 44
            rules = self.if_empty or printable(history.game.rules or "")
            height = 20 * len(ui.wrap(rules, width, 13.5, 4))
            ui.paragraph(rules, box.centred(width, height), 13.5, align="center")
            return
        window = Area(box.left, box.top + 8, box.width, box.height - 8)
        first = history.plies[0].number
        pairs: dict[int, list[int]] = {}  # By move number, the plies up to each of its moves.
        for count, ply in enumerate(history.plies, 1):
            pairs.setdefault(ply.number, []).append(count)
        numbers = list(pairs)
        if (
            self._followed != (history.positions[-1], shown, window.height)
            or MOVE_LIST not in ui.scrolls
        ):
            self._followed = (history.positions[-1], shown, window.height)
            current = history.plies[max(0, shown - 1)].number - first
            top = window.top + current * ROW_HEIGHT - ui.scrolls.get(MOVE_LIST, 0.0)
            lists.reveal(ui, MOVE_LIST, window, Area(0, top, 1, ROW_HEIGHT))
        with lists.rows(ui, MOVE_LIST, window, len(numbers), ROW_HEIGHT) as rows:
            for index, row in rows:
                cells = draw_row(ui, row, numbers[index], striped=bool(index % 2))
                for count in pairs[numbers[index]]:
                    ply, after = history.plies[count - 1], history.positions[count]
                    cell = cut_cell(ui, cells, ply, after)
                    control = Control(f"ply {count}", cell, partial(self._go_to, count))
                    text, tight = listed(ply, after), has_chance(history.game)
                    draw_move(ui, control, text, count == shown, is_roll=ply.is_roll, tight=tight)


def draw_row(ui: Ui, box: Area, number: int, striped: bool) -> list[Area]:
    """Draw a row's stripe and move number. Returns the boxes for its two moves."""
    row = Area(box.left + 8, box.top, box.width - 20, box.height)
    if striped:
        ui.rounded(row, mix(ui.theme.panel, ui.theme.raised, 0.4), 7)
    ui.text(str(number), row.cut_left(32, 14), 13, ui.theme.faint, align="right")
    return row.columns(2, 2)


def cut_cell(ui: Ui, cells: list[Area], ply: Ply, after: Position) -> Area:
    """A ply's box in its row. A roll leaves the rest of the box to the move after it."""
    cell = cells[column_of(ply, after)]
    if not leads_to_a_move(ply, after):
        return cell
    return cell.cut_left(ui.text_width(listed(ply, after), SMALL) + 2 * PADDING, -PADDING)


def draw_move(
    ui: Ui,
    control: Control,
    text: str,
    current: bool,
    glyph: Glyph = ("", ""),
    small: bool = False,
    is_roll: bool = False,
    tight: bool = False,
) -> None:
    """Draw a clickable move. Moves in variations are `small`, and a long one shrinks to fit.

    In a game of dice it is `tight`, since a roll shares its box.
    """
    theme = ui.theme
    small = small or is_roll
    size, is_bold = SMALL if small else 14.5, current and not small
    if current or ui.hovered == control.id:
        fill = mix(theme.panel, theme.accent, 0.2) if current else theme.hover
        ui.rounded(control.box.inset(0, 1), fill, 7)
    row = control.box.inset(PADDING if small or tight else 10, 0)
    row.width += PADDING if tight else 8
    if (width := ui.text_width(text + glyph[0], size, is_bold)) > row.width:
        size, control.tooltip = max(size * (row.width - 4) / width, SMALLEST), text
    text_color = theme.accent if current else theme.muted if is_roll else ""
    words = Area(row.topleft, (row.width - ui.text_width(glyph[0], size, True), row.height))
    row.cut_left(ui.text(text, words, size, text_color, is_bold), 1 if small else 3)
    ui.text(glyph[0], row, size, glyph[1], bold=True)
    control.focusable = False
    ui.add(control)


def draw_line(
    ui: Ui, name: str, box: Area, origin: Node, line: Sequence[str], pick: Callable[[int], object]
) -> None:
    """Draw as many moves as fit on one row. A click on the nth calls `pick(n)`."""
    focus_ring(ui, name, box, 6)
    ui.add(Control(name, box.copy(), partial(pick, 1) if line else None))
    row = box.copy()
    for count, text in enumerate(_numbered(origin, tuple(line)), 1):
        width = ui.text_width(text, SMALL) + 2 * PADDING
        if width > row.width and count > 1:
            break
        place = row.cut_left(min(width, row.width))
        control = Control(f"{name} {count}", place, partial(pick, count))
        draw_move(ui, control, text, current=False, small=True)
