"""Animation from the difference of two views, so castling and undo need no special code."""

import math
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from boardgames.core.dice import die
from boardgames.core.layout import CellId, Layout, Spot
from boardgames.core.view import Piece, View, changed_cells
from boardgames.drawing.pieces import MAX_IN_A_HEAP, spots_of

HOP_SECONDS = 0.2
LEG_SECONDS = 0.3
"""For each hop of a move that has several pieces travel, one after another."""
ROLL_SECONDS, TUMBLES = 0.42, 5
FLIP_SECONDS = 0.3
FADE_SECONDS = 0.16
TOSS_SECONDS = 0.34
"""How long a piece flies from one heap to another, as in Kalah."""
TOSS_INTERVAL, SOWING_SECONDS = 0.09, 0.5
"""The delay between two such pieces. It shrinks so that all start within `SOWING_SECONDS`."""
BOUNCE = 0.22
"""The share of a fall's time that its bounce takes."""


@dataclass(frozen=True)
class Sprite:
    """A piece as drawn in one frame.

    `cell` is None while it moves. A `width` below its `size` shows it flipping over.
    """

    piece: Piece
    spot: Spot
    cell: CellId | None = None
    opacity: float = 1.0
    size: float = 1.0
    width: float = 1.0


class Item(NamedTuple):
    """One piece in a cell. `height` is its index in the cell's heap."""

    cell: CellId
    height: int
    piece: Piece

    def spot(self, layout: Layout) -> Spot:
        spots = spots_of(self.piece, layout[self.cell])
        return spots[min(self.height, len(spots) - 1)]

    def sprite(self, layout: Layout, opacity: float = 1.0, size: float = 1.0) -> Sprite:
        return Sprite(self.piece.single, self.spot(layout), self.cell, opacity, size, size)


class Slide(NamedTuple):
    """One piece's movement from a cell to another."""

    start: Item
    end: Item
    through: Sequence[CellId] = ()
    delay: float = 0.0
    span: tuple[float, float] = (0.0, 1.0)
    """The progress at which it sets out, and at which it arrives."""


def _items(view: View, cells: Iterable[CellId]) -> dict[tuple[CellId, int, Piece], Item]:
    """The pieces in these cells. One with the same key in two views has not moved."""
    pieces = ((cell, view.pieces[cell]) for cell in cells if cell in view.pieces)
    return {
        (cell, height, piece.single): Item(cell, height, piece)
        for cell, piece in pieces
        for height in range(1 if piece.heap is None else min(piece.heap, MAX_IN_A_HEAP))
    }


def still(view: View, layout: Layout) -> list[Sprite]:
    """The sprites of a view with nothing moving."""
    return [
        Sprite(piece.single, spot, cell)
        for cell, piece in view.pieces.items()
        for spot in spots_of(piece, layout[cell])
    ]


def counts(view: View) -> dict[CellId, int]:
    return {cell: piece.heap for cell, piece in view.pieces.items() if piece.heap is not None}


