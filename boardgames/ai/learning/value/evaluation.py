"""The weights of a learned evaluation, and scoring all of a position's moves with them."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from boardgames.ai import jit
from boardgames.ai.learning.value import ARITHMETIC
from boardgames.ai.learning.value.effects import Effects
from boardgames.ai.learning.value.features import TURN, FeatureReader
from boardgames.ai.learning.value.patterns import table_sizes
from boardgames.ai.learning.value.survey import Shape
from boardgames.core.game import AnyGame, Move, Outcome

WIN = 1_000.0
"""The score of a game that is won. No estimate comes near it."""
AMOUNTS_TOLD_APART = 16

Floats = NDArray[np.float32]


class Seen(NamedTuple):
    """A position that has really been reached."""

    state: Any
    row: bytearray
    outcome: Outcome | None


class Choices(NamedTuple):
    """A position's moves and their scores for its side to move.

    Those that had to be played for it are in `seen`, by their index. The rest are guesses.
    """

    moves: Sequence[Move]
    scores: Floats
    seen: dict[int, Seen]


def result_for(side: int, outcome: Outcome) -> float:
    return 0.0 if outcome.winner is None else WIN if outcome.winner == side else -WIN


class Evaluation:
    """`tables` has a weight for each side to move, and `squares` sums the slopes that each has met.

    `network` is all the layers, end to end.
    """

    def __init__(self, game: AnyGame, shape: Shape, rng: np.random.Generator) -> None:
        self.compiled: Any = jit.load(ARITHMETIC)
        self.game, self.shape, self.features = game, shape, FeatureReader(game, shape.slots)
        guesses = shape.guessing != "none"
        self._effects = Effects(game, shape.slots, shape.guessing == "rays") if guesses else None
        inputs, through, patterns, entries = _wiring(shape)
        wide, self._rows_of_weights = self.compiled.WIDE, int(inputs[-1, :2].sum()) + 1
        self.tables, self.squares = np.zeros((2, entries, 2), np.float32)
        self.network = np.zeros(self._rows_of_weights * wide + 2 * self.compiled.UPPER, np.float32)
        first, upper = self.layers(self.network)
        if shape.has_network:  # Or its hidden units stay at zero, where they learn nothing.
            first[:, 1:] = rng.normal(0, 0.6 / np.sqrt(len(inputs)), first[:, 1:].shape)
            upper[:] = rng.normal(0, 0.15, upper.shape)
            upper[:, self.compiled.OUT :] *= 0.1
        work = np.zeros((5, wide), np.float32)
        self.parts = work, inputs, through, patterns, self.tables, first, upper
        """As the compiled functions take them."""
        self._make_room(64)

    def layers(self, network: Floats) -> tuple[Floats, Floats]:
        split = self._rows_of_weights * self.compiled.WIDE
        return network[:split].reshape(self._rows_of_weights, -1), network[split:].reshape(2, -1)

    def see(self, state: Any) -> Seen:
        return Seen(state, self.features.row(state), self.game.outcome(state))

    def choices(self, here: Seen, moves: Sequence[Move]) -> Choices:
        count, row, turn = len(moves), here.row, here.row[TURN]
        if count >= len(self._rows):
            self._make_room(2 * count)
        width, flat, effects, seen = len(row), self._flat, self._effects, {}
        flat[:width] = row
        for index in effects.guess(self._rows, turn, moves) if effects else range(count):
            seen[index] = child = self.see(self.game.play(here.state, moves[index]))
            flat[(index + 1) * width : (index + 2) * width] = child.row
            if effects:
                effects.remember(here.state, row, moves[index], child.row)
        scores = np.empty(count, np.float32)
        self.compiled.score(self._rows, self._words, scores, *self.parts)
        for index, child in seen.items():
            if child.outcome:
                scores[index] = result_for(turn, child.outcome)
        return Choices(moves, scores, seen)

    def best_move(self, state: Any) -> Move:
        choices = self.choices(self.see(state), self.game.moves(state))
        return choices.moves[int(choices.scores.argmax())]

    def values(self, rows: NDArray[np.uint8]) -> Floats:
        """For side 0, from -1 to 1."""
        after_blank = np.concatenate([np.zeros_like(rows[:1]), rows])
        scores = np.empty(len(rows), np.float32)
        self.compiled.score(after_blank, after_blank.view(np.uint64), scores, *self.parts)
        return np.tanh(scores)

    def reach(self, here: Seen, choices: Choices, index: int) -> Seen:
        """The position after one of the choices. A guess at it is checked."""
        if child := choices.seen.get(index):
            return child
        move = choices.moves[index]
        child = self.see(self.game.play(here.state, move))
        effects = self._effects
        if effects and not child.outcome and effects.is_right(here.row, move, child.row) is False:
            effects.distrust(here.row[TURN], move)
        return child

    def _make_room(self, rows: int) -> None:
        self._flat = bytearray(rows * self.shape.slots.width)
        self._rows = np.frombuffer(self._flat, np.uint8).reshape(rows, -1)
        self._words = self._rows.view(np.uint64)


def _wiring(shape: Shape) -> tuple[NDArray[np.int32], NDArray[np.int32], NDArray[np.int32], int]:
    """The slots' inputs, the patterns through each slot, their tables, and the tables' length."""
    slots, base = shape.slots, len(shape.slots.kinds) + 1
    starts = np.cumsum([0, *(base**size for size in table_sizes(shape.patterns))])
    patterns = [(starts[pattern.own], starts[pattern.shared], 0) for pattern in shape.patterns]
    links: list[list[tuple[int, int]]] = [[] for _ in range(slots.count)]
    for number, pattern in enumerate(shape.patterns):
        for power, slot in enumerate(pattern.slots):
            links[slot].append((number, base**power))
    largest = [*[0] * slots.first_amount, *shape.largest]
    caps = [
        1,
        *[base - 1] * len(slots.places),
        *(min(n, AMOUNTS_TOLD_APART) for n in shape.largest),
    ]
    firsts = np.cumsum([1, *(cap + 1 for cap in caps)])
    ends = np.cumsum([0, *map(len, links)])
    inputs = np.stack([firsts[:-1], caps, largest, ends[:-1], ends[1:]], 1).astype(np.int32)
    through = np.array([link for each in links for link in each], np.int32).reshape(-1, 2)
    return inputs, through, np.array(patterns, np.int32).reshape(-1, 3), int(starts[-1])
