"""Guessing the row after a move from what it did before, which saves playing it and its view.

An effect is what a move did to its own places, and is used where those stand as they did. In some
games a move also acts along the straight lines from where it ends, as by turning or taking pieces.
What happened on such a ray is kept by what stood on it, and serves for every ray that is alike.
A guess is checked whenever its move is really played.
"""

from array import array
from collections.abc import Sequence
from typing import Any, Literal

import numpy as np
from numpy.typing import NDArray

from boardgames.ai import jit
from boardgames.ai.learning.value import ARITHMETIC
from boardgames.ai.learning.value.features import TURN, Slots, is_on_a_grid
from boardgames.core.game import AnyGame, Move

Guessing = Literal["none", "places", "rays"]

MOST_CHANGES = 8
MOST_EFFECTS, MOST_RAYS = 40_000, 70_000
WAYS = ((0, 1), (1, 1), (1, 0), (1, -1), (0, -1), (-1, -1), (-1, 0), (-1, 1))
ANY = -1
UNKNOWN, UNSTEADY = 0, 1
"""The numbers of two effects that fit no row."""


class _Numbers(dict[Move, int]):
    def __missing__(self, move: Move) -> int:
        return UNKNOWN


class Effects:
    """A row of its table has the number of an effect's changes, or -1, and the slot that its rays
    start from, or 0. Then for each change: the slot, what it must hold, and what is added to it."""

    def __init__(self, game: AnyGame, slots: Slots, with_rays: bool) -> None:
        self._game, self._first_amount = game, slots.first_amount
        self._predict = jit.load(ARITHMETIC).predict
        self._numbers, self._count = (_Numbers(), _Numbers()), 2
        self._table = np.zeros((MOST_EFFECTS, 2 + 3 * MOST_CHANGES), np.int16)
        self._table[[UNKNOWN, UNSTEADY], 0] = -1
        self._slot_of = {cell: 1 + n for n, cell in enumerate(slots.places)} if with_rays else {}
        self._base = len(slots.kinds) + 2  # One more digit than the kinds, for beyond the edge.
        length = max(n for n in range(8) if self._base**n <= MOST_RAYS) if with_rays else 0
        self._rays = np.zeros((slots.first_amount, len(WAYS), length), np.int32)
        for cell, slot in self._slot_of.items():
            for way, (down, right) in enumerate(WAYS if is_on_a_grid(cell) else ()):
                steps = range(1, length + 1)
                cells = [(int(cell[0]) + n * down, int(cell[1]) + n * right) for n in steps]
                self._rays[slot, way] = [self._slot_of.get(each, 0) for each in cells]
        self._powers = self._base ** np.arange(length)
        self._after = np.full((2, self._base**length), -1, np.int32)
        """By the side to move and what stands on a ray, what stands there afterward."""
        self._pair = np.zeros((2, slots.width), np.uint8)
        self._unfit = np.zeros(1, np.int32)

    def guess(self, rows: NDArray[np.uint8], turn: int, moves: Sequence[Move]) -> list[int]:
        """Fill the rows after the first, one for each move. Returns those that it cannot."""
        if len(moves) > len(self._unfit):
            self._unfit = np.zeros(2 * len(moves), np.int32)
        numbers = np.frombuffer(array("i", map(self._numbers[turn].__getitem__, moves)), np.int32)
        count = self._predict(
            rows, self._table, numbers, self._rays, self._after, self._base, self._unfit
        )
        return self._unfit[:count].tolist() if count else []

    def is_right(self, before: bytearray, move: Move, after: bytearray) -> bool | None:
        """None if it has no guess."""
        self._pair[0] = before
        return (
            None if self.guess(self._pair, before[TURN], (move,)) else self._pair[1].data == after
        )

    def distrust(self, turn: int, move: Move) -> None:
        self._numbers[turn][move] = UNSTEADY

    def remember(self, state: Any, before: bytearray, move: Move, after: bytearray) -> None:
        numbers = self._numbers[before[TURN]]
        if (number := numbers[move]) == UNSTEADY:
            return
        old, new = np.frombuffer(before, np.uint8), np.frombuffer(after, np.uint8)
        changed, origin = np.flatnonzero(old != new).tolist(), 0
        if self._slot_of and (steps := self._game.gesture(state, move).steps):
            own = [self._slot_of.get(cell, 0) for step in steps for cell in step.cells]
            origin, halfway = own[-1], old.copy()
            halfway[own] = new[own]
            self._remember_rays(before[TURN], origin, halfway, new)
            on_rays = set(self._rays[origin].flat) - {*own, TURN}
            changed = [slot for slot in changed if slot not in on_rays]
        if len(changed) > MOST_CHANGES:
            return
        if number == UNKNOWN:
            if self._count == MOST_EFFECTS:
                self._numbers, self._count = (_Numbers(), _Numbers()), 2
                return
            number, self._count = numbers.setdefault(move, self._count), self._count + 1
        effect = [len(changed), origin]
        for slot in changed:
            held = before[slot] if slot < self._first_amount else ANY
            effect += slot, held, after[slot] - before[slot]
        self._table[number, : len(effect)] = effect

    def _remember_rays(
        self, turn: int, origin: int, old: NDArray[np.uint8], new: NDArray[np.uint8]
    ) -> None:
        rays = self._rays[origin]
        before, after = (np.where(rays, row[rays] + 1, 0) @ self._powers for row in (old, new))
        self._after[turn, before] = after
