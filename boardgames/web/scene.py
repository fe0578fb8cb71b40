"""A board as the page draws it. Lengths are shares of the board, and places go by number."""

import zlib
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from typing import Any

from boardgames.core.game import Side
from boardgames.core.gesture import Gesture
from boardgames.core.layout import Box, CellId, Layout, Place
from boardgames.core.match import History
from boardgames.core.picker import Picker
from boardgames.core.text import printable
from boardgames.core.view import Piece, View
from boardgames.drawing import pieces
from boardgames.drawing.board import BEHIND_HOLES
from boardgames.drawing.frame import frame, text_size
from boardgames.drawing.svg import board_as_svg, piece_as_svg

Plain = dict[str, Any]


class Gallery:
    """The pictures in use, by id. The page shows each as an image, in which no script runs."""

    def __init__(self, sides: Sequence[Side]) -> None:
        self.pictures: dict[str, str] = {}
        self._sides = sides
        self._ids: dict[Piece, str] = {}

    def id_of(self, piece: Piece) -> str:
        if (single := piece.single) not in self._ids:
            self._ids[single] = name = str(len(self._ids))
            self.pictures[name] = piece_as_svg(single, self._sides)
        return self._ids[single]

    def name_of(self, piece: Piece) -> str:
        """What a screen reader says."""
        owner = "" if piece.side is None else self._sides[piece.side].name
        usual = f"{owner} {piece.letter}" if owner and piece.badge else owner
        name = piece.name or usual or ("piece" if piece.heap is None else "")
        words = (piece.heap, name, piece.number)
        return printable(" ".join(str(word) for word in words if word not in (None, "")))


@lru_cache(maxsize=8)
def board_of(layout: Layout) -> Plain:
    """All that stays the same from move to move."""
    box, picture = frame(layout), board_as_svg(layout)
    holes = [place.box for place in layout.places.values() if place.shape == "hole"]
    places = [
        {"name": name, "shape": place.shape, "box": _shares(box, place.box)}
        for name, place in zip(_names(layout), layout.places.values(), strict=True)
    ]
    return {
        "id": zlib.crc32(f"{picture}{places}".encode(errors="replace")),
        "picture": picture,
        "ratio": box.width / box.height,
        "falls": layout.falls,
        "behind": {"box": _shares(box, Box.around(holes)), "color": BEHIND_HOLES}
        if holes
        else None,
        "places": places,
    }


def position_of(history: History, layout: Layout, gallery: Gallery) -> Plain:
    """`layout` is the view's, turned as it is shown."""
    here = history.positions[-1]
    is_line = bool(here.outcome and here.outcome.line)
    return pieces_of(here.view.pieces, layout, gallery) | {
        "line" if is_line else "last": numbers(layout, history.marked),
        "alert": numbers(layout, here.view.alerts),
    }


def half_made(view: View, picker: Picker) -> dict[CellId, Piece]:
    """While a prompt is open, the piece stands where the steps so far have put it."""
    held, path, last = dict(view.pieces), Gesture(*picker.taken).path, picker.taken[-1]
    if path and (mover := held.pop(path[0], None)):
        left = {path[0]: mover.times(mover.heap - 1)} if mover.heap else {}
        return held | left | {path[-1]: mover.single}
    return held | ({last.cells[0]: last.preview} if last.preview else {})


def pieces_of(held: Mapping[CellId, Piece], layout: Layout, gallery: Gallery) -> Plain:
    box, shown, counts = frame(layout), [], []
    for number, (cell, place) in enumerate(layout.places.items()):
        if piece := held.get(cell):
            size = piece.size
            shown += [
                [
                    gallery.id_of(piece),
                    number,
                    _shares(box, Box(x - size / 2, y - size / 2, size, size)),
                ]
                for x, y in pieces.spots_of(piece, place)
            ]
            if piece.heap is not None and (
                label := pieces.count_label(place, piece.heap, text_size(layout))
            ):
                counts.append(
                    [label.text, _shares(box, Box(label.x, label.y, label.size, label.size))]
                )
    return {
        "pieces": shown,
        "counts": counts,
        "holds": [gallery.name_of(p) if (p := held.get(c)) else "" for c in layout.places],
    }


def picking_of(picker: Picker, history: History, gallery: Gallery) -> Plain:
    """A move in the making."""
    view, gestures = history.positions[-1].view, picker.gestures
    grips = {gesture.path[0] for gesture in gestures.values() if gesture.path}
    options = [(move, gestures[move].choice) for move in picker.buttons]
    return {
        "selected": numbers(view.layout, (cell for step in picker.taken for cell in step.cells)),
        "target": numbers(view.layout, picker.targets(view)),
        "grips": [] if picker.prompt else numbers(view.layout, grips),
        "prompt": printable(picker.prompt),
        "choices": [
            {
                "move": move,
                "label": printable(choice.label),
                "picture": choice.piece and gallery.id_of(choice.piece),
            }
            for move, choice in picker.choices
        ],
        "buttons": [
            {"move": move, "label": printable(c.label) if c else move.capitalize()}
            for move, c in options
        ],
    }


def numbers(layout: Layout, cells: Iterable[CellId]) -> list[int]:
    wanted = set(cells)
    return [number for number, cell in enumerate(layout.places) if cell in wanted]


def _names(layout: Layout) -> list[str]:
    """Where a column is all that players name, the row is counted from below."""
    names = [printable(layout.name(cell)) for cell in layout.places]
    uses, heights = (
        Counter(names),
        sorted({place.y for place in layout.places.values()}, reverse=True),
    )
    widths = sorted({place.x for place in layout.places.values()})

    def by_position(place: Place) -> str:
        column = printable(place.column) or widths.index(place.x) + 1
        return f"Column {column}, row {heights.index(place.y) + 1}"

    pairs = zip(names, layout.places.values(), strict=True)
    return [name if name and uses[name] == 1 else by_position(place) for name, place in pairs]


def _shares(whole: Box, part: Box) -> list[float]:
    """In per cent."""
    across, down = 100 / whole.width, 100 / whole.height
    left, top = (part.left - whole.left) * across, (part.top - whole.top) * down
    return [round(share, 3) for share in (left, top, part.width * across, part.height * down)]
