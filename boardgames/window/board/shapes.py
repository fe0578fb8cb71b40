"""Arrows and circles, which a person draws with the right button."""

from collections.abc import Callable, Sequence

import pygame

from boardgames.analysis.comments import Shape
from boardgames.window.board.input import BOARD
from boardgames.window.board.move_marker import GREEN, RED, draw_arrow
from boardgames.window.board.painter import BoardPainter
from boardgames.window.ui import surfaces
from boardgames.window.ui.canvas import Point
from boardgames.window.ui.controls import Ui

COLORS = {"G": GREEN, "R": RED, "B": "#2f7df0", "Y": "#f0a81e"}
MODIFIERS = {"R": pygame.KMOD_SHIFT, "B": pygame.KMOD_ALT, "Y": pygame.KMOD_CTRL}


def draw_shapes(
    ui: Ui, painter: BoardPainter, shapes: Sequence[Shape], change: Callable[[list[Shape]], object]
) -> None:
    """Call this after the board's control is added. Drawing a shape again removes it."""

    def between(*points: Point) -> Shape | None:
        start, end = (painter.geometry.cell_at(*ui.to_pixel(point)) for point in points)
        color = next((c for c, key in MODIFIERS.items() if pygame.key.get_mods() & key), "G")
        return Shape(color, start, end) if start and end else None

    def toggle(start: Point, end: Point) -> None:
        if shape := between(start, end):
            others = [each for each in shapes if each[1:] != shape[1:]]
            change(others if shape in shapes else [*others, shape])

    if board := ui.find(BOARD):
        board.on_right = toggle
    begun = ui.right_press and ui.right_press[0] == BOARD and between(ui.right_press[1], ui.mouse)
    for color, start, end in [*shapes, begun] if begun else shapes:
        if start == end:
            size = painter.geometry.cell
            ring = surfaces.circle(size * 96 // 100, f"{COLORS[color]}d0", max(2.0, size * 0.07))
            ui.picture(ring, ui.units(painter.geometry.rect(start)).center)
        else:
            draw_arrow(painter, start, end, COLORS[color])
