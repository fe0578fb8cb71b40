"""Pointing out a move on the board: a hint, or the better move of a review."""

import math
from itertools import pairwise

from boardgames.core.game import Notation
from boardgames.core.position import Position
from boardgames.core.view import changed_cells
from boardgames.window.board.geometry import Geometry
from boardgames.window.ui.canvas import Canvas, Point

GREEN = "#19c37d"


def mark_move(canvas: Canvas, geometry: Geometry, position: Position, word: Notation) -> None:
    """An arrow where a piece travels, and else a frame where one would land."""
    move = position.by_notation[word]
    gesture, size = position.gestures[move], geometry.cell / canvas.scale
    if gesture.path:
        centres = [canvas.units(geometry.rect(cell)).center for cell in gesture.path]
        for start, end in pairwise(centres):
            canvas.polygon(_arrow(start, end, size), f"{GREEN}d0")
        return
    changed = changed_cells(position.view, position.after(move).view)
    for step in gesture.steps:
        for cell in changed.intersection(step.cells) or step.cells:
            box = canvas.units(geometry.rect(cell)).inflate(-0.14 * size, -0.14 * size)
            radius = size / 2 if geometry.grid.style == "holes" else size / 8
            canvas.rounded(box, f"{GREEN}50", radius)
            canvas.outline(box, GREEN, radius, min(size / 14, 7))


def _arrow(start: Point, end: Point, cell: float) -> list[Point]:
    length = math.dist(start, end) or 1.0
    across, down = (end[0] - start[0]) / length, (end[1] - start[1]) / length
    tail, neck, shaft, head = 0.2 * cell, length - 0.42 * cell, 0.085 * cell, 0.25 * cell
    half = [(tail, shaft), (neck, shaft), (neck, head)]
    outline = [*half, (length, 0.0), *((along, -aside) for along, aside in reversed(half))]
    return [
        (start[0] + along * across - aside * down, start[1] + along * down + aside * across)
        for along, aside in outline
    ]
