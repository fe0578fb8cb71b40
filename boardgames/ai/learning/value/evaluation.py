"""The weights of a learned evaluation, and scoring all of a position's moves with them."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from boardgames.ai import jit
from boardgames.ai.learning.value import ARITHMETIC, NARROW, OUT, UPPER, WIDE
from boardgames.ai.learning.value.effects import Effects
from boardgames.ai.learning.value.features import TURN, FeatureReader
from boardgames.ai.learning.value.patterns import table_sizes
from boardgames.ai.learning.value.policy import Shortlist
from boardgames.ai.learning.value.policy_network import VALUE, PolicyNetwork
from boardgames.ai.learning.value.survey import Shape
from boardgames.ai.learning.value.uncompiled import uncompiled_scores
from boardgames.ai.search.tactics import is_beaten
from boardgames.core.game import AnyGame, Move, Outcome

WIN = 1_000.0
"""The score of a won game. No estimate comes near it."""
MAX_ONE_HOT_AMOUNT = 16
MOVES_AT_A_TIME = 8
"""With a policy, a position's moves are played out and scored in batches of this many."""

Floats = NDArray[np.float32]


@dataclass(slots=True)
class Observation:
    """A state, with its row of features and its outcome."""

    state: Any
    row: bytearray
    outcome: Outcome | None
    outputs: Floats | None = None
    """The policy network's, once it has been run."""


class ScoredMoves(NamedTuple):
    """A position's moves, and their scores for its side to move.

    `played` has, by index, the moves that were really played. The rows of the rest were predicted.
    """

    moves: Sequence[Move]
    scores: Floats
    played: dict[int, Observation]


def result_for(side: int, outcome: Outcome) -> float:
    return 0.0 if outcome.winner is None else WIN if outcome.winner == side else -WIN


class Evaluation:
    """The weights. A score is the sum of the pattern tables' entries and the networks' outputs.

    `tables` has a column for each side to move, and `squares` their Adagrad sums of squared
    gradients. `network` is all the dense layers, end to end. Only a game with many moves has a
    `policy_network`.
    """

    def __init__(self, game: AnyGame, shape: Shape, rng: np.random.Generator) -> None:
        self.game = game
        self.shape = shape
        self.features = FeatureReader(game, shape.slots)
        self.compiled: Any = None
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
        self.policy_network = PolicyNetwork(game, shape, rng) if shape.board else None
        work = np.zeros((5, WIDE), np.float32)
        self.parts = work, inputs, links, patterns, self.tables, first, upper
        """The arguments that the compiled `score` and `gradients` share."""
        self._allocate_rows(64)

    def speed_up(self, wait: bool) -> None:
        """Use the compiled loops if they are ready. Until then it scores alike, but slowly."""
        if self.compiled or not (wait or jit.ready(ARITHMETIC)):
            return
        self.compiled = jit.load(ARITHMETIC)
        if self.policy_network:
            self.policy_network.fill_planes = self.compiled.fill_planes
        if self.shape.guessing != "none":
            self._effects = Effects(self.game, self.shape.slots, self.shape.guessing == "rays")

    def layers(self, network: Floats) -> tuple[Floats, Floats]:
        split = self._input_count * WIDE
        return network[:split].reshape(self._input_count, -1), network[split:].reshape(2, -1)

    def observe(self, state: Any) -> Observation:
        return Observation(state, self.features.row(state), self.game.outcome(state))

    def shortlist(
        self,
        here: Observation,
        moves: Sequence[Move],
        count: int,
        rng: np.random.Generator | None = None,
    ) -> Shortlist:
        """The policy's best few moves, or with `rng` a sample."""
        model = self.policy_network
        assert model is not None
        if here.outputs is None:
            here.outputs = model.run(np.array([here.row], np.uint8)).outputs[0]
        return model.policy.shortlist(here.state, here.row[TURN], here.outputs, moves, count, rng)

    def score_moves(self, here: Observation, moves: Sequence[Move]) -> ScoredMoves:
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
        scores = self._score(self._rows[: count + 1], self._words)
        if self.policy_network:
            rows = self._rows[1 : count + 1]
            outputs = self.policy_network.run(rows).outputs
            scores += np.where(rows[:, TURN] == turn, outputs[:, VALUE], -outputs[:, VALUE])
            for index, child in played.items():
                child.outputs = outputs[index]
                # A view does not show that a side has passed, which may let the other end the game.
                if child.row[1:] == row[1:] and is_beaten(self.game, here.state, moves[index], moves[index : index + 1]):
                    scores[index] = -WIN
        for index, child in played.items():
            if child.outcome:
                scores[index] = result_for(turn, child.outcome)
        return ScoredMoves(moves, scores, played)

    def best_move(self, state: Any) -> Move:
        here, moves = self.observe(state), self.game.moves(state)
        if self.policy_network:
            moves = self.shortlist(here, moves, MOVES_AT_A_TIME).moves
        return moves[int(self.score_moves(here, moves).scores.argmax())]

    def values(self, rows: NDArray[np.uint8]) -> Floats:
        """The value of each row for side 0, from -1 to 1."""
        after_blank = np.concatenate([np.zeros_like(rows[:1]), rows])
        scores = self._score(after_blank, after_blank.view(np.uint64))
        if self.policy_network:
            scores += np.where(rows[:, TURN], -1, 1) * self.policy_network.run(rows).outputs[:, VALUE]
        return np.tanh(scores)

    def child(self, here: Observation, choices: ScoredMoves, index: int) -> Observation:
        """The position after one of the moves. If its row was predicted, that is checked."""
        if child := choices.played.get(index):
            return child
        move = choices.moves[index]
        child = self.observe(self.game.play(here.state, move))
        effects = self._effects
        if effects and not child.outcome and effects.is_right(here.row, move, child.row) is False:
            effects.distrust(here.row[TURN], move)
        return child

    def _score(self, rows: NDArray[np.uint8], words: NDArray[np.uint64]) -> Floats:
        """The tables' and the dense network's score of each row after the first, for its mover."""
        if not self.compiled:
            return (-1 if rows[0, TURN] else 1) * uncompiled_scores(rows[1:], *self.parts[1:])
        scores = np.empty(len(rows) - 1, np.float32)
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