class Animation:
    """The change from one view to the next. `paths` are the cells that each moved piece visited."""

    def __init__(
        self,
        before: View,
        after: View,
        paths: Sequence[Sequence[CellId]] = (),
        dropped: bool = False,
        is_roll: bool = False,
    ) -> None:
        """A piece that was `dropped` by the mouse is at the end of its path already."""
        self._after = after
        self._layout = after.layout
        self.is_roll = is_roll
        changed = changed_cells(before, after) | {
            end for path in paths for end in (path[0], path[-1])
        }
        changed -= {*self._layout.dice}
        order = [cell for cell in self._layout.places if cell in changed]  # The board may change.
        old, new = _items(before, order), _items(after, order)
        self._resting = list(_items(after, (c for c in after.pieces if c not in changed)).values())
        self._removed = [item for key, item in old.items() if key not in new]
        self._added = [item for key, item in new.items() if key not in old]
        self._resting += [item for key, item in new.items() if key in old]
        self._slides: list[Slide] = []
        self._tosses: list[Slide] = []
        starts, ends = list(old.values()), list(new.values())
        for number, path in enumerate(paths):
            if all(cell in self._layout for cell in path):
                span = number / len(paths), (number + 1) / len(paths)
                self._follow(path, starts, ends, dropped, span)
        self._match_moved_pieces(bool(paths), order)
        self._flips = [
            (removed, added)
            for removed in self._removed
            for added in self._added
            if removed[:2] == added[:2] and removed.piece.heap is None
        ]
        for removed, added in self._flips:
            self._removed.remove(removed)
            self._added.remove(added)
        self.captures = len(self._removed) > len(self._added)

        moving = (slide for slide in self._slides if slide.start != slide.end or slide.through)
        hops = max((len(slide.through) + 1 for slide in moving), default=0)
        self._sliding = hops * (HOP_SECONDS if len(paths) < 2 else LEG_SECONDS * len(paths))
        fall = 0.0
        if self._added and self._layout.falls:  # Gravity: time goes as the root of depth.
            rows = max(item.spot(self._layout)[1] for item in self._added) / 100
            fall = 0.2 + 0.11 * math.sqrt(max(0.5 + rows, 0))
        tossing = max((toss.delay + TOSS_SECONDS for toss in self._tosses), default=0)
        flipping = FLIP_SECONDS if self._flips else 0
        self.seconds = max(
            FADE_SECONDS, fall, self._sliding, tossing, flipping, ROLL_SECONDS * is_roll
        )
        self.landing = 1 - BOUNCE if fall else 0.85 if tossing or (hops and not dropped) else 0.0
        """The progress, from 0 to 1, at which the move's sound plays."""

    def _follow(
        self,
        path: Sequence[CellId],
        old: list[Item],
        new: list[Item],
        dropped: bool,
        span: tuple[float, float],
    ) -> None:
        """The piece that travels is taken out of `old` and `new`."""
        start = next((item for item in reversed(old) if item.cell == path[0]), None)
        arrivals = [item for item in new if item.cell == path[-1]]
        end = next((item for item in arrivals if item in self._added), None)
        alike = [item for item in arrivals if start and item.piece.single == start.piece.single]
        end = end or next(reversed(alike), None)
        if start and end:
            old.remove(start)
            new.remove(end)
            self._removed = [item for item in self._removed if item != start]
            self._added = [item for item in self._added if item != end]
            self._resting = [item for item in self._resting if item != end]
            slide = Slide(end, end) if dropped else Slide(start, end, path[1:-1], span=span)
            self._slides.append(slide)

    def _match_moved_pieces(self, travels: bool, order: list[CellId]) -> None:
        """Turn a piece that disappeared and an equal one that appeared into one movement.

        Heaps are sown from the one that lost most, around the board in the layout's order.
        """
        lost = Counter(item.cell for item in self._removed if item.piece.heap is not None)
        source = max(lost, key=lambda cell: lost[cell], default=None)
        first = 0 if source is None else order.index(source) + 1
        sowing_order = order[first:] + order[:first]
        for end in sorted(self._added, key=lambda item: sowing_order.index(item.cell)):
            twins = [
                item
                for item in reversed(self._removed)
                if item.piece.single == end.piece.single and item.cell != end.cell
            ]
            heaped = any(item.piece.heap is not None for item in (end, *twins))
            if not twins or not (travels or heaped):
                continue
            if heaped:
                start = next((item for item in twins if item.cell == source), twins[0])
            else:
                target = end.spot(self._layout)
                start = min(twins, key=lambda item: math.dist(item.spot(self._layout), target))
            self._removed.remove(start)
            self._added.remove(end)
            (self._tosses if heaped else self._slides).append(Slide(start, end))
        pause = min(TOSS_INTERVAL, SOWING_SECONDS / max(len(self._tosses), 1))
        self._tosses = [toss._replace(delay=pause * n) for n, toss in enumerate(self._tosses)]

    def sprites(self, progress: float, layout: Layout, lane: float = -50.0) -> list[Sprite]:
        """The sprites at `progress` 0 to 1, back to front. Falling pieces start at y = `lane`."""
        sprites = [item.sprite(layout) for item in self._resting]
        if self.is_roll:
            sprites = [_tumbling(s, progress) if s.cell in layout.dice else s for s in sprites]
        for item in self._removed:
            sprites.append(item.sprite(layout, self._captured_opacity(item, progress)))
        for faces in self._flips:
            face = faces[progress > 0.5]
            width = abs(math.cos(progress * math.pi))
            sprites.append(Sprite(face.piece.single, face.spot(layout), face.cell, width=width))
        for item in self._added:
            if layout.falls:
                x, y = item.spot(layout)
                sprites.append(Sprite(item.piece.single, (x, _fallen(lane, y, progress))))
            else:
                grown = _smooth(min(1.0, progress * self.seconds / FADE_SECONDS))
                sprites.append(item.sprite(layout, grown, 0.7 + 0.3 * grown))
        for toss in sorted(self._tosses, key=lambda toss: 0 < self._flown(toss, progress) < 1):
            share = self._flown(toss, progress)
            size = 1 + 0.3 * math.sin(math.pi * share) if share < 1 else 1
            spot = _along(_waypoints(toss, layout), share)
            sprites.append(Sprite(toss.start.piece.single, spot, None, 1, size, size))
        for slide in reversed(self._slides):
            leaves, arrives = slide.span
            share = min(max((progress - leaves) / (arrives - leaves), 0.0), 1.0)
            spot = _along(_waypoints(slide, layout), share)
            sprites.append(Sprite(slide.start.piece.single, spot))
        return sprites

    def counts(self, progress: float) -> dict[CellId, int]:
        """A piece counts in its old heap until it leaves, and in its new one once it lands."""
        numbers = counts(self._after)
        for toss in self._tosses:
            share = self._flown(toss, progress)
            for cell, change in ((toss.start.cell, share == 0), (toss.end.cell, -(share < 1))):
                if cell in numbers:
                    numbers[cell] += change
        return numbers

    def _flown(self, toss: Slide, progress: float) -> float:
        """How much of its flight a tossed piece has done, from 0 to 1."""
        return min(max((progress * self.seconds - toss.delay) / (TOSS_SECONDS - 1e-9), 0.0), 1.0)

    def _captured_opacity(self, item: Item, progress: float) -> float:
        """A captured piece fades out during the hop that passes closest to it."""
        if not self._slides or not self._sliding:
            return 1 - progress
        way = _waypoints(self._slides[0], self._layout)
        spot = item.spot(self._layout)
        hops = len(way) - 1
        hop = min(range(hops), key=lambda i: math.dist(spot, _along(way[i : i + 2], 0.5)))
        return 1 - min(max(2 * (progress * hops - hop) - 1, 0.0), 1.0)


