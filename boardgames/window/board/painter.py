"""Drawing a position and its highlights, for any game."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace

import pygame
from pygame import Surface

from boardgames.core.colors import is_light
from boardgames.core.game import Side
from boardgames.core.layout import Box, CellId, Place, Spot
from boardgames.drawing import pieces
from boardgames.drawing.board import BEHIND_HOLES
from boardgames.drawing.frame import fill_of, is_frameless, shapes_in, text_size
from boardgames.window.board import art, empty_board
from boardgames.window.board.animation import Sprite
from boardgames.window.board.geometry import Geometry
from boardgames.window.ui import surfaces
from boardgames.window.ui.canvas import Canvas
from boardgames.window.ui.layout import Area

LAST_MOVE, LAST_MOVE_ON_DARK = "#ffe95c8c", "#ffe9b02c"
LAST_POINT, LAST_RING = "#1f86f0", "#ffd23f"
HOVERED, HOVERED_ON_DARK = "#3fb6ff50", "#ffffff20"
SELECTED = "#3fb6ff90"
PREMOVE = "#a45cf0a0"
WINNING = "#19c37d"
CAPTURE = "#f52a2a"


@dataclass
class Marks:
    """The cells to highlight, by reason."""

    last: Collection[CellId] = ()
    selected: Collection[CellId] = ()
    targets: Collection[CellId] = ()
    hovered: Collection[CellId] = ()
    alerts: Collection[CellId] = ()
    emptied: Collection[CellId] = ()
    """Where the last move removed a piece after a prompt, as in Nine Men's Morris."""
    line: Collection[CellId] = ()
    """The winning line."""
    cursor: Collection[CellId] = ()
    premove: Collection[CellId] = ()
    counts: Mapping[CellId, int] = field(default_factory=dict)


