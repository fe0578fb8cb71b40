"""A graph of one figure over time: a level, a rating or an accuracy."""

import math
from collections.abc import Sequence
from datetime import datetime
from typing import NamedTuple

from boardgames.core.colors import fade
from boardgames.core.phrase import number
from boardgames.window.ui.controls import Ui
from boardgames.window.ui.layout import Area
from boardgames.wording import spoken_date

MAX_POINTS, MAX_DOTS = 200, 40


class Dot(NamedTuple):
    color: str
    is_hollow: bool = False


class Series(NamedTuple):
    """`points` are times and values, and `dots` their looks. The axis ends on multiples of `step`.

    `legend` explains each look, or else the line. `if_empty` says how to get a first point.
    """

    title: str
    points: Sequence[tuple[float, float]]
    step: int
    legend: dict[str, Dot]
    if_empty: str
    dots: Sequence[Dot] = ()
    is_percent: bool = False

    def figure(self, value: float) -> str:
        return number(value / 100, ".0%") if self.is_percent else f"{value:.0f}"


def draw_series(ui: Ui, box: Area, series: Series) -> None:
    """The points are evenly spaced, so that a pause of months does not squeeze the rest."""
    theme = ui.theme
    ui.rounded(box, theme.panel, 16, theme.border)
    room = box.inset(16, 12)
    head = room.cut_top(32, 4)
    points = series.points[-MAX_POINTS:]
    latest = series.figure(points[-1][1]) if points else ""
    place = head.cut_right(ui.text_width(latest, 22, True) + 1, 6)
    ui.text(series.title, head, 15.5, bold=True)
    ui.text(latest, place, 22, theme.accent, True, "right")
    if not points:
        ui.paragraph(series.if_empty, room.centred(room.width, 64), 13, align="center")
        return
    _draw_legend(ui, room, series.legend)
    _draw_dates(ui, room.cut_bottom(18, 4), points[0][0], points[-1][0])

    values = [value for _, value in points]
    low = series.step * math.floor(min(values) / series.step)
    high = max(series.step * math.ceil(max(values) / series.step), low + series.step)
    labels = room.cut_left(ui.text_width(series.figure(high), 11) + 2, 6)
    plot = room.inset(5, 6)

    def height_of(value: float) -> float:
        return plot.bottom - plot.height * (value - low) / (high - low)

    for value in (low, high):
        ui.fill(Area(plot.left, height_of(value), plot.width, 1), theme.border)
        label = Area(labels.left, height_of(value) - 9, labels.width, 18)
        ui.text(series.figure(value), label, 11, theme.muted, align="right")
    gap = plot.width / max(len(values) - 1, 1)
    curve = [(plot.right - gap * (len(values) - 1 - n), height_of(v)) for n, v in enumerate(values)]
    if len(curve) > 1:
        ui.polygon([plot.bottomleft, *curve, plot.bottomright], fade(theme.accent, 0.12))
        ui.line(curve, theme.accent, 2)
    dots = series.dots[-MAX_POINTS:] or [Dot(theme.accent)] * len(curve)
    for point, dot in zip(curve, dots, strict=True) if len(curve) <= MAX_DOTS else ():
        _draw_dot(ui, point, dot)


def _draw_dates(ui: Ui, row: Area, start: float, end: float) -> None:
    """Without the days, if there is no room for them."""
    for form in ("%Y.%m.%d", "%Y.%m.??"):
        first, last = (spoken_date(f"{datetime.fromtimestamp(at):{form}}") for at in (start, end))
        first = "" if first == last else first
        if ui.text_width(first, 11) + ui.text_width(last, 11) + 8 <= row.width:
            break
    row.cut_right(ui.text(last, row, 11, ui.theme.muted, align="right"), 8)
    ui.text(first, row, 11, ui.theme.muted)


def _draw_legend(ui: Ui, room: Area, legend: dict[str, Dot]) -> None:
    """At the bottom of `room`, on a second row if one is too short."""
    widths = {label: ui.text_width(label, 11) + 12 for label in legend}
    is_long = sum(widths.values()) + 8 * (len(legend) - 1) > room.width and len(legend) > 1
    rows = room.cut_bottom(36 if is_long else 18, 2)
    row = rows.cut_top(18)
    for label, dot in legend.items():
        if widths[label] > row.width and rows.height > 0:
            row = rows.cut_top(18)
        _draw_dot(ui, row.cut_left(9, 3).center, dot)
        row.cut_left(ui.text(label, row, 11, ui.theme.muted), 8)


def _draw_dot(ui: Ui, centre: tuple[float, float], dot: Dot) -> None:
    ui.dot(centre, 8, dot.color)
    if dot.is_hollow:
        ui.dot(centre, 4, ui.theme.panel)
