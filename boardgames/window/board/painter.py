"""Drawing a position with its marks. It knows styles of board, and no game."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass

import pygame
from pygame import Rect, Surface

from boardgames.core.colors import is_light
from boardgames.core.game import Side
from boardgames.core.view import Cell
from boardgames.drawing.board import colors
from boardgames.window.board import art, empty_board
from boardgames.window.board.animation import Sprite
from boardgames.window.board.geometry import Geometry
from boardgames.window.ui import surfaces
from boardgames.window.ui.canvas import Canvas

LAST_MOVE = "#ffe95c8c"
SELECTED = "#3fb6ff90"
WINNING = "#ffffff"


@dataclass
class Marks:
    last: Collection[Cell] = ()
    selected: Collection[Cell] = ()
    targets: Collection[Cell] = ()
    hovered: Collection[Cell] = ()
    alerts: Collection[Cell] = ()
    line: Collection[Cell] = ()
    cursor: Collection[Cell] = ()


class BoardPainter:
    def __init__(self, canvas: Canvas, geometry: Geometry, sides: tuple[Side, Side]) -> None:
        self.canvas = canvas
        self.surface = canvas.surface
        self.geometry = geometry
        self.sides = sides

    def draw(self, sprites: Sequence[Sprite], marks: Marks | None = None) -> None:
        marks = marks or Marks()
        if self.geometry.grid.style == "holes":
            self._draw_holes(sprites, marks)
        else:
            self._draw_flat(sprites, marks)
        occupied = {sprite.spot for sprite in sprites if sprite.opacity == 1}
        for cell in marks.targets:
            self._target(cell, cell in occupied)
        if marks.cursor:
            first, *rest = (self.geometry.rect(cell) for cell in marks.cursor)
            box = self.canvas.units(first.unionall(rest))
            self.canvas.outline(box, "#0b1429", 8, 5)
            self.canvas.outline(box.inflate(-2, -2), "#ffffff", 7, 3)

    def sprite(self, sprite: Sprite, place: Rect | None = None) -> None:
        cell = self.geometry.cell
        picture = art.piece_picture(sprite.piece, self.sides[sprite.piece.side], cell)
        if sprite.width != 1 or sprite.size != 1:
            size = max(1, round(cell * sprite.width)), max(1, round(cell * sprite.size))
            picture = pygame.transform.smoothscale(picture, size)
        centre = (place or self.geometry.rect(sprite.spot)).center
        surfaces.blit_faded(self.surface, picture, picture.get_rect(center=centre), sprite.opacity)

    def _draw_flat(self, sprites: Sequence[Sprite], marks: Marks) -> None:
        geometry = self.geometry
        board = empty_board.board_picture(geometry)
        self.surface.blit(board, geometry.frame)
        dark = not is_light(colors(geometry.grid)[0])
        for cells, color in (
            (() if marks.line else marks.last, "#ffffff2c" if dark else LAST_MOVE),
            (marks.line, "#4ade9a50"),
            (marks.hovered, "#ffffff18" if dark else "#3fb6ff50"),
            (marks.selected, SELECTED),
        ):
            for cell in cells:
                self._tint(cell, color, board)
        for cell in marks.alerts:
            self.surface.blit(art.alert_glow(geometry.cell), geometry.rect(cell))
        self._pieces(sprites, marks)

    def _draw_holes(self, sprites: Sequence[Sprite], marks: Marks) -> None:
        geometry = self.geometry
        self.surface.fill("#0a1430", geometry.cells.inflate(-2, -2))
        for cell in (*marks.hovered, *marks.selected):
            self.surface.fill("#1a2c5c", geometry.rect(cell).inflate(-2, -2))
        self._pieces(sprites, marks)
        self.surface.blit(empty_board.board_picture(geometry), geometry.frame)
        for cell in marks.line or marks.last:
            self._ring(cell, 0.9, 0.07 if marks.line else 0.04, WINNING)
        for cell in marks.alerts:
            self._ring(cell, 0.9, 0.07, "#f52a2a")

    def _pieces(self, sprites: Sequence[Sprite], marks: Marks) -> None:
        for sprite in sprites:
            outshone = marks.line and sprite.spot not in marks.line
            self.sprite(Sprite(sprite.piece, sprite.spot, 0.72) if outshone else sprite)

    def _tint(self, cell: Cell, color: str, board: Surface) -> None:
        rect = self.geometry.rect(cell)
        tint = surfaces.tint(rect.size, color)
        if self.geometry.frame == self.geometry.cells:  # Keep within the board's rounded corners.
            local = rect.move(-self.geometry.frame.left, -self.geometry.frame.top)
            shape = board.subsurface(local).copy()
            shape.blit(surfaces.tint(rect.size, "#ffffff00"), special_flags=pygame.BLEND_RGBA_MAX)
            shape.blit(tint, special_flags=pygame.BLEND_RGBA_MULT)
            tint = shape
        self.surface.blit(tint, rect)

    def _target(self, cell: Cell, occupied: bool) -> None:
        light = is_light(colors(self.geometry.grid)[0])
        color = "#10204858" if light else "#ffffff55"
        if occupied:
            self._ring(cell, 0.98, 0.08, color)
        else:
            self._ring(cell, 0.28 if light else 0.2, 0, color)

    def _ring(self, cell: Cell, diameter: float, stroke: float, color: str) -> None:
        size = self.geometry.cell
        margin = round(size * (1 - diameter) / 2)
        ring = surfaces.circle(size - 2 * margin, color, stroke and max(1.5, size * stroke))
        self.surface.blit(ring, self.geometry.rect(cell).move(margin, margin))
