"""What self-play and the search need of a learned evaluation.

A `PatternEvaluation` scores all of a position's moves. Where that would be too slow, the survey
chooses a `PolicyEvaluation`, which scores the few that its policy picks. A
`TerritoryEvaluation` is one of those, for a game that is won by holding more of the board.
"""

import math
from abc import ABC, abstractmethod
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from random import Random
from typing import Any, ClassVar, NamedTuple

import numpy as np
from numpy.typing import NDArray

from boardgames.ai import jit
from boardgames.ai.cost import Cost
from boardgames.ai.learning.value import ARITHMETIC
from boardgames.ai.learning.value.features import TURN, FeatureReader
from boardgames.ai.learning.value.policy import Shortlist
from boardgames.ai.learning.value.survey import Shape
from boardgames.core.game import AnyGame, Move, Outcome

WIN = 1_000.0
"""The score of a won game. No estimate comes near it. The tanh of a score is its value."""
SUREST = 0.9999

Floats = NDArray[np.float32]
Rows = NDArray[np.uint8]
Indices = NDArray[np.int64]


@dataclass(slots=True)
class Observation:
    """A state, with its row of features and its outcome."""

    state: Any
    row: bytearray
    outcome: Outcome | None
    outputs: Floats | None = None
    """A policy network's, once it has been run."""
    offset: float = 0.0
    """What a `TerritoryEvaluation` adds to side 0's scores throughout one search."""

    @property
    def sign(self) -> int:
        """It turns a score for side 0 into one for the side to move."""
        return 1 - 2 * self.row[TURN]


class ScoredMoves(NamedTuple):
    """Some of a position's moves, and their scores for its side to move.

    `played` has, by index, the moves that were really played. The rows of the rest were predicted.
    """

    moves: Sequence[Move]
    scores: Floats
    played: dict[int, Observation]
    shortlist: Shortlist | None = None


def result_for(side: int, outcome: Outcome) -> float:
    return 0.0 if outcome.winner is None else WIN if outcome.winner == side else -WIN


class Evaluation(ABC):
    has_policy: ClassVar[bool] = False
    bytes_per_position = 0
    """What it keeps in an `Observation`."""

    def __init__(self, game: AnyGame, shape: Shape) -> None:
        self.game = game
        self.shape = shape
        self.features = FeatureReader(game, shape.slots)
        self.compiled: Any = None

    def speed_up(self, wait: bool) -> None:
        """Use the compiled loops if they are ready. Until then it scores alike, but slowly."""
        if not self.compiled and (wait or jit.ready(ARITHMETIC)):
            self.compiled = jit.load(ARITHMETIC)

    def observe(self, state: Any) -> Observation:
        return Observation(state, self.features.row(state), self.game.outcome(state))

    @abstractmethod
    def score_moves(
        self, here: Observation, moves: Sequence[Move], scored: Collection[Move] = ()
    ) -> ScoredMoves:
        """All the moves or, with a policy, the likeliest few that are not yet `scored`."""

    def sample_moves(
        self, here: Observation, moves: Sequence[Move], rng: np.random.Generator
    ) -> ScoredMoves:
        """The same for self-play, in which a policy's few are drawn at random."""
        return self.score_moves(here, moves)

    def child(self, here: Observation, choices: ScoredMoves, index: int) -> Observation:
        """The position after one of the moves."""
        return choices.played[index]

    def value_of(self, here: Observation, choices: ScoredMoves, index: int) -> float:
        """The mover's value for one of the sampled moves, from -1 to 1."""
        return math.tanh(choices.scores[index])

    def explore(self, choices: ScoredMoves, rng: Random) -> int:
        """The index of a random one of the sampled moves."""
        return rng.randrange(len(choices.moves))

    def best_move(self, state: Any) -> Move:
        choices = self.score_moves(self.observe(state), self.game.moves(state))
        return choices.moves[int(choices.scores.argmax())]

    def log_odds(self, state: Any) -> float:
        """Side 0's, of winning from an unfinished state."""
        rows = np.frombuffer(self.features.row(state), np.uint8).reshape(1, -1)
        return 2 * math.atanh(SUREST * float(self.values(rows)[0]))

    @abstractmethod
    def values(self, rows: Rows) -> Floats:
        """The value of each row for side 0, from -1 to 1."""

    @abstractmethod
    def weights(self) -> dict[str, Floats]:
        """By the names under which they are stored."""

    @abstractmethod
    def seconds_per_position(self, cost: Cost, training: bool = False) -> float:
        """An estimate of the time to score one position's moves, and perhaps to learn from it."""


class Optimiser(ABC):
    """Improves an evaluation's weights, from rows of the replay buffer."""

    batch: int
    replay_ratio: int
    """How often a position is learned from, on average."""
    exploration = 0.07
    """The share of moves in self-play that are random."""

    def store_game(self, at: Indices, rows: Rows, choices: Sequence[ScoredMoves]) -> None:  # noqa: B027
        """Keep what else it needs. The last position comes first, and has no choices.

        Of the moves that were played out, at most the best is still among the choices.
        """

    @abstractmethod
    def step(self, at: Indices, rows: Rows, targets: Floats, symmetry: int, decay: float) -> None:
        """Learn from the buffer's rows `at`, which have been turned by one of the symmetries."""


def first_moments(weights: Floats) -> tuple[Floats, Floats]:
    """Adam's means and squares. The squares begin at 1, so that its first steps are small."""
    return np.zeros_like(weights), np.ones_like(weights)
