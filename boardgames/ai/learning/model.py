"""What the four learners have in common: a model that plays and is stored, and its trainer."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from typing import Any, ClassVar

import numpy as np
from numpy.typing import NDArray

from boardgames.ai.learning.exam import Exam, Opponent
from boardgames.ai.learning.recipe import Recipe
from boardgames.core.errors import InputError
from boardgames.core.game import AnyGame, Move
from boardgames.core.player import Decision, Limits, Request

Array = NDArray[Any]


class Trainer(ABC):
    """It improves one model, in the course of one run."""

    @abstractmethod
    def train(self, most_games: int, progress: float) -> int:
        """Play some games, learn from them, and say how many. `progress` runs from 0 to 1."""

    @abstractmethod
    def exams(self, stopped: Callable[[], bool]) -> dict[str, Exam]:
        """Those that make the learning curve, by the opponent's name."""


class Model(ABC):
    id: ClassVar[str]
    version: ClassVar[int] = 1
    """Of the file format. It is the lowest that can hold it, so older releases read it."""

    def __init__(self, game: AnyGame, rng: np.random.Generator) -> None:
        self.game, self.rng = game, rng
        self.games_played = 0

    @abstractmethod
    def choose(self, request: Request, limits: Limits) -> Decision:
        """Its move as a player."""

    @abstractmethod
    def greedy_moves(self, states: Sequence[Any], rng: np.random.Generator) -> list[Move]:
        """The move that it values most in each position, with no search."""

    @abstractmethod
    def trainer(self, recipe: Recipe, opponent: Callable[[str], Opponent]) -> Trainer:
        """`opponent` gives the player of a spec."""

    @abstractmethod
    def arrays(self) -> dict[str, Array]:
        """All that it has learned."""

    @abstractmethod
    def restore(self, arrays: Mapping[str, Array]) -> None:
        """The inverse of `arrays`. Raises an `InputError` if they do not fit."""


def checked_array(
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
