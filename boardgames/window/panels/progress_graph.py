"""The graph of a player's level over time."""

from boardgames.ai.ladder import LEVELS
from boardgames.core.colors import fade
from boardgames.core.text import plural
from boardgames.session.matching import Progress
from boardgames.window.ui.controls import Ui
from boardgames.window.ui.layout import Area

MAX_GAMES = 60


def draw_progress(ui: Ui, box: Area, progress: Progress, title: str) -> None:
    """Draw a dot for each recent game, coloured by result. Games with help are hollow."""
    theme = ui.theme
    room = box.inset(0, 10)
    words = room.cut_left(220, 16)
    ui.text(progress.name or "?", words.cut_top(24), 15.5, bold=True)
    facts = f"{title}  ·  {plural(len(progress.results), 'game')}"
    ui.text(facts, words.cut_top(20, 4), 12.5, theme.muted)
    ui.text(f"Level {progress.levels[-1]}", words.cut_top(36), 26, theme.accent, True)

    results, levels = progress.results[-MAX_GAMES:], progress.levels[-MAX_GAMES - 1 :]
    low = max(min(levels) - 1, LEVELS[0])
    high = min(max(levels) + 1, LEVELS[-1])
    labels = room.cut_right(22, 12)
    plot = room.inset(6)

    def height_of(level: int) -> float:
        return plot.bottom - plot.height * (level - low) / (high - low)

    for level in {low, (low + high) // 2, high}:
        ui.fill(Area(plot.left, height_of(level), plot.width, 1), theme.border)
        label = Area(labels.left, height_of(level) - 9, labels.width, 18)
        ui.text(str(level), label, 12, theme.muted)
    step = plot.width / max(len(results), 10)
    points = [(plot.left + index * step, height_of(level)) for index, level in enumerate(levels)]
    ui.polygon([plot.bottomleft, *points, (points[-1][0], plot.bottom)], fade(theme.accent, 0.12))
    ui.line(points, theme.accent, 2)
    for point, result in zip(points[1:], results, strict=True):
        color = {1.0: theme.good, 0.5: theme.muted, 0.0: theme.bad}[result.points]
        ui.dot(point, 9, color)
        if result.helped:
            ui.dot(point, 4.5, theme.panel)
