"""The numbered list of moves."""

from collections.abc import Sequence

from pygame import FRect

from boardgames.core.match import Match, Ply
from boardgames.window import widgets
from boardgames.window.layout import columns, cut_left, inset
from boardgames.window.theme import mix
from boardgames.window.ui import Ui

LOG = "log"
ROW_HEIGHT = 28


def rows_of(plies: Sequence[Ply]) -> list[list[int | None]]:
    """Indices of plies, in a column for each side. A side that moves twice starts a new row."""
    rows: list[list[int | None]] = []
    for index, ply in enumerate(plies):
        if not rows or any(taken is not None for taken in rows[-1][ply.side :]):
            rows.append([None, None])
        rows[-1][ply.side] = index
    return rows


class MoveLog:
    def __init__(self, ui: Ui) -> None:
        self.ui = ui
        self._followed: object = None

    def draw(self, box: FRect, match: Match, shown: int) -> None:
        """`shown` is the number of moves played in the position on the board."""
        ui, theme = self.ui, self.ui.theme
        ui.rounded(box, theme.panel, 14)
        if not match.plies:
            note = inset(box, 22, 0)
            note.top, note.height = box.centery - 31, 84
            ui.paragraph(match.game.rules, note, 13.5, theme.faint, "center")
            return
        window, rows = inset(box, 0, 8), rows_of(match.plies)
        if self._followed != (match.revision, shown, window.height):
            self._followed = (match.revision, shown, window.height)
            current = next((n for n, row in enumerate(rows) if shown - 1 in row), 0)
            top = window.top + current * ROW_HEIGHT - ui.scrolls.get(LOG, 0.0)
            widgets.reveal(ui, LOG, window, FRect(0, top, 1, ROW_HEIGHT))
        offset = widgets.scrolling(ui, LOG, window, len(rows) * ROW_HEIGHT)
        ui.shortcut(lambda: ui.scrolls.update({LOG: offset - window.height}), "page up")
        ui.shortcut(lambda: ui.scrolls.update({LOG: offset + window.height}), "page down")
        first = int(offset // ROW_HEIGHT)
        with ui.clipped(window):
            for number in range(
                first, min(len(rows), first + int(window.height // ROW_HEIGHT) + 2)
            ):
                row = FRect(
                    box.left + 8,
                    window.top + number * ROW_HEIGHT - offset,
                    box.width - 20,
                    ROW_HEIGHT,
                )
                if number % 2:
                    ui.rounded(row, mix(theme.panel, theme.raised, 0.4), 7)
                ui.text(str(number + 1), cut_left(row, 32, 14), 13, theme.faint, align="right")
                for index, place in zip(rows[number], columns(row, 2, 2), strict=True):
                    if index is not None:
                        self._draw_move(match.plies[index], place, index + 1 == shown)

    def _draw_move(self, ply: Ply, box: FRect, current: bool) -> None:
        ui, theme = self.ui, self.ui.theme
        if current:
            ui.rounded(inset(box, 0, 1), mix(theme.panel, theme.accent, 0.2), 7)
        ui.text(ply.text, inset(box, 10, 0), 14.5, theme.accent if current else theme.text, current)
