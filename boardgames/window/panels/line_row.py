"""A line of play on one row, whose moves can be clicked."""

from collections.abc import Callable, Sequence
from functools import lru_cache, partial

from pygame import FRect

from boardgames.core.tree import Node
from boardgames.window.panels.move_log import PADDING, SMALL, draw_move
from boardgames.window.ui.controls import Control, Ui
from boardgames.window.ui.layout import cut_left
from boardgames.window.ui.widgets import focus_ring
from boardgames.wording import numbered

LINE_HEIGHT = 24

_numbered = lru_cache(maxsize=16)(numbered)


def draw_line(
    ui: Ui,
    control_id: str,
    box: FRect,
    origin: Node,
    line: Sequence[str],
    pick: Callable[[int], object],
) -> None:
    """As many moves as fit. `pick` is told how many lead up to the one that is clicked."""
    focus_ring(ui, control_id, box, 6)
    ui.add(Control(control_id, box.copy(), partial(pick, 1) if line else None))
    row = box.copy()
    for count, text in enumerate(_numbered(origin, tuple(line)), 1):
        width = ui.text_width(text, SMALL) + 2 * PADDING
        if width > row.width and count > 1:
            break
        control = Control(
            f"{control_id} {count}", cut_left(row, min(width, row.width)), partial(pick, count)
        )
        draw_move(ui, control, text, current=False, small=True)
