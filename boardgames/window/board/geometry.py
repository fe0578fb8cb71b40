"""Where a board and its places lie, in pixels. A piece is whole pixels, so that edges are sharp."""

import math
from dataclasses import dataclass, field
from typing import Self

from pygame import Rect

from boardgames.core.layout import Box, CellId, Layout, Place, Spot
from boardgames.drawing.frame import frame

REACH = 1.25
"""A point or a pit can be clicked this much further out than it is drawn."""


def extent(layout: Layout, labelled: bool = True) -> tuple[float, float]:
    """The width and height of the board, with the lane from which pieces fall, in pieces."""
    box = frame(layout, labelled)
    return box.width / 100, box.height / 100 + (layout.falls and labelled)


@dataclass(frozen=True)
class Geometry:
    layout: Layout
    """Turned as it is shown."""
    cell: int
    """The pixels to 100 units."""
    labelled: bool
    origin: tuple[int, int] = field(compare=False)  # Two that differ only in it look the same.
    lift: int = 0
    """Room between the frame and the lane."""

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
        return self.origin[0] + spot[0] * self.cell / 100, self.origin[1] + spot[
            1
        ] * self.cell / 100

    def pixels(self, box: Box) -> Rect:
        left, top = (math.floor(at + 0.501) for at in self.point((box.left, box.top)))
        return Rect(
            left, top, round(box.width * self.cell / 100), round(box.height * self.cell / 100)
        )

    def rect(self, cell: CellId) -> Rect:
        return self.pixels(self.layout[cell].box)

    def cell_at(self, x: float, y: float) -> CellId | None:
        """Where pieces fall, the lane and the frame count as part of the column."""
        across, down = (
            (at - zero) * 100 / self.cell for at, zero in zip((x, y), self.origin, strict=True)
        )
        if self.layout.falls and self.whole.collidepoint(x, y):
            bounds = self.layout.bounds
            down = min(max(down, bounds.top + 1), bounds.bottom - 1)
        near = {
            cell: distance
            for cell, place in self.layout.places.items()
            if (distance := _distance(place, across, down)) <= (1 if place.is_tile else REACH)
        }
        return min(near, key=lambda cell: near[cell], default=None)


def _distance(place: Place, x: float, y: float) -> float:
    """0 in the middle of a place, and 1 at its edge."""
    across, down = abs(x - place.x) * 2 / place.width, abs(y - place.y) * 2 / place.height
    return max(across, down + across / 2 if place.shape == "hexagon" else down)
