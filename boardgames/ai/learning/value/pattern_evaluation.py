"""An evaluation by pattern tables and a small dense network, which scores moves incrementally."""

from collections.abc import Collection, Sequence

import numpy as np
from numpy.typing import NDArray

from boardgames.ai.cost import Cost
from boardgames.ai.learning.value import OUT, UPPER, WIDE, effort
from boardgames.ai.learning.value.effects import Effects
from boardgames.ai.learning.value.evaluation import (
    Evaluation,
    Floats,
    Observation,
    Rows,
    ScoredMoves,
    result_for,
)
from boardgames.ai.learning.value.features import TURN
from boardgames.ai.learning.value.patterns import table_sizes
from boardgames.ai.learning.value.survey import Shape
from boardgames.ai.learning.value.uncompiled import uncompiled_scores
from boardgames.core.game import AnyGame, Move

MAX_ONE_HOT_AMOUNT = 16


class PatternEvaluation(Evaluation):
    """A score is the sum of the pattern tables' entries and the network's output.

    `tables` has a column for each side to move, and `squares` their Adagrad sums of squared
    gradients. `network` is all the layers, end to end.
    """

    def __init__(self, game: AnyGame, shape: Shape, rng: np.random.Generator) -> None:
        super().__init__(game, shape)
        self._effects: Effects | None = None
        inputs, links, patterns, entries = _index_tables(shape)
        self._input_count = int(inputs[-1, :2].sum()) + 1
        self.tables, self.squares = np.zeros((2, entries, 2), np.float32)
        self.network = np.zeros(self._input_count * WIDE + 2 * UPPER, np.float32)
        first, upper = self.layers(self.network)
        if shape.has_network:  # Otherwise the hidden units stay at zero, and never learn.
            first[:, 1:] = rng.normal(0, 0.6 / np.sqrt(len(inputs)), first[:, 1:].shape)
            upper[:] = rng.normal(0, 0.15, upper.shape)
            upper[:, OUT:] *= 0.1
        work = np.zeros((5, WIDE), np.float32)
        self.parts = work, inputs, links, patterns, self.tables, first, upper
        """The arguments that the compiled `score` and `gradients` share."""
        self._allocate_rows(64)

    def speed_up(self, wait: bool) -> None:
        super().speed_up(wait)
        if self.compiled and not self._effects and self.shape.guessing != "none":
            self._effects = Effects(self.game, self.shape.slots, self.shape.guessing == "rays")

    def layers(self, network: Floats) -> tuple[Floats, Floats]:
        split = self._input_count * WIDE
        return network[:split].reshape(self._input_count, -1), network[split:].reshape(2, -1)

    def score_moves(
        self, here: Observation, moves: Sequence[Move], scored: Collection[Move] = ()
    ) -> ScoredMoves:
        count, row, turn = len(moves), here.row, here.row[TURN]
        if count >= len(self._rows):
            self._allocate_rows(2 * count)
        width, flat, effects = len(row), self._flat, self._effects
        played = {}
        flat[:width] = row
        for index in effects.predict(self._rows, turn, moves) if effects else range(count):
            played[index] = child = self.observe(self.game.play(here.state, moves[index]))
            flat[(index + 1) * width : (index + 2) * width] = child.row
            if effects:
                effects.remember(here.state, row, moves[index], child.row)
        scores = self._score(self._rows, self._words, count)
        for index, child in played.items():
            if child.outcome:
                scores[index] = result_for(turn, child.outcome)
        return ScoredMoves(moves, scores, played)

    def child(self, here: Observation, choices: ScoredMoves, index: int) -> Observation:
        """If its row was predicted, that is checked."""
        if child := choices.played.get(index):
            return child
        move = choices.moves[index]
        child = self.observe(self.game.play(here.state, move))
        effects = self._effects
        if effects and not child.outcome and effects.is_right(here.row, move, child.row) is False:
            effects.distrust(here.row[TURN], move)
        return child

    def values(self, rows: Rows) -> Floats:
        after_blank = np.concatenate([np.zeros_like(rows[:1]), rows])
        return np.tanh(self._score(after_blank, after_blank.view(np.uint64), len(rows)))

    def weights(self) -> dict[str, Floats]:
        return {"tables": self.tables, "squares": self.squares, "network": self.network}

    def seconds_per_position(self, cost: Cost, training: bool = False) -> float:
        return effort.with_patterns(cost, self.shape.guessing != "none", training)

    def _score(self, rows: Rows, words: NDArray[np.uint64], count: int) -> Floats:
        """The scores of `count` rows after the first, for the first one's side to move."""
        if not self.compiled:
            for_first = uncompiled_scores(rows[1 : count + 1], *self.parts[1:])
            return -for_first if rows[0, TURN] else for_first
        scores = np.empty(count, np.float32)
        self.compiled.score(rows, words, scores, *self.parts)
        return scores

    def _allocate_rows(self, rows: int) -> None:
        self._flat = bytearray(rows * self.shape.slots.width)
        self._rows = np.frombuffer(self._flat, np.uint8).reshape(rows, -1)
        self._words = self._rows.view(np.uint64)


def _index_tables(
    shape: Shape,
) -> tuple[NDArray[np.int32], NDArray[np.int32], NDArray[np.int32], int]:
    """`inputs`, `links` and `patterns` as `arithmetic` describes them, and the tables' length."""
    slots, base = shape.slots, len(shape.slots.kinds) + 1
    starts = np.cumsum([0, *(base**size for size in table_sizes(shape.patterns))])
    patterns = [(starts[pattern.own], starts[pattern.shared], 0) for pattern in shape.patterns]
    by_slot: list[list[tuple[int, int]]] = [[] for _ in range(slots.count)]
    for number, pattern in enumerate(shape.patterns):
        for power, slot in enumerate(pattern.slots):
            by_slot[slot].append((number, base**power))
    largest = [*[0] * slots.first_amount, *shape.largest]
    amount_caps = [min(n, MAX_ONE_HOT_AMOUNT) for n in shape.largest]
    caps = [1, *[base - 1] * len(slots.places), *amount_caps]
    firsts = np.cumsum([1, *(cap + 1 for cap in caps)])
    ends = np.cumsum([0, *map(len, by_slot)])
    inputs = np.stack([firsts[:-1], caps, largest, ends[:-1], ends[1:]], 1).astype(np.int32)
    links = np.array([link for each in by_slot for link in each], np.int32).reshape(-1, 2)
    return inputs, links, np.array(patterns, np.int32).reshape(-1, 3), int(starts[-1])
