"""Where a board and its places are, in pixels. Cells are whole pixels, so edges are sharp."""

import math
from dataclasses import dataclass, field
from typing import Self

from pygame import Rect

from boardgames.core.layout import Box, CellId, Layout, Place, Spot
from boardgames.drawing.frame import frame

CLICK_REACH = 1.25
"""A point or a pit can be clicked up to this many times its radius from its centre."""


def extent(layout: Layout, labelled: bool = True) -> tuple[float, float]:
    """The board's width and height in cells, including the lane where a falling piece waits."""
    box = frame(layout, labelled)
    return box.width / 100, box.height / 100 + (layout.falls and labelled)


@dataclass(frozen=True)
class Geometry:
    layout: Layout
    """Already rotated, if the board is flipped."""
    cell: int
    """Pixels per cell, which is 100 layout units."""
    labelled: bool
    origin: tuple[int, int] = field(compare=False)  # Cached pictures do not depend on it.
    lift: int = 0
    """Extra pixels between the frame and the lane."""

    @classmethod
    def fit(
        cls, layout: Layout, room: Rect, flipped: bool = False, labelled: bool = True, lift: int = 0
    ) -> Self:
        layout = layout.turned if flipped else layout
        across, down = extent(layout, labelled)
        cell = max(2, int(min(room.width / across, (room.height - lift) / down) + 0.02))
        x, y = (at * cell / 100 for at in frame(layout, labelled).centre)
        lane = cell * (layout.falls and labelled) + lift
        origin = round(room.centerx - x), round(room.centery + lane / 2 - y)
        return cls(layout, cell, labelled, origin, lift)

    @property
    def frame(self) -> Rect:
        return self.pixels(frame(self.layout, self.labelled))

    @property
    def whole(self) -> Rect:
        """The frame with the lane above it."""
        lane = self.cell * (self.layout.falls and self.labelled) + self.lift
        return self.frame.union(self.frame.move(0, -lane))

    @property
    def lane(self) -> float:
        """The y at which a piece waits before it falls."""
        return frame(self.layout, self.labelled).top - 100 * self.lift / self.cell - 50

    def point(self, spot: Spot) -> Spot:
        """A layout position in pixels."""
        x, y = self.origin
        return x + spot[0] * self.cell / 100, y + spot[1] * self.cell / 100

    def pixels(self, box: Box) -> Rect:
        left, top = (math.floor(at + 0.501) for at in self.point((box.left, box.top)))
        width, height = (round(length * self.cell / 100) for length in (box.width, box.height))
        return Rect(left, top, width, height)

    def rect(self, cell: CellId) -> Rect:
        return self.pixels(self.layout[cell].box)

    def cell_at(self, x: float, y: float) -> CellId | None:
        """The cell at a pixel. Where pieces fall, the lane and frame belong to the column."""
        across = (x - self.origin[0]) * 100 / self.cell
        down = (y - self.origin[1]) * 100 / self.cell
        if self.layout.falls and self.whole.collidepoint(x, y):
            bounds = self.layout.bounds
            down = min(max(down, bounds.top + 1), bounds.bottom - 1)
        near = {
            cell: distance
            for cell, place in self.layout.places.items()
            if (distance := _distance(place, across, down)) <= (1 if place.is_tile else CLICK_REACH)
        }
        return min(near, key=lambda cell: near[cell], default=None)


def _distance(place: Place, x: float, y: float) -> float:
    """0 in the middle of a place, and 1 at its edge."""
    across, down = abs(x - place.x) * 2 / place.width, abs(y - place.y) * 2 / place.height
    return max(across, down + across / 2 if place.shape == "hexagon" else down)
