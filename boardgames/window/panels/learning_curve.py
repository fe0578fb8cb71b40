"""A line chart of scores against games, on the screen or in a picture file."""

import math
import os
from collections.abc import Mapping, Sequence
from pathlib import Path

import pygame
from pygame import FRect, Surface

from boardgames.drawing.theme import DARK
from boardgames.storage.atomic import Backup, naming, replacing
from boardgames.window.ui import fonts
from boardgames.window.ui.canvas import LEAST_SIZE, Canvas
from boardgames.window.ui.layout import columns, cut_bottom, cut_left, cut_right, cut_top, inset

Series = Mapping[str, Sequence[tuple[float, float]]]
"""Lines by their labels. A point is a number of games, and a score from 0 to 1."""

DASHES = ("", "7 5", "1 6")
"""Lines differ in these as well as in colour."""


def draw_curve(canvas: Canvas, box: FRect, series: Series, most: float = 0) -> None:
    """The axis of games reaches at least to `most`."""
    theme, plot = canvas.theme, box.copy()
    legend, axis = cut_top(plot, 24, 14), cut_bottom(plot, 20, 6)
    labels = cut_left(plot, 38, 8)
    cut_right(plot, 22)
    most = max([most, 1, *(games for line in series.values() for games, _ in line)])

    def place(games: float, score: float) -> tuple[float, float]:
        return plot.left + plot.width * games / most, plot.bottom - plot.height * score

    for percent in range(0, 101, 25):
        _, y = place(0, percent / 100)
        canvas.fill(FRect(plot.left, y, plot.width, 1.001 / min(1, canvas.scale)), theme.border)
        label = FRect(labels.left, y - 9, labels.width, 18)
        canvas.text(f"{percent}%", label, 12, theme.muted, align="right")
    for games in range(0, int(most) + 1, _tick(most, plot.width)):
        label = FRect(place(games, 0)[0] - 40, axis.top, 80, axis.height)
        canvas.text(_short(games) if games else "0 games", label, 12, theme.muted, align="center")

    legend.left, colors = plot.left, (theme.accent, theme.warning, theme.good)
    for index, (name, line) in enumerate(series.items()):
        color, dashes = colors[index % len(colors)], DASHES[index % len(DASHES)]
        canvas.line([place(*point) for point in line], color, 2.5, dashes)
        canvas.dot(place(*line[-1]), 9, color)
        sample = cut_left(legend, 24, 8)
        canvas.line([sample.midleft, sample.midright], color, 2.5, dashes)
        cut_left(legend, canvas.text(name, legend, 13, theme.muted), 6)
        cut_left(legend, canvas.text(f"{line[-1][1]:.0%}", legend, 13, bold=True), 22)


def save_curves(path: Path, charts: Mapping[str, Series], backup: Backup | None = None) -> None:
    """Write charts side by side, under their titles, as a PNG. It needs no display."""
    if not pygame.display.get_init():
        os.environ["SDL_VIDEODRIVER"] = "dummy"
        pygame.display.set_mode((1, 1))
        fonts.start()
    height = LEAST_SIZE[1]
    canvas = Canvas(Surface((max(1100, 660 * len(charts)), height)), DARK)
    canvas.scale, canvas.area = 1.25, FRect(0, 0, canvas.surface.width / 1.25, height / 1.25)
    canvas.surface.fill(DARK.panel)
    boxes = columns(inset(canvas.area, 24), len(charts), 24)
    for (title, series), box in zip(charts.items(), boxes, strict=True):
        canvas.text(title, cut_top(box, 28, 6), 18, bold=True)
        draw_curve(canvas, box, series)
    with naming(path, "save"), replacing(path, backup) as stream:
        pygame.image.save(canvas.surface, stream, "chart.png")


def _tick(most: float, width: float) -> int:
    least = max(1.0, most * 70 / width)
    power = 10 ** math.floor(math.log10(least))
    return int(next(step * power for step in (1, 2, 5, 10) if step * power >= least))


def _short(number: int) -> str:
    if number >= 10**6:
        return f"{number / 10**6:g}M"
    return f"{number / 1000:g}k" if number >= 1000 else str(number)
