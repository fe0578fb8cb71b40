"""A policy over gestures: which few of a position's many moves are worth playing out.

A move's logit is a sum of the network's outputs: one for its kind, and a map's entry at each place
that is clicked. The log of that kind's number of moves is subtracted, so that a hundred walls do
not swamp three steps of a pawn.
"""

from array import array
from collections.abc import Sequence
from itertools import repeat
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from boardgames.ai.learning.value.clicks import MAX_CACHED_MOVES, ClickReader, Clicks, steps_in
from boardgames.ai.learning.value.convolution import OWNERSHIP_MAP
from boardgames.ai.learning.value.features import Slots
from boardgames.ai.learning.value.planes import BoardShape
from boardgames.core.game import AnyGame, Move

MAX_STEPS = 3
"""Of a longer gesture, the first two steps and the last count."""
TERMS = 1 + MAX_STEPS
UNKNOWN = -1


class Shortlist(NamedTuple):
    """Some moves, with their log probabilities. A row of `terms` is the outputs that sum to one."""

    moves: list[Move]
    log_priors: NDArray[np.float32]
    kinds: NDArray[np.int32]
    terms: NDArray[np.int32]
    crowding: NDArray[np.float32]
    """The log of the number of moves of the same kind."""


class Policy:
    def __init__(self, game: AnyGame, slots: Slots, board: BoardShape) -> None:
        kinds = board.move_kinds
        self._varying_kinds = set(board.varying_kinds)
        self._reader = ClickReader(game)
        self._places = {cell: number for number, cell in enumerate(slots.places)}
        self._kinds = {kind: number for number, kind in enumerate(kinds)}
        steps = [min(steps_in(kind), MAX_STEPS) for kind in kinds]
        self._first_maps = np.cumsum([OWNERSHIP_MAP + 1, *steps]).tolist()
        self.maps: int = self._first_maps[-1]
        self.zero = len(self._places) * self.maps
        """An output that is always 0, since it is off the board."""
        self._first_kind = self.zero + self.maps
        self._terms = np.zeros((MAX_CACHED_MOVES, TERMS), np.int32)
        self._numbers: tuple[dict[Move, int], ...] = {}, {}  # Rows of `_terms`, by side to move.

    def shortlist(
        self,
        state: Any,
        turn: int,
        outputs: NDArray[np.float32],
        moves: Sequence[Move],
        count: int,
        rng: np.random.Generator | None = None,
    ) -> Shortlist:
        """The likeliest moves, or with `rng` a sample of them. Each kind's first is among them."""
        terms = self._terms_of(state, turn, moves)
        kinds = np.maximum(terms[:, 0] - self._first_kind + 1, 0)
        crowds = np.bincount(kinds)
        crowding = np.log(crowds.take(kinds), dtype=np.float32)
        logits = outputs.take(terms) @ np.ones(TERMS, np.float32) - crowding
        logits -= np.logaddexp.reduce(logits)
        keys = logits + rng.gumbel(size=len(moves)) if rng else logits.copy()
        for kind in crowds.nonzero()[0]:
            keys[np.where(kinds == kind, keys, -np.inf).argmax()] += 1_000
        chosen = (-keys).argsort(kind="stable")[:count]
        listed = [moves[index] for index in chosen.tolist()]
        return Shortlist(listed, logits[chosen], kinds[chosen] - 1, terms[chosen], crowding[chosen])

    def moved_terms(self, image: Sequence[int]) -> NDArray[np.int32]:
        """Where each of the policy's outputs is, once a row's slots are taken in this order."""
        size = len(self._places)
        places = np.append(np.argsort(image[1 : size + 1]), size)
        maps = places[:, None] * self.maps + np.arange(self.maps)
        kinds = self._first_kind + np.arange(len(self._kinds))
        return np.concatenate([maps.ravel(), kinds]).astype(np.int32)

    def _terms_of(self, state: Any, turn: int, moves: Sequence[Move]) -> NDArray[np.int32]:
        if sum(map(len, self._numbers)) + len(moves) > len(self._terms):
            self._numbers = {}, {}
            self._terms = np.zeros((max(MAX_CACHED_MOVES, 2 * len(moves)), TERMS), np.int32)
        known = self._numbers[turn]
        numbers = np.frombuffer(array("i", map(known.get, moves, repeat(UNKNOWN))), np.int32)
        terms = self._terms.take(numbers, axis=0)
        for index in (numbers == UNKNOWN).nonzero()[0].tolist():
            clicks = self._reader.read(state, moves[index])
            terms[index] = self._encode(clicks)
            if clicks.kind not in self._varying_kinds:
                known[moves[index]] = number = sum(map(len, self._numbers))
                self._terms[number] = terms[index]
        return terms

    def _encode(self, clicks: Clicks) -> list[int]:
        terms = []
        if (kind := self._kinds.get(clicks.kind)) is not None:
            terms.append(self._first_kind + kind)
            cells = [*clicks.cells[:-1][: MAX_STEPS - 1], *clicks.cells[-1:]]
            for step, cell in enumerate(cells):
                place = self._places.get(cell, len(self._places))
                terms.append(place * self.maps + self._first_maps[kind] + step)
        return terms + [self.zero] * (TERMS - len(terms))
