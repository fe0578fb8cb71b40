"""What the agents have in common: how they see positions, and what they learn from."""

import math
from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, ClassVar

import numpy as np
from numpy.typing import NDArray

from boardgames.ai.learning.recipe import Recipe
from boardgames.core.errors import InputError
from boardgames.core.game import AnyGame, Move
from boardgames.core.player import Decision, Limits, Request
from boardgames.core.score import Score

Array = NDArray[Any]
END = -1
RUN = 4
DIRECTIONS = ((0, 1), (1, 0), (1, 1), (1, -1))


@dataclass(frozen=True)
class Sight:
    """Some positions. A row of `inputs` is the cells and then the side to move."""

    states: Sequence[Any]
    moves: Sequence[Mapping[int, Move]]
    inputs: Array
    legal: Array


@dataclass(frozen=True)
class Episode:
    """`learner` is the side that the agent played, or None for both."""

    moves: list[Move]
    learner: int | None


@dataclass(frozen=True)
class Experience:
    """A batch of whole games, with a row for each of the agent's moves.

    `following` is the row in which the same side moves next, after any reply, or END.
    """

    episodes: Sequence[Episode]
    inputs: Array
    legal: Array
    actions: Array
    rewards: Array
    following: Array


class Model(ABC):
    """What a file holds."""

    id: ClassVar[str]
    version: ClassVar[int] = 1
    """Of the format. A file has the lowest that can hold it, so that older releases read it."""

    def __init__(self, game: AnyGame, rng: np.random.Generator) -> None:
        self.game, self.rng = game, rng
        self.games_played = 0

    @abstractmethod
    def choose(self, request: Request, limits: Limits) -> Decision:
        """Its move."""

    @abstractmethod
    def arrays(self) -> dict[str, Array]:
        """All that it has learned."""

    @abstractmethod
    def restore(self, arrays: Mapping[str, Array]) -> None:
        """The inverse of `arrays`. Raises an `InputError` if they do not fit."""


class Agent(Model):
    """It learns from a game's encoding, and plays without a search."""

    batch: ClassVar[int]
    """How many games it plays before it learns from them."""

    def __init__(self, game: AnyGame, rng: np.random.Generator) -> None:
        super().__init__(game, rng)
        if game.encoding is None:
            raise InputError(f"it needs an encoding, and {game.title} has none")
        self.encoding = game.encoding
        self.cells = len(self.encoding.cells(game.start()))
        self.width = self.encoding.width or math.isqrt(self.cells)
        self.mirrored_actions = np.array(self.encoding.mirror, np.intp)
        self.mirrored_inputs = np.arange(self.cells + 1)
        if self.encoding.mirror:
            self.mirrored_inputs[:-1] = np.arange(self.cells).reshape(-1, self.width)[:, ::-1].flat

    def cell_at(self, row: int, column: int) -> int | None:
        cell = row * self.width + column
        return cell if 0 <= column < self.width and 0 <= cell < self.cells else None

    def runs(self, longest: int = RUN) -> list[list[int]]:
        """Every straight run of that many cells or, on a small board, of as many as fit."""
        length = min(longest, max(self.width, self.cells // self.width))
        lines = (
            [self.cell_at(row + n * down, column + n * across) for n in range(length)]
            for row, column in (divmod(start, self.width) for start in range(self.cells))
            for down, across in DIRECTIONS
        )
        return [[cell or 0 for cell in line] for line in lines if None not in line]

    def encode(self, states: Sequence[Any]) -> Array:
        cells, turn = self.encoding.cells, self.game.turn
        rows = b"".join([bytes(cells(state)) + (b"\0", b"\1")[turn(state)] for state in states])
        return np.frombuffer(rows, np.uint8).reshape(len(states), self.cells + 1)

    def see(self, states: Sequence[Any]) -> Sight:
        action, count = self.encoding.action, self.encoding.actions
        moves = [{action(move): move for move in self.game.moves(state)} for state in states]
        legal = np.zeros((len(states), count), bool)
        legal.flat[[row * count + a for row, actions in enumerate(moves) for a in actions]] = True
        return Sight(states, moves, self.encode(states), legal)

    def act(self, sight: Sight, rng: np.random.Generator, exploration: float = 0.0) -> Array:
        """The best action in each position or, that often, any. Ties are broken at random."""
        values = np.where(sight.legal, self.values(sight), -np.inf)
        exploring = rng.random((len(values), 1)) < exploration
        candidates = sight.legal & (exploring | (values == values.max(1, keepdims=True)))
        actions: Array = np.where(candidates, rng.random(values.shape), -1).argmax(1)
        return actions

    def choose(self, request: Request, limits: Limits) -> Decision:
        sight = self.see([request.state])
        action = int(self.act(sight, np.random.default_rng(request.rng.getrandbits(64)))[0])
        chance = (1 + float(self.values(sight)[0, action])) / 2
        return Decision(sight.moves[0][action], Score.from_chance(chance))

    def prepare(self, recipe: Recipe) -> None:
        """Get ready to learn."""

    def play_itself(self, games: int, recipe: Recipe, progress: float) -> bool:
        """Play and learn from some games, if it has a faster way than the common one."""
        return False

    @abstractmethod
    def values(self, sight: Sight) -> Array:
        """The reward that it expects after each action. Illegal ones may have any value."""

    @abstractmethod
    def learn(self, experience: Experience, recipe: Recipe, progress: float) -> None:
        """`progress` goes from 0 to 1 in the course of the training."""


def fitting(
    arrays: Mapping[str, Array], name: str, kind: type, shape: tuple[int | None, ...]
) -> Array:
    """A stored array, checked against a shape in which None is any length."""
    array = arrays.get(name)
    if array is None:
        raise InputError(f"it is damaged: it has no {name}")
    lengths = zip(array.shape, shape, strict=False)
    fits = array.ndim == len(shape) and all(wanted in (None, found) for found, wanted in lengths)
    if array.dtype != kind or not fits or not np.isfinite(array).all():
        raise InputError(f"it is damaged: its {name} have the wrong type, shape or values")
    return array