def _tumbling(sprite: Sprite, progress: float) -> Sprite:
    """A die turns over a few times, ever more slowly, before it shows its own face."""
    turns = TUMBLES * (1 - progress) ** 2
    piece, (x, y) = sprite.piece, sprite.spot
    if turns > 0.5 and piece.color:
        piece = die(1 + (round(turns) * 5 + round(x / 50)) % 6, piece.color, piece.size)
    bounce = abs(math.sin(math.pi * turns)) * (1 - progress)
    width = 0.55 + 0.45 * abs(math.cos(math.pi * turns))
    return Sprite(piece, (x, y - 0.2 * piece.size * bounce), sprite.cell, width=width)


def _waypoints(slide: Slide, layout: Layout) -> list[Spot]:
    between = (layout[cell].spot for cell in slide.through)
    return [slide.start.spot(layout), *between, slide.end.spot(layout)]


def _smooth(progress: float) -> float:
    return progress * progress * (3 - 2 * progress)


def _along(way: Sequence[Spot], progress: float) -> Spot:
    hop = min(int(progress * (len(way) - 1)), len(way) - 2)
    share = _smooth(progress * (len(way) - 1) - hop)
    (x, y), (next_x, next_y) = way[hop : hop + 2]
    return x + (next_x - x) * share, y + (next_y - y) * share


def _fallen(top: float, bottom: float, progress: float) -> float:
    if progress < 1 - BOUNCE:
        return top + (bottom - top) * (progress / (1 - BOUNCE)) ** 2
    return bottom - 12 * math.sin(math.pi * (progress - 1 + BOUNCE) / BOUNCE)
