"""The interface that every learner implements: a `Model`, and the `Trainer` that improves it."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from typing import Any, ClassVar

import numpy as np
from numpy.typing import NDArray

from boardgames.ai.learning.episode import Opponent
from boardgames.ai.learning.exam import Exam
from boardgames.ai.learning.recipe import Recipe
from boardgames.core.errors import InputError
from boardgames.core.game import AnyGame, Move
from boardgames.core.phrase import tr
from boardgames.core.player import Decision, Limits, Request

Array = NDArray[Any]


class Trainer(ABC):
    """Improves one model, for the length of one training run."""

    @abstractmethod
    def train(self, max_games: int, progress: float) -> int:
        """Play some games and learn from them. Returns how many. `progress` runs from 0 to 1."""

    @abstractmethod
    def exams(self, stopped: Callable[[], bool]) -> dict[str, Exam]:
        """The exams for the learning curve, by the opponent's name."""


class Model(ABC):
    """What has been learned about one game. It can play, be trained, and be stored as arrays."""

    id: ClassVar[str]
    version: ClassVar[int] = 1
    """The lowest version of the file format that can hold it, so that older releases read it."""

    def __init__(self, game: AnyGame, rng: np.random.Generator) -> None:
        self.game, self.rng = game, rng
        self.games_played = 0

    def speed_up(self, wait: bool) -> None:  # noqa: B027
        """Load any compiled code now, and not in the time of its first move."""

    @abstractmethod
    def choose(self, request: Request, limits: Limits) -> Decision:
        """Choose a move as a player, with a search if the model has one."""

    @abstractmethod
    def greedy_moves(self, states: Sequence[Any], rng: np.random.Generator) -> list[Move]:
        """The move that it values most in each position, with no search."""

    @abstractmethod
    def trainer(self, recipe: Recipe, opponent: Callable[[str], Opponent]) -> Trainer:
        """Make a trainer. `opponent` turns a player spec into an `Opponent`."""

    @abstractmethod
    def arrays(self) -> dict[str, Array]:
        """Its weights, to be stored."""

    @abstractmethod
    def restore(self, arrays: Mapping[str, Array]) -> None:
        """The inverse of `arrays`. Raises an `InputError` if they do not fit."""


def checked_array(
    arrays: Mapping[str, Array], name: str, kind: type, shape: tuple[int | None, ...]
) -> Array:
    """A stored array, checked against a shape in which None is any length."""
    array = arrays.get(name)
    if array is None:
        # Translators: {name} is the English name of a part of a file, such as "weights".
        raise InputError(tr("it is damaged: it has no {name}", name=name))
    lengths = zip(array.shape, shape, strict=False)
    fits = array.ndim == len(shape) and all(wanted in (None, found) for found, wanted in lengths)
    if array.dtype != kind or not fits or not np.isfinite(array).all():
        # Translators: {name} is the English name of a part of a file, such as "weights".
        message = tr("it is damaged: its {name} have the wrong type, shape or values", name=name)
        raise InputError(message)
    return array
