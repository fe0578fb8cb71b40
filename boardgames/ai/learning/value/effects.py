"""What each move did to a row the last time, which saves playing it and reading its view.

An effect is only inferred. It is used where the pieces that it moves stand as they did, and is
checked whenever its move is really played.
"""

from array import array
from collections.abc import Iterable, Sequence

import numpy as np
from numpy.typing import NDArray

from boardgames.ai.learning.value.senses import TURN
from boardgames.core.game import Move

MOST_CHANGES = 8
MOST_EFFECTS = 40_000
ANY = -1
UNKNOWN, UNSTEADY = 0, 1
"""The numbers of two effects that fit no row."""

Change = tuple[int, int, int]
"""A slot; what it must hold, or ANY for an amount; and what is added to it."""


def changes(before: bytearray, after: bytearray, first_amount: int) -> list[Change]:
    slots = np.flatnonzero(np.frombuffer(before, np.uint8) != np.frombuffer(after, np.uint8))
    return [
        (slot, before[slot] if slot < first_amount else ANY, after[slot] - before[slot])
        for slot in slots.tolist()
    ]


def steadiness(steps: Iterable[tuple[bytearray, Move, bytearray]], first_amount: int) -> float:
    """The share of the guesses that would be right, over these rows, moves and next rows."""
    known: dict[tuple[int, Move], list[Change]] = {}
    right = guesses = 0
    for before, move, after in steps:
        last, effect = known.get((before[TURN], move)), changes(before, after, first_amount)
        if last is not None and all(held in (ANY, before[slot]) for slot, held, _ in last):
            right, guesses = right + (last == effect), guesses + 1
        known[before[TURN], move] = effect
    return right / max(guesses, 1)


class _Numbers(dict[Move, int]):
    def __missing__(self, move: Move) -> int:
        return UNKNOWN


class Effects:
    """A row of `table` is the number of an effect's changes, or -1, and then those changes."""

    def __init__(self, first_amount: int) -> None:
        self._first_amount = first_amount
        self._numbers = _Numbers(), _Numbers()
        self._count = 2
        self.table = np.zeros((MOST_EFFECTS, 1 + 3 * MOST_CHANGES), np.int16)
        self.table[[UNKNOWN, UNSTEADY], 0] = -1

    def numbers(self, turn: int, moves: Sequence[Move]) -> NDArray[np.int32]:
        return np.frombuffer(array("i", map(self._numbers[turn].__getitem__, moves)), np.int32)

    def remember(self, before: bytearray, move: Move, after: bytearray) -> None:
        numbers = self._numbers[before[TURN]]
        if (number := numbers[move]) == UNSTEADY:
            return
        effect = changes(before, after, self._first_amount)
        if len(effect) > MOST_CHANGES:
            return
        if number == UNKNOWN:
            if self._count == MOST_EFFECTS:
                self._numbers, self._count = (_Numbers(), _Numbers()), 2
                return
            number = numbers[move] = self._count
            self._count += 1
        self.table[number, : 1 + 3 * len(effect)] = [len(effect), *(n for c in effect for n in c)]

    def distrust(self, turn: int, move: Move) -> None:
        self._numbers[turn][move] = UNSTEADY
