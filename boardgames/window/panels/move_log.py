"""The numbered list of moves."""

from collections.abc import Callable, Sequence
from functools import partial

from pygame import FRect

from boardgames.core.colors import mix
from boardgames.core.match import History
from boardgames.core.position import Ply
from boardgames.window.ui import lists
from boardgames.window.ui.controls import Control, Ui
from boardgames.window.ui.layout import centred, columns, cut_left, inset

LOG = "log"
ROW_HEIGHT = 28

Symbols = Callable[[int], tuple[str, str] | None]
"""For the index of a ply: a sign to write after its move, and the sign's colour."""


def rows_of(plies: Sequence[Ply]) -> dict[int, list[int | None]]:
    """By move number, the indices of its plies, in a column for each side."""
    rows: dict[int, list[int | None]] = {}
    for index, ply in enumerate(plies):
        rows.setdefault(ply.number, [None, None])[ply.side] = index
    return rows


class MoveLog:
    """A click on a move calls `go_to` with the number of moves up to it."""

    def __init__(self, ui: Ui, go_to: Callable[[int], object]) -> None:
        self.ui = ui
        self._go_to = go_to
        self._followed: object = None

    def draw(self, box: FRect, history: History, shown: int, symbols: Symbols) -> None:
        """`shown` is the number of moves played in the position on the board."""
        ui, theme = self.ui, self.ui.theme
        if not history.plies:
            width, rules = box.width - 44, str(history.game.rules or "")
            height = 20 * len(ui.lines(rules, width, 13.5, 4))
            ui.paragraph(rules, centred(box, width, height), 13.5, align="center")
            return
        window = FRect(box.left, box.top + 8, box.width, box.height - 8)
        rows = list(rows_of(history.plies).items())
        if self._followed != (history.positions[-1], shown, window.height) or LOG not in ui.scrolls:
            self._followed = (history.positions[-1], shown, window.height)
            current = history.plies[max(0, shown - 1)].number - rows[0][0]
            top = window.top + current * ROW_HEIGHT - ui.scrolls.get(LOG, 0.0)
            lists.reveal(ui, LOG, window, FRect(0, top, 1, ROW_HEIGHT))
        lanes = lists.rows(ui, LOG, window, len(rows), ROW_HEIGHT)
        with ui.clipped(window):
            for place, row in lanes:
                number, indices = rows[place]
                row = FRect(row.left + 8, row.top, row.width - 20, row.height)
                if place % 2:
                    ui.rounded(row, mix(theme.panel, theme.raised, 0.4), 7)
                ui.text(str(number), cut_left(row, 32, 14), 13, theme.faint, align="right")
                for index, cell in zip(indices, columns(row, 2, 2), strict=True):
                    if index is not None:
                        self._draw_move(history.plies[index], index, cell, shown, symbols(index))

    def _draw_move(
        self, ply: Ply, index: int, box: FRect, shown: int, symbol: tuple[str, str] | None
    ) -> None:
        ui, theme, name, current = self.ui, self.ui.theme, f"ply {index + 1}", index + 1 == shown
        if current or ui.hovered == name:
            fill = mix(theme.panel, theme.accent, 0.2) if current else theme.hover
            ui.rounded(inset(box, 0, 1), fill, 7)
        row = inset(box, 10, 0)
        cut_left(row, ui.text(ply.text, row, 14.5, theme.accent if current else "", current), 3)
        if symbol:
            ui.text(symbol[0], row.inflate(8, 0).move(4, 0), 14.5, symbol[1], bold=True)
        ui.add(Control(name, box, partial(self._go_to, index + 1), focusable=False))
