"""A position's features: a row of bytes, read from its view.

Each byte is a slot. First comes the side to move, then the kind of piece in each place, and then
the amounts: the size of each heap or number, of the two trays and of the two counters.
"""

import re
import zlib
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from numbers import Integral
from typing import Any, TypeGuard

from boardgames.core.chance import chances_in
from boardgames.core.game import AnyGame
from boardgames.core.layout import Cell, CellId
from boardgames.core.view import Piece, View

TURN = 0
MAX_KINDS = 64
MAX_CACHED_PIECES = 5_000
EXTRAS = ("tray 0", "tray 1", "counter 0", "counter 1", "roll", "moves")
"""Amounts that belong to no place.

"roll" is 1 if one is due. The number of legal moves stands in for what a view hides.
"""


@dataclass(frozen=True)
class Slots:
    """The layout of a game's row. Kind 0 is an empty place, so `kinds` count from 1."""

    places: Sequence[CellId]
    kinds: Sequence[str]
    counted: Sequence[CellId]
    """The places that show an amount."""
    extras: Sequence[str]

    @property
    def first_amount(self) -> int:
        return 1 + len(self.places)

    @property
    def count(self) -> int:
        return self.first_amount + len(self.counted) + len(self.extras)

    @property
    def width(self) -> int:
        """The length of a row: whole words of eight slots."""
        return -(-self.count // 8) * 8

    def side_of(self, kind: int) -> int | None:
        """None for an empty place or a neutral piece."""
        side = self.kinds[kind - 1][:1] if kind else ""
        return int(side) if side in ("0", "1") else None


def is_on_a_grid(cell: CellId) -> TypeGuard[Cell]:
    return isinstance(cell, tuple) and len(cell) == 2 and all(isinstance(n, Integral) for n in cell)


def kind_of(piece: Piece) -> str:
    look = repr((piece.svg, piece.symbol, piece.badge, piece.color, piece.size))
    return f"{piece.side} {piece.letter} {zlib.crc32(look.encode()):08x}"


def amount_of(piece: Piece) -> int | None:
    amount = piece.number if piece.heap is None else piece.heap
    return None if amount is None else min(max(int(amount), 0), 255)


@lru_cache(maxsize=1024)
def _counter(text: str) -> int:
    """A counter as a byte: the first number in its text, or else a small hash of the text."""
    if number := re.search("[0-9]{1,9}", text):
        return min(int(number[0]), 255)
    return 1 + zlib.crc32(text.encode(errors="replace")) % 15 if text else 0


def extra_amounts(game: AnyGame, state: Any, view: View, names: Iterable[str]) -> list[int]:
    amounts = []
    for name in names:
        if name == "moves":
            amounts.append(min(len(game.moves(state)), 255))
        elif name == "roll":
            amounts.append(int(bool(chances_in(game)(state))))
        elif name.startswith("tray"):
            amounts.append(min(len(view.trays[name[-1] == "1"]), 255))
        else:
            amounts.append(_counter(view.counters[name[-1] == "1"]))
    return amounts


class FeatureReader:
    """Turns states into rows. It runs at every node, so it caches pieces by their `id`."""

    def __init__(self, game: AnyGame, slots: Slots) -> None:
        self._game, self._slots, self._blank = game, slots, bytes(slots.width)
        self._places = {cell: 1 + n for n, cell in enumerate(slots.places)}
        self._counted = {cell: slots.first_amount + n for n, cell in enumerate(slots.counted)}
        self._extras = slice(slots.count - len(slots.extras), slots.count)
        numbered = list(enumerate(slots.kinds, 1))
        # An unknown piece gets the kind of one with its side and letter, or else with its side.
        self._codes = {
            " ".join(kind.split(" ")[:n]): code for n in (1, 2, 4) for code, kind in numbered[::-1]
        }
        self._kinds: dict[int, int] = {}
        self._amounts: dict[int, int] = {}
        self._alive: list[Piece] = []  # An id is good only while its piece lives.
        self._by_value: dict[Piece, int] = {}

    def row(self, state: Any) -> bytearray:
        view, row = self._game.view(state), bytearray(self._blank)
        try:
            self._read(view, row)
        except KeyError:
            self._register_pieces(view := replace(view, pieces=dict(view.pieces)))
            self._read(view, row)
        if self._slots.extras:
            row[self._extras] = extra_amounts(self._game, state, view, self._slots.extras)
        row[TURN] = 1 if self._game.turn(state) else 0
        return row

    def _read(self, view: View, row: bytearray) -> None:
        """A place with no slot is written to TURN, which `row` then overwrites."""
        for slots, values in ((self._places, self._kinds), (self._counted, self._amounts)):
            slot_of = slots.get
            for cell, piece in view.pieces.items() if slots else ():
                row[slot_of(cell, TURN)] = values[id(piece)]

    def _register_pieces(self, view: View) -> None:
        if len(self._alive) > MAX_CACHED_PIECES:
            for memory in (self._kinds, self._amounts, self._alive, self._by_value):
                memory.clear()
        for piece in view.pieces.values():
            if id(piece) not in self._kinds:
                if (code := self._by_value.get(piece)) is None:
                    words = kind_of(piece).split(" ")
                    similar = (self._codes.get(" ".join(words[:n])) for n in (4, 2, 1))
                    code = self._by_value[piece] = next(filter(None, similar), 0)
                self._kinds[id(piece)], self._amounts[id(piece)] = code, amount_of(piece) or 0
                self._alive.append(piece)
