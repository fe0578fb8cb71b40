"""Motion from the difference of two views, so that castling and undo need no code of their own."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from boardgames.core.view import Cell, Piece, View, changed_cells
from boardgames.window.board.geometry import Spot

HOP_SECONDS = 0.2
FLIP_SECONDS = 0.3
FADE_SECONDS = 0.16
BOUNCE = 0.22
"""The share of a fall's time that its bounce takes."""


@dataclass(frozen=True)
class Sprite:
    """A piece at one instant. `width` below `size` shows it turning over."""

    piece: Piece
    spot: Spot
    opacity: float = 1.0
    size: float = 1.0
    width: float = 1.0


def still(view: View) -> list[Sprite]:
    return [Sprite(piece, cell) for cell, piece in view.pieces.items()]


class Animation:
    """From one view to the next. `path` is the way that the moved piece took, if one travelled."""

    def __init__(
        self, before: View, after: View, path: Sequence[Cell] = (), dropped: bool = False
    ) -> None:
        """A piece that was `dropped` by the mouse is at the end of its path already."""
        changed = changed_cells(before, after)
        gone = {cell: before.pieces[cell] for cell in sorted(changed) if cell in before.pieces}
        come = {cell: after.pieces[cell] for cell in sorted(changed) if cell in after.pieces}
        self._resting = {cell: p for cell, p in after.pieces.items() if cell not in changed}
        self._slides: list[tuple[Piece, Sequence[Cell]]] = []
        if path and path[0] in before.pieces and path[-1] in after.pieces:
            gone.pop(path[0], None)
            come.pop(path[-1], None)
            self._resting.pop(path[-1], None)
            self._slides.append((before.pieces[path[0]], path[-1:] if dropped else path))
        for cell, piece in list(come.items()) if path else ():
            if twins := [origin for origin, old in gone.items() if old == piece]:
                origin = min(twins, key=lambda origin: math.dist(origin, cell))
                self._slides.append((gone.pop(origin), (origin, cell)))
                del come[cell]
        self._flips = {cell: (gone.pop(cell), come.pop(cell)) for cell in gone.keys() & come.keys()}
        self._gone, self._come, self._falls = gone, come, after.grid.falls
        self._hops = max((len(way) - 1 for _, way in self._slides), default=0)
        self.captures = bool(gone) and len(after.pieces) < len(before.pieces)

        fall = (
            0.2 + 0.11 * math.sqrt(1 + max(row for row, _ in come)) if come and self._falls else 0
        )
        self.seconds = max(
            FADE_SECONDS, fall, self._hops * HOP_SECONDS, FLIP_SECONDS * bool(self._flips)
        )
        self.landing = 1 - BOUNCE if fall else 0.85 if self._hops and not dropped else 0.0
        """How far through it the piece is heard to land."""

    def sprites(self, progress: float, lane_row: float = -1.0) -> list[Sprite]:
        """What to draw, from back to front, with `progress` from 0 to 1."""
        sprites = [Sprite(piece, cell) for cell, piece in self._resting.items()]
        for cell, piece in self._gone.items():
            sprites.append(Sprite(piece, cell, opacity=self._remains(cell, progress)))
        for cell, faces in self._flips.items():
            sprites.append(
                Sprite(faces[progress > 0.5], cell, width=abs(math.cos(progress * math.pi)))
            )
        for (row, column), piece in self._come.items():
            if self._falls:
                sprites.append(Sprite(piece, (_fallen(lane_row, row, progress), column)))
            else:
                grown = _smooth(min(1.0, progress * self.seconds / FADE_SECONDS))
                size = 0.7 + 0.3 * grown
                sprites.append(Sprite(piece, (row, column), grown, size, size))
        for piece, way in reversed(self._slides):
            sprites.append(Sprite(piece, _along(way, progress)))
        return sprites

    def _remains(self, cell: Cell, progress: float) -> float:
        """A piece that is taken fades during the hop that passes closest to it."""
        if not self._slides or len(self._slides[0][1]) < 2:
            return 1 - progress
        way = self._slides[0][1]
        hops = len(way) - 1
        hop = min(range(hops), key=lambda i: math.dist(cell, _along(way[i : i + 2], 0.5)))
        return 1 - min(max(2 * (progress * hops - hop) - 1, 0.0), 1.0)


def _smooth(progress: float) -> float:
    return progress * progress * (3 - 2 * progress)


def _along(way: Sequence[Cell], progress: float) -> Spot:
    if len(way) == 1:
        return way[0]
    hop = min(int(progress * (len(way) - 1)), len(way) - 2)
    share = _smooth(progress * (len(way) - 1) - hop)
    (row, column), (next_row, next_column) = way[hop : hop + 2]
    return row + (next_row - row) * share, column + (next_column - column) * share


def _fallen(top: float, row: int, progress: float) -> float:
    if progress < 1 - BOUNCE:
        return top + (row - top) * (progress / (1 - BOUNCE)) ** 2
    return row - 0.12 * math.sin(math.pi * (progress - 1 + BOUNCE) / BOUNCE)
