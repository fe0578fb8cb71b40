"""A board as JSON for the page. Boxes are in per cent of the board, and places are numbered."""

import zlib
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from functools import lru_cache
from typing import Any

from boardgames.core.draft import Draft
from boardgames.core.game import Side
from boardgames.core.gesture import Gesture
from boardgames.core.language import Language
from boardgames.core.layout import Box, CellId, Layout, Place, rearranged
from boardgames.core.match import History
from boardgames.core.phrase import joined, tr, translate, worded
from boardgames.core.picker import Picker
from boardgames.core.text import printable
from boardgames.core.view import Piece, View
from boardgames.drawing import pieces
from boardgames.drawing.board import BEHIND_HOLES
from boardgames.drawing.frame import frame, text_size
from boardgames.drawing.svg import board_as_svg, piece_as_svg

Json = dict[str, Any]

NOT_PICKING: Json = {
    "selected": [],
    "target": [],
    "grips": [],
    "prompt": "",
    "choices": [],
    "buttons": [],
}


class Pictures:
    """The pieces' SVG pictures, by id. The page shows them as images, in which no script runs."""

    def __init__(self, sides: Sequence[Side]) -> None:
        self.svgs: dict[str, str] = {}
        self._sides = sides
        self._ids: dict[Piece, str] = {}

    def id_of(self, piece: Piece) -> str:
        if (single := piece.single) not in self._ids:
            self._ids[single] = name = str(len(self._ids))
            self.svgs[name] = piece_as_svg(single, self._sides)
        return self._ids[single]

    def name_of(self, piece: Piece) -> str:
        """What a screen reader says."""
        owner = "" if piece.side is None else self._sides[piece.side].name
        usual = joined(" ", [owner, piece.letter]) if owner and piece.badge else owner
        name = piece.name or usual
        if piece.heap is None:
            name = name or tr.in_context("on the board", "piece")
        elif name:
            # Translators: a heap of pieces, such as "5 White". "{name}: {count}" will do.
            name = tr("{count} {name}", count=piece.heap, name=name)
        else:
            name = str(piece.heap)
        return printable(name if piece.number is None else joined(" ", [name, str(piece.number)]))


@lru_cache(maxsize=8)
def board_of(layout: Layout) -> Json:
    """The empty board: all that stays the same from move to move."""
    box, picture = frame(layout), worded(_picture, layout)
    holes = [place.box for place in layout.places.values() if place.shape == "hole"]
    behind = {"box": _percent_box(box, Box.around(holes)), "color": BEHIND_HOLES} if holes else None
    places = [
        {
            "name": name,
            "aim": tr("Tap {place} again to play it", place=name),
            "shape": f"{place.shape} {place.stack}".strip(),
            "box": _percent_box(box, place.box),
        }
        for name, place in zip(_names(layout), layout.places.values(), strict=True)
    ]
    return {
        "id": zlib.crc32(f"{picture}{places}".encode(errors="replace")),
        "picture": picture,
        "ratio": box.width / box.height,
        "falls": layout.falls,
        "behind": behind,
        "places": places,
    }


@lru_cache(maxsize=16)
def _picture(language: Language, layout: Layout) -> str:
    """Its labels are translated. Its frame stays the same, since all boxes are measured by that."""
    places = {
        cell: replace(place, label=translate(layout.label(cell), language))
        for cell, place in layout.places.items()
    }
    relabelled, box = rearranged(layout, places, layout.box), frame(layout)
    return board_as_svg(relabelled if frame(relabelled) == box else rearranged(layout, places, box))


def position_of(history: History, layout: Layout, pictures: Pictures) -> Json:
    """The pieces and highlights. `layout` is already turned for the viewer."""
    here = history.positions[-1]
    is_line = bool(here.outcome and here.outcome.line)
    return pieces_of(here.view.pieces, layout, pictures) | {
        "line" if is_line else "last": numbers(layout, history.marked),
        "alert": numbers(layout, here.view.alerts),
    }


