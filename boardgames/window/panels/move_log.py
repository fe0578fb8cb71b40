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
SMALL, PADDING = 13.0, 4

Sign = tuple[str, str]
"""What is written after a move, and its colour."""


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

    def draw(self, box: FRect, history: History, shown: int) -> None:
        """`shown` is the number of moves played in the position on the board."""
        ui = self.ui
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
                cells = draw_row(ui, row, number, striped=bool(place % 2))
                for index, cell in zip(indices, cells, strict=True):
                    if index is not None:
                        name, go = f"ply {index + 1}", partial(self._go_to, index + 1)
                        draw_move(
                            ui,
                            Control(name, cell, go),
                            history.plies[index].text,
                            index + 1 == shown,
                        )


def draw_row(ui: Ui, lane: FRect, number: int, striped: bool) -> list[FRect]:
    """Returns the places of its two moves."""
    row = FRect(lane.left + 8, lane.top, lane.width - 20, lane.height)
    if striped:
        ui.rounded(row, mix(ui.theme.panel, ui.theme.raised, 0.4), 7)
    ui.text(str(number), cut_left(row, 32, 14), 13, ui.theme.faint, align="right")
    return columns(row, 2, 2)


def draw_move(
    ui: Ui, control: Control, text: str, current: bool, sign: Sign = ("", ""), small: bool = False
) -> None:
    """A move that can be clicked. A `small` one stands in a row of others."""
    theme, size = ui.theme, SMALL if small else 14.5
    if current or ui.hovered == control.id:
        fill = mix(theme.panel, theme.accent, 0.2) if current else theme.hover
        ui.rounded(inset(control.box, 0, 1), fill, 7)
    row = inset(control.box, PADDING if small else 10, 0)
    row.width += 8
    ink = theme.accent if current else ""
    cut_left(row, ui.text(text, row, size, ink, current and not small), 1 if small else 3)
    ui.text(sign[0], row, size, sign[1], bold=True)
    control.focusable = False
    ui.add(control)
