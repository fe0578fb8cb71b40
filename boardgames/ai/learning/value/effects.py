"""Predicting the features after a move from what it did before, which saves `play` and `view`.

An effect is what a move did to its own places. It is reused wherever those places hold what they
held then. In some games a move also acts along the straight lines (rays) from where it ends, as by
flipping or capturing. What happened on a ray is stored by what stood on it, and reused for every
such ray. A prediction is checked whenever its move is really played.
"""

from array import array
from collections.abc import Sequence
from itertools import repeat
from typing import Any, Literal

import numpy as np
from numpy.typing import NDArray

from boardgames.ai import jit
from boardgames.ai.learning.value import ARITHMETIC
from boardgames.ai.learning.value.features import TURN, Slots, is_on_a_grid
from boardgames.core.game import AnyGame, Move

Guessing = Literal["none", "places", "rays"]

MAX_CHANGES = 8
MAX_EFFECTS, MAX_RAYS = 40_000, 70_000
DIRECTIONS = ((0, 1), (1, 1), (1, 0), (1, -1), (0, -1), (-1, -1), (-1, 0), (-1, 1))
ANY = -1
UNKNOWN, UNRELIABLE = 0, 1
"""The numbers of two effects that never apply: for a new move, and for a mispredicted one."""


class Effects:
    """A table with a row for each effect.

    A row is the number of changes (or -1) and the slot that its rays start from (or 0). Then, for
    each change: the slot, what it must hold, and what is added to it.
    """

    def __init__(self, game: AnyGame, slots: Slots, use_rays: bool) -> None:
        self._game, self._first_amount = game, slots.first_amount
        self._fill_rows = jit.load(ARITHMETIC).predict
        self._clear()
        self._table = np.zeros((MAX_EFFECTS, 2 + 3 * MAX_CHANGES), np.int16)
        self._table[[UNKNOWN, UNRELIABLE], 0] = -1
        self._slot_of = {cell: 1 + n for n, cell in enumerate(slots.places)} if use_rays else {}
        self._base = len(slots.kinds) + 2  # One more digit than the kinds, for beyond the edge.
        length = max(n for n in range(8) if self._base**n <= MAX_RAYS) if use_rays else 0
        self._rays = np.zeros((slots.first_amount, len(DIRECTIONS), length), np.int32)
        for cell, slot in self._slot_of.items():
            for direction, (down, right) in enumerate(DIRECTIONS if is_on_a_grid(cell) else ()):
                steps = range(1, length + 1)
                cells = [(int(cell[0]) + n * down, int(cell[1]) + n * right) for n in steps]
                self._rays[slot, direction] = [self._slot_of.get(each, 0) for each in cells]
        self._powers = self._base ** np.arange(length)
        self._after = np.full((2, self._base**length), -1, np.int32)
        """By the side to move and what stands on a ray, what stands there afterward."""
        self._pair = np.zeros((2, slots.width), np.uint8)
        self._failed = np.zeros(1, np.int32)

    def predict(self, rows: NDArray[np.uint8], turn: int, moves: Sequence[Move]) -> list[int]:
        """Fill the rows after the first, one for each move. Returns the indices that failed."""
        if len(moves) > len(self._failed):
            self._failed = np.zeros(2 * len(moves), np.int32)
        found = array("i", map(self._numbers[turn].get, moves, repeat(UNKNOWN)))
        numbers = np.frombuffer(found, np.int32)
        count = self._fill_rows(
            rows, self._table, numbers, self._rays, self._after, self._base, self._failed
        )
        return self._failed[:count].tolist() if count else []

    def is_right(self, before: bytearray, move: Move, after: bytearray) -> bool | None:
        """Whether it predicts `after` for this move, or None if it has no prediction."""
        self._pair[0] = before
        if self.predict(self._pair, before[TURN], (move,)):
            return None
        return bool(self._pair[1].data == after)

    def distrust(self, turn: int, move: Move) -> None:
        self._numbers[turn][move] = UNRELIABLE

    def remember(self, state: Any, before: bytearray, move: Move, after: bytearray) -> None:
        numbers = self._numbers[before[TURN]]
        if (number := numbers.get(move, UNKNOWN)) == UNRELIABLE:
            return
        old, new = np.frombuffer(before, np.uint8), np.frombuffer(after, np.uint8)
        changed = np.flatnonzero(old != new).tolist()
        origin = 0
        if self._slot_of and (steps := self._game.gesture(state, move).steps):
            own = [self._slot_of.get(cell, 0) for step in steps for cell in step.cells]
            origin = own[-1]
            halfway = old.copy()
            halfway[own] = new[own]
            self._remember_rays(before[TURN], origin, halfway, new)
            on_rays = set(self._rays[origin].flat) - {*own, TURN}
            changed = [slot for slot in changed if slot not in on_rays]
        if len(changed) > MAX_CHANGES:
            return
        if number == UNKNOWN:
            if self._count == MAX_EFFECTS:
                self._clear()
                return
            number = numbers[move] = self._count
            self._count += 1
        effect = [len(changed), origin]
        for slot in changed:
            held = before[slot] if slot < self._first_amount else ANY
            effect += slot, held, after[slot] - before[slot]
        self._table[number, : len(effect)] = effect

    def _clear(self) -> None:
        self._numbers: tuple[dict[Move, int], ...] = {}, {}  # Each move's effect, by side to move.
        self._count = UNRELIABLE + 1

    def _remember_rays(
        self, turn: int, origin: int, old: NDArray[np.uint8], new: NDArray[np.uint8]
    ) -> None:
        rays = self._rays[origin]
        before, after = (np.where(rays, row[rays] + 1, 0) @ self._powers for row in (old, new))
        self._after[turn, before] = after
