"""Dice as pieces, and a row of them for a board that has no place for any."""

from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache

from boardgames.core.colors import is_light, mix
from boardgames.core.layout import Box, CellId, Layout, Place, rearranged
from boardgames.core.phrase import tr
from boardgames.core.view import SIZES, Piece, View

IVORY = "#fbf7ee"
PIPS = {1: "5", 2: "37", 3: "357", 4: "1379", 5: "13579", 6: "134679"}
"""Their places in a square of nine, counted in rows from the top left."""
DICE_ACROSS = 7
"""In the row beneath a board, a die is this many times narrower than the board."""


@lru_cache(maxsize=256)
def die(face: int, color: str = IVORY, size: int = 100, used: bool = False) -> Piece:
    """A die, for a `Place` of the shape "die". One that is `used` is faint."""
    ink = "#1c1826" if is_light(color) else "#ffffff"
    spots = (divmod(int(pip) - 1, 3) for pip in PIPS.get(face, ""))
    pips = "".join(f'<circle cx="{28 + 22 * x}" cy="{25 + 22 * y}" r="8"/>' for y, x in spots)
    body = '<rect x="6" y="{}" width="88" height="{}" rx="18" fill="{}"/>'
    edge = "" if used else body.format(9, 88, mix(color, "#000000", 0.3))
    svg = f'{edge}{body.format(3, 88, color)}<g fill="{ink}">{pips}</g>'
    return Piece(
        None,
        str(face)[-1],
        f'<g opacity="0.3">{svg}</g>' if used else svg,
        color=color,
        size=size,
        number=None if face in PIPS else face,
        name=_name_of_die(face, used),
    )


def _name_of_die(face: int, used: bool) -> str:
    name = str(face) if face in PIPS else tr.in_context("read out before a die's number", "number")
    # Translators: A screen reader says this of a die that has been played, as in "used 4".
    return tr("used {face}", face=name) if used else name


def face_of(piece: Piece) -> str:
    return piece.letter if piece.number is None else str(piece.number)


def dice_in(view: View) -> list[Piece]:
    return [view.pieces[cell] for cell in view.layout.dice if cell in view.pieces]


def with_dice(view: View, faces: Sequence[int]) -> View:
    """The view with these dice beneath its board, unless the game places its own."""
    if view.layout.dice:
        return view
    layout = _with_a_row(view.layout, max(len(faces), 1))
    places = zip(layout.dice, faces, strict=False)
    dice = {cell: die(face, size=round(layout[cell].width)) for cell, face in places}
    return replace(view, grid=layout, pieces={**view.pieces, **dice})


@lru_cache(maxsize=32)
def _with_a_row(layout: Layout, count: int) -> Layout:
    board = layout.box or layout.bounds
    size = round(min(max(board.width / DICE_ACROSS, 80), SIZES[-1]))
    gap = 0.15 * size if layout.box else 40 + board.width / 30  # Leave room for labels.
    left, y = board.centre[0] - 0.6 * size * (count - 1), board.bottom + gap + size / 2
    row: dict[CellId, Place] = {
        f"die {n + 1}": Place(left + 1.2 * size * n, y, "die", size, label="") for n in range(count)
    }
    box = layout.box and Box.around([board, *(place.box.grown(gap) for place in row.values())])
    return rearranged(layout, {**layout.places, **row}, box)
