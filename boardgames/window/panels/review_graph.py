"""A review's graph: the first side's chance to win, move by move."""

from collections.abc import Callable

from boardgames.analysis.review import Review
from boardgames.core.colors import fade, mix
from boardgames.core.game import Side
from boardgames.drawing.theme import Theme
from boardgames.window.ui.canvas import Point
from boardgames.window.ui.controls import Control, Ui
from boardgames.window.ui.layout import Area

MAX_POINTS = 400


def mark_color(theme: Theme, kind: str) -> str:
    return {"inaccuracy": theme.accent, "mistake": theme.warning, "blunder": theme.bad}[kind]


def side_color(side: Side) -> str:
    return mix(side.color, "#8090b0", 0.25)


def draw_review_graph(
    ui: Ui, box: Area, review: Review, shown: int, go_to: Callable[[int], object]
) -> None:
    """Draw each side's chance as an area in its colour. A click goes to that move."""
    theme = ui.theme
    plot = box.inset(2, 9)
    last = max(1, len(review.history.plies))

    def across(index: int) -> float:
        return plot.left + plot.width * index / last

    def pick(point: Point) -> None:
        index = round((point[0] - plot.left) / plot.width * last)
        go_to(min(max(index, 0), len(review.history.plies)))

    def point_at(index: int) -> Point:
        return across(index), plot.bottom - plot.height * review.chance(index, 0)

    drawn = (*range(0, last, 1 + last // MAX_POINTS), last)
    if len(curve := [point_at(index) for index in drawn if index in review.findings]) > 1:
        for side, edge in zip(review.history.game.sides, (plot.bottom, plot.top), strict=True):
            corners = [(curve[-1][0], edge), (curve[0][0], edge)]
            ui.polygon([*curve, *corners], side_color(side))
    ui.fill(Area(plot.left, plot.centery, plot.width, 1.2), fade("#8090b0", 0.8))
    ui.fill(Area(across(shown) - 1, box.top + 4, 2, box.height - 8), theme.accent)
    for ply, mark in review.marked().items():
        ui.dot(point := point_at(ply + 1), 11, theme.panel)
        ui.dot(point, 7, mark_color(theme, mark.kind))
    ui.add(Control("graph", box, focusable=False, on_press=pick, on_drag=pick))