def pieces_mid_move(view: View, picker: Picker) -> dict[CellId, Piece]:
    """The pieces, with the moving one where the steps so far have put it."""
    held = dict(view.pieces)
    path = Gesture(*picker.taken).path
    last = picker.taken[-1]
    if path and (mover := held.pop(path[0], None)):
        left = {path[0]: mover.times(mover.heap - 1)} if mover.heap else {}
        return held | left | {path[-1]: mover.single}
    return held | ({last.cells[0]: last.preview} if last.preview else {})


def pieces_of(held: Mapping[CellId, Piece], layout: Layout, pictures: Pictures) -> Json:
    board = frame(layout)
    shown, counts = [], []
    for number, (cell, place) in enumerate(layout.places.items()):
        if not (piece := held.get(cell)):
            continue
        for x, y in pieces.spots_of(piece, place):
            box = Box(x - piece.size / 2, y - piece.size / 2, piece.size, piece.size)
            shown.append([pictures.id_of(piece), number, _percent_box(board, box)])
        label = piece.heap is not None and pieces.count_label(place, piece.heap, text_size(layout))
        if label:
            box = Box(label.x, label.y, label.size, label.size)
            counts.append([label.text, _percent_box(board, box)])
    return {
        "pieces": shown,
        "counts": counts,
        "holds": [pictures.name_of(p) if (p := held.get(c)) else "" for c in layout.places],
    }


def picking_of(picker: Picker, draft: Draft, pictures: Pictures) -> Json:
    """The state of the move being entered: its selection, targets, prompt and buttons."""
    view, gestures = draft.shown.view, picker.gestures
    grips = {gesture.path[0] for gesture in gestures.values() if gesture.path}
    prompt = picker.instruction or draft.prompt
    if picker.progress:
        done, steps = picker.progress
        prompt = tr("{prompt} (step {step} of {steps})", prompt=prompt, step=done + 1, steps=steps)
    return {
        "selected": numbers(view.layout, (cell for step in picker.taken for cell in step.cells)),
        "target": numbers(view.layout, picker.targets(view)),
        "grips": [] if picker.progress else numbers(view.layout, grips),
        "prompt": printable(prompt),
        "choices": [
            {
                "move": move,
                "label": printable(choice.label),
                "picture": choice.piece and pictures.id_of(choice.piece),
            }
            for move, choice in picker.choices
        ],
        "buttons": [
            {"move": name, "label": printable(choice.label)}
            | ({} if name in gestures else {"off": True})
            for name, choice in draft.buttons.items()
        ],
    }


def numbers(layout: Layout, cells: Iterable[CellId]) -> list[int]:
    wanted = set(cells)
    return [number for number, cell in enumerate(layout.places) if cell in wanted]


def _names(layout: Layout) -> list[str]:
    """Each place's name for screen readers. One with no unique name gets its column and row."""
    dice = {
        cell: layout[cell].name or tr("die {number}", number=number)
        for number, cell in enumerate(layout.dice, 1)
    }
    names = [printable(dice.get(cell) or layout.name(cell)) for cell in layout.places]
    uses = Counter(names)
    heights = sorted({place.y for place in layout.places.values()}, reverse=True)
    widths = sorted({place.x for place in layout.places.values()})

    def by_position(place: Place) -> str:
        column = printable(place.column) or widths.index(place.x) + 1
        return tr("Column {column}, row {row}", column=column, row=heights.index(place.y) + 1)

    pairs = zip(names, layout.places.values(), strict=True)
    return [name if name and uses[name] == 1 else by_position(place) for name, place in pairs]


def _percent_box(whole: Box, part: Box) -> list[float]:
    """The left, top, width and height of `part`, in per cent of `whole`."""
    across, down = 100 / whole.width, 100 / whole.height
    left, top = (part.left - whole.left) * across, (part.top - whole.top) * down
    return [round(share, 3) for share in (left, top, part.width * across, part.height * down)]