class BoardPainter:
    def __init__(self, canvas: Canvas, geometry: Geometry, sides: tuple[Side, Side]) -> None:
        self.canvas = canvas
        self.surface = canvas.surface
        self.geometry = geometry
        self.layout = geometry.layout
        self.sides = sides

    def draw(self, sprites: Sequence[Sprite], marks: Marks | None = None) -> None:
        marks = marks or Marks()
        occupied = {sprite.cell for sprite in sprites if sprite.opacity == 1}
        if "hole" in shapes_in(self.layout):
            self._draw_holes(sprites, marks)
        else:
            self._draw_flat(sprites, marks, occupied)
        for cell in marks.targets:
            if (place := self.layout[cell]).stack:
                self._stack_target(place, sum(sprite.cell == cell for sprite in sprites))
            else:
                self._target(place, cell in occupied)
        if marks.cursor:
            self._cursor([self.layout[cell] for cell in marks.cursor])
        for cell, count in marks.counts.items():
            self._count(self.layout[cell], count)

    def sprite(self, sprite: Sprite, centre: Spot | None = None) -> None:
        """Draw a sprite at its own spot, or at `centre` in pixels."""
        across = max(1, round(self.geometry.cell * sprite.piece.size / 100))
        picture = art.piece_picture(sprite.piece, self.sides, across)
        if sprite.width != 1 or sprite.size != 1:
            size = max(1, round(across * sprite.width)), max(1, round(across * sprite.size))
            picture = pygame.transform.smoothscale(picture, size)
        self._blit(picture, centre or self.geometry.point(sprite.spot), sprite.opacity)

    def mark(self, place: Place, color: str, stroke: float = 0, inset: float = 0) -> None:
        """Fill a place or, given a `stroke`, outline it. Lengths are in layout units."""
        geometry = self.geometry
        picture = empty_board.mark_picture(place, geometry.cell, color, stroke, inset)
        rect = geometry.pixels(place.box)
        if not inset and is_frameless(self.layout):  # Keep within its rounded corners.
            local = rect.move(-geometry.frame.left, -geometry.frame.top)
            shape = Surface(rect.size, pygame.SRCALPHA)
            shape.fill("#ffffff00")
            shape.blit(self._board_picture(), (0, 0), local, pygame.BLEND_RGBA_MAX)
            shape.blit(picture, special_flags=pygame.BLEND_RGBA_MULT)
            picture = shape
        self._blit(picture, geometry.point(place.spot))

    def _board_picture(self) -> Surface:
        return empty_board.board_picture(self.geometry, self.canvas.language)

    def _blit(self, picture: Surface, centre: Spot, opacity: float = 1.0) -> None:
        left, top = centre[0] - picture.width / 2 + 0.501, centre[1] - picture.height / 2 + 0.501
        place = picture.get_rect(topleft=(left // 1, top // 1))
        surfaces.blit_faded(self.surface, picture, place, opacity)

    def _is_light(self, place: Place) -> bool:
        """Both colours of a chequered board count as the first, so that their marks match."""
        first = next(iter(self.layout.places.values()))
        return is_light(fill_of(self.layout, first if place.shape == first.shape else place))

    def _draw_flat(
        self, sprites: Sequence[Sprite], marks: Marks, occupied: Collection[CellId | None]
    ) -> None:
        self.surface.blit(self._board_picture(), self.geometry.frame)
        points = []
        for cell in () if marks.line else marks.last:
            if (place := self.layout[cell]).shape in ("pit", "triangle"):
                self.mark(place, LAST_RING, 7)
            elif not place.is_point:
                self.mark(place, LAST_MOVE if self._is_light(place) else LAST_MOVE_ON_DARK)
            if place.is_point or (place.shape == "hexagon" and cell in occupied):
                points.append((place, cell in occupied))
        for place in (self.layout[cell] for cell in marks.line):
            self._halo(place, f"{WINNING}{'60' if place.shape == 'square' else 'c8'}")
        for place in (self.layout[cell] for cell in marks.hovered):
            self._halo(place, HOVERED if self._is_light(place) else HOVERED_ON_DARK)
        for cell in marks.selected:
            self._halo(self.layout[cell], SELECTED)
        for cell in marks.premove:
            self._halo(self.layout[cell], PREMOVE)
        for cell in marks.alerts:
            glow = art.alert_glow(self.geometry.cell)
            if (place := self.layout[cell]).shape == "square":
                self._blit(glow, self.geometry.point(place.spot))
            else:
                self._halo(place, f"{CAPTURE}b0")
        self._pieces(sprites, marks)
        for cell in marks.selected:  # A stack hides its place.
            if tops := [s for s in sprites if s.cell == cell and self.layout[cell].stack][-1:]:
                self._ring(Place(*tops[0].spot), 0.92 * tops[0].piece.size, 8, LAST_POINT)
        for cell in marks.emptied:
            self._ring(self.layout[cell], 46, 7, CAPTURE)
        for place, filled in points:  # A piece hides such a place, so the mark lies on top.
            if place.shape == "hexagon":
                self._ring(place, 90, 8, LAST_RING)
            else:
                self._ring(place, 28 if filled else 46, 0 if filled else 6, LAST_POINT)

    def _draw_holes(self, sprites: Sequence[Sprite], marks: Marks) -> None:
        geometry = self.geometry
        places = self.layout.places.values()
        holes = Box.around(place.box for place in places if place.shape == "hole")
        self.surface.fill(BEHIND_HOLES, geometry.pixels(holes).inflate(-2, -2))
        for cell in (*marks.hovered, *marks.selected):
            self.surface.fill("#1a2c5c", geometry.rect(cell).inflate(-2, -2))
        for cell in marks.premove:
            self.surface.fill("#50308c", geometry.rect(cell).inflate(-2, -2))
        beside = [s for s in sprites if s.cell and self.layout[s.cell].shape != "hole"]
        self._pieces(sprites, marks)
        self.surface.blit(self._board_picture(), geometry.frame)
        self._pieces(beside, marks)
        for cell in marks.line or marks.last:
            self.mark(self.layout[cell], "#ffffff", 7 if marks.line else 4, 5)
        for cell in marks.alerts:
            self.mark(self.layout[cell], CAPTURE, 7, 5)

    def _pieces(self, sprites: Sequence[Sprite], marks: Marks) -> None:
        """Pieces outside a winning line are dimmed, unless grid lines would show through them."""
        dims = marks.line and not self.layout.lines
        for sprite in sprites:
            is_dim = dims and sprite.cell not in marks.line
            self.sprite(replace(sprite, opacity=0.72) if is_dim else sprite)

    def _halo(self, place: Place, color: str) -> None:
        self.mark(place, color, inset=-7 if place.is_point else 0)

    def _target(self, place: Place, occupied: bool) -> None:
        light = self._is_light(place)
        color = "#10204858" if light else "#ffffff55"
        if place.shape == "pit":
            self.mark(place, "#ffffff70", 4, 3)
        elif place.is_point and occupied:
            self.mark(place, CAPTURE, 7, -6)
        elif place.is_point:
            self._ring(place, 46, 0, "#1a8fe0b8")
        elif occupied:
            self._ring(place, 98, 8, color)
        else:
            self._ring(place, 28 if light else 20, 0, color)

    def _stack_target(self, place: Place, pieces_there: int) -> None:
        """A ring where the next piece would go. A pit or a full stack is lit as a whole."""
        if pieces_there >= place.stack_height or place.shape == "pit":
            self.mark(place, "#3fb6ff50")
            self.mark(place, "#ffffffe0", 6)
            return
        spot = Place(*pieces.stack_spots(place, pieces_there + 1)[-1])
        self._ring(spot, 88, 0, "#3fb6ff70")
        self._ring(spot, 88, 6, "#ffffffe0")

    def _ring(self, place: Place, diameter: float, stroke: float, color: str) -> None:
        size = self.geometry.cell
        margin = round(size * (100 - diameter) / 200)
        ring = surfaces.circle(size - 2 * margin, color, stroke and max(1.5, size * stroke / 100))
        self._blit(ring, self.geometry.point(place.spot))

    def _cursor(self, places: Sequence[Place]) -> None:
        if len(places) == 1 and places[0].shape != "square":
            unit = 100 * self.canvas.scale / self.geometry.cell
            self.mark(places[0], "#0b1429", 5 * unit, -2 * unit)
            self.mark(places[0], "#ffffff", 3 * unit, -unit)
            return
        box = self.canvas.units(self.geometry.pixels(Box.around(place.box for place in places)))
        self.canvas.outline(box, "#0b1429", 8, 5)
        self.canvas.outline(box.inflate(-2, -2), "#ffffff", 7, 3)

    def _count(self, place: Place, count: int) -> None:
        zoom = self.geometry.cell / 100
        label = pieces.count_label(place, count, text_size(self.layout))
        if label is None:
            return
        label = label._replace(size=max(label.size, 11 * self.canvas.scale / zoom))
        centre = self.geometry.point((label.x, label.y))
        scale = self.canvas.scale
        tag = Area((0, 0), [length * zoom / scale for length in pieces.count_box(label)])
        tag.center = centre[0] / scale, centre[1] / scale
        self.canvas.rounded(tag, pieces.COUNT_FILL, tag.height / 2)
        art.write(self.surface, label, centre, zoom)
