"""Pointing out a move on the board: a hint, a better move, or a refutation."""

import math
from collections import Counter
from itertools import pairwise

from boardgames.core.game import Notation
from boardgames.core.gesture import Gesture, Step
from boardgames.core.layout import CellId, Place, Spot
from boardgames.core.position import Position
from boardgames.core.view import changed_cells
from boardgames.drawing.pieces import stack_spots
from boardgames.window.board.painter import BoardPainter
from boardgames.window.ui.canvas import Point

GREEN, RED = "#19c37d", "#f0453a"


def mark_move(
    painter: BoardPainter, position: Position, move: Notation, color: str = GREEN
) -> None:
    """Draw an arrow where a piece travels, and outline any other place that the move picks."""
    geometry = painter.geometry
    gesture = position.written_gestures[move]
    size = geometry.cell / painter.canvas.scale
    if not all(cell in geometry.layout for step in gesture.steps for cell in step.cells):
        return  # The move has changed the board itself.
    paths, picks = [], list[Step]()
    for leg in gesture.legs:
        if (path := Gesture(*leg).path) and not leg[0].optional:
            paths.append(path)
        else:
            picks += leg
    heights = Counter({cell: piece.heap or 0 for cell, piece in position.view.pieces.items()})
    for start, end in (hop for path in paths for hop in pairwise(path)):
        heights[end] += 1
        tail, tip = (_top_of(geometry.layout[cell], heights[cell]) for cell in (start, end))
        heights[start] -= 1
        _draw_arrow_between(painter, tail, tip, color)
    changed = changed_cells(position.view, position.after(position.by_notation[move]).view)
    for step in (step for step in picks if not step.optional):
        for cell in changed.intersection(step.cells) or step.cells:
            place = geometry.layout[cell]
            inset = 7 if place.is_tile else 0
            painter.mark(place, f"{color}50", inset=inset)
            painter.mark(place, color, min(8, 700 / size), inset)


def draw_arrow(painter: BoardPainter, start: CellId, end: CellId, color: str) -> None:
    _draw_arrow_between(painter, painter.layout[start].spot, painter.layout[end].spot, color)


def _top_of(place: Place, pieces: int) -> Spot:
    return stack_spots(place, max(pieces, 1))[-1] if place.stack else place.spot


def _draw_arrow_between(painter: BoardPainter, start: Spot, end: Spot, color: str) -> None:
    canvas, geometry = painter.canvas, painter.geometry
    tail, tip = (canvas.units(geometry.pixels(Place(*spot).box)).center for spot in (start, end))
    canvas.polygon(_arrow(tail, tip, geometry.cell / canvas.scale), f"{color}d0")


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
