"""A line chart of scores against games, on the screen or in a picture file."""

import math
import os
from collections.abc import Mapping, Sequence
from pathlib import Path

import pygame
from pygame import Surface

from boardgames.core.phrase import number, tr
from boardgames.drawing.theme import DARK
from boardgames.storage.atomic import Backup, naming, replacing
from boardgames.window.ui import fonts
from boardgames.window.ui.canvas import MIN_SIZE, Canvas
from boardgames.window.ui.layout import Area

Series = Mapping[str, Sequence[tuple[float, float]]]
"""Lines by their labels. A point is a number of games, and a score from 0 to 1."""

DASHES = ("", "7 5", "1 6")
"""SVG dash patterns, so that lines differ in more than colour."""


def draw_curve(canvas: Canvas, box: Area, series: Series, max_games: float = 0) -> None:
    """Draw the chart. Its x axis goes up to at least `max_games` games."""
    theme = canvas.theme
    plot = box.copy()
    legend, axis = plot.cut_top(24, 14), plot.cut_bottom(20, 6)
    labels = plot.cut_left(38, 8)
    plot.cut_right(22)
    max_games = max([max_games, 1, *(games for line in series.values() for games, _ in line)])

    def place(games: float, score: float) -> tuple[float, float]:
        return plot.left + plot.width * games / max_games, plot.bottom - plot.height * score

    for percent in range(0, 101, 25):
        _, y = place(0, percent / 100)
        canvas.fill(Area(plot.left, y, plot.width, 1.001 / min(1, canvas.scale)), theme.border)
        label = Area(labels.left, y - 9, labels.width, 18)
        canvas.text(number(percent / 100, ".0%"), label, 12, theme.muted, align="right")
    for games in range(0, int(max_games) + 1, _tick(max_games, plot.width)):
        label = Area(place(games, 0)[0] - 40, axis.top, 80, axis.height)
        canvas.text(_short(games), label, 12, theme.muted, align="center")

    needed = sum(canvas.text_width(name, 13) + 96 for name in series) - 22
    legend.cut_left(min(plot.left - legend.left, max(0, legend.width - needed)))
    colors = (theme.accent, theme.warning, theme.good)
    for index, (name, line) in enumerate(series.items()):
        color, dashes = colors[index % len(colors)], DASHES[index % len(DASHES)]
        canvas.line([place(*point) for point in line], color, 2.5, dashes)
        canvas.dot(place(*line[-1]), 9, color)
        sample = legend.cut_left(24, 8)
        canvas.line([sample.midleft, sample.midright], color, 2.5, dashes)
        legend.cut_left(canvas.text(name, legend, 13, theme.muted), 6)
        legend.cut_left(canvas.text(number(line[-1][1], ".0%"), legend, 13, bold=True), 22)


def save_curves(path: Path, charts: Mapping[str, Series], backup: Backup | None = None) -> None:
    """Write charts side by side, under their titles, as a PNG. It needs no display."""
    if not pygame.display.get_init():
        os.environ["SDL_VIDEODRIVER"] = "dummy"
        pygame.display.set_mode((1, 1))
        fonts.start()
    height = MIN_SIZE[1]
    canvas = Canvas(Surface((max(1100, 660 * len(charts)), height)), DARK)
    canvas.scale = 1.25
    canvas.area = canvas.units(canvas.surface.get_rect())
    canvas.surface.fill(DARK.panel)
    boxes = canvas.area.inset(24).columns(len(charts), 24)
    for (title, series), box in zip(charts.items(), boxes, strict=True):
        canvas.text(title, box.cut_top(28, 6), 18, bold=True)
        draw_curve(canvas, box, series)
    with naming(path, "save"), replacing(path, backup) as stream:
        pygame.image.save(canvas.surface, stream, "chart.png")


def _tick(max_games: float, width: float) -> int:
    """A round number of games between labels, which puts them at least 70 units apart."""
    least = max(1.0, max_games * 70 / width)
    power = 10 ** math.floor(math.log10(least))
    return int(next(step * power for step in (1, 2, 5, 10) if step * power >= least))


def _short(games: int) -> str:
    """A label of the x axis. The first one names the unit."""
    if games >= 10**6:
        return tr("{millions:g}M", millions=games / 10**6)
    if games >= 1000:
        return tr("{thousands:g}k", thousands=games / 1000)
    return str(games) if games else tr.plural("{count:,} game", "{count:,} games", games)
