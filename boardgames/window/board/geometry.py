"""Where a board and its cells lie, in pixels. Cells are whole pixels, so that edges are sharp."""

from dataclasses import dataclass, field
from typing import Self

from pygame import Rect

from boardgames.core.view import Cell, Grid
from boardgames.drawing.board import extent, margins

Spot = tuple[float, float]
"""A cell, or a place between cells."""


@dataclass(frozen=True)
class Geometry:
    grid: Grid
    cell: int
    frame: Rect = field(compare=False)  # Two that differ only in their place look the same.
    cells: Rect = field(compare=False)
    flipped: bool
    labelled: bool
    lift: int = 0
    """Room between the frame and the lane."""

    @classmethod
    def fit(
        cls, grid: Grid, room: Rect, flipped: bool = False, labelled: bool = True, lift: int = 0
    ) -> Self:
        across, down = extent(grid, labelled)
        cell = max(2, int(min(room.width / across, (room.height - lift) / down) + 0.02))
        frame, foot, lane = (round(cell * length) for length in margins(grid, labelled))
        cells = Rect(0, 0, cell * grid.columns, cell * grid.rows)
        cells.center = room.centerx, room.centery + (lane + lift - foot) // 2
        outer = cells.inflate(2 * frame, 2 * frame)
        outer.height += foot
        return cls(grid, cell, outer, cells, flipped, labelled, lift)

    @property
    def whole(self) -> Rect:
        """The frame with the lane above it."""
        lane = round(self.cell * margins(self.grid, self.labelled)[2]) + self.lift
        return self.frame.union(self.frame.move(0, -lane))

    @property
    def lane_row(self) -> float:
        """The row at which a piece waits before it falls."""
        return (self.frame.top - self.lift - self.cells.top) / self.cell - 1

    def rect(self, spot: Spot) -> Rect:
        row, column = spot
        if self.flipped:
            row, column = self.grid.rows - 1 - row, self.grid.columns - 1 - column
        left, top = self.cells.left + column * self.cell, self.cells.top + row * self.cell
        return Rect(round(left), round(top), self.cell, self.cell)

    def cell_at(self, x: float, y: float) -> Cell | None:
        """Where pieces fall, the lane and the frame count as part of the column."""
        row = int((y - self.cells.top) // self.cell)
        column = int((x - self.cells.left) // self.cell)
        if self.grid.falls and self.whole.collidepoint(x, y):
            row = min(max(row, 0), self.grid.rows - 1)
        if self.flipped:
            row, column = self.grid.rows - 1 - row, self.grid.columns - 1 - column
        return (row, column) if (row, column) in self.grid else None
