"""A training run: batches of games, with an exam now and then for the learning curve."""

import math
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from random import Random
from typing import Any

import numpy as np
from threadpoolctl import threadpool_limits

from boardgames.ai.learning import files
from boardgames.ai.learning.curve import Point, Progress
from boardgames.ai.learning.exam import Exam, Opponent
from boardgames.ai.learning.model import Model
from boardgames.ai.learning.recipe import METHODS, Recipe
from boardgames.core.errors import InputError, blame
from boardgames.core.game import AnyGame, Move
from boardgames.core.player import Request
from boardgames.plugins import Registry
from boardgames.storage.atomic import Backup

SECONDS_BETWEEN_REPORTS = 0.1


class _StoppedError(BaseException):
    """Like Ctrl-C, it is nobody's fault, and passes through `blame`."""


@dataclass
class Training:
    """It begins afresh, or from the model at `start`. The result is saved at `path`."""

    registry: Registry
    game: AnyGame
    recipe: Recipe
    path: Path
    start: Path | None = None
    stopped: Callable[[], bool] = lambda: False
    backup: Backup | None = None

    def run(self) -> Iterator[Progress]:
        """Whatever has been learned is saved, however the run ends."""
        model = self._model()
        before = model.games_played
        # One thread repeats exactly, and is no slower for matrices this small.
        with ExitStack() as self._players, threadpool_limits(1), blame(self.game.title):
            try:
                with suppress(_StoppedError):
                    yield from self._train(model)
            finally:
                if model.games_played > before:
                    files.save(self.path, model, self.backup)

    def _model(self) -> Model:
        recipe = self.recipe
        if self.start is None:
            return files.AGENTS[recipe.agent](self.game, np.random.default_rng(recipe.seed))
        model = files.load(self.start, self.game, recipe.seed)
        if model.id != recipe.agent:
            raise InputError(f"cannot continue {self.start}: it is {model.id}, not {recipe.agent}")
        return model

    def _train(self, model: Model) -> Iterator[Progress]:
        """It ends after the recipe's games or its minutes, which include most of the exams."""
        recipe, called = self.recipe, time.monotonic()
        trainer = model.trainer(recipe, self._opponent)
        exams = trainer.exams(self.stopped)
        yield Progress(0, 0.0, _examine(model, exams))
        started = reported = time.monotonic()
        seconds = 60 * (recipe.minutes or math.inf)
        seconds = max(seconds - (started - called), seconds / 2)
        done, progress, due = 0, 0.0, _exam_schedule(recipe)
        while due and not self.stopped():
            games = trainer.train(max(1, round(due[0] * recipe.games) - done), progress)
            model.games_played += games
            done += games
            now = time.monotonic()
            progress = min(1.0, max(done / recipe.games, (now - started) / seconds))
            if progress >= due[0]:
                due = [later for later in due if later > progress]
                yield Progress(done, progress)
                yield Progress(done, progress, _examine(model, exams))
            elif now > reported + SECONDS_BETWEEN_REPORTS or self.stopped():
                reported = now
                yield Progress(done, progress)

    def _opponent(self, spec: str) -> Opponent:
        game, rng = self.game, Random(self.recipe.seed)
        player = self._players.enter_context(closing(self.registry.player(spec, game)))
        with blame(player.title):
            player.prepare(game)

        def move(states: list[Any], moves: list[Move]) -> Move:
            if self.stopped():
                raise _StoppedError
            with blame(player.title):
                chosen: Move = player.choose(
                    Request(game, states[-1], states[:-1], moves, rng=rng)
                ).move
                if chosen not in game.moves(states[-1]):
                    raise ValueError("it chose an illegal move")
            return chosen

        return move


def _exam_schedule(recipe: Recipe) -> list[float]:
    """By the run's progress. A short run has fewer, and they lie closer where most is learned."""
    method = METHODS[recipe.agent]
    length = (recipe.minutes or 0) / (
        method.usual.minutes or 1
    ) or recipe.games / method.usual.games
    count = min(method.exams, recipe.games, 4 + int(4 * method.exams * length))
    games = {max(1, round(recipe.games * (n / count) ** 1.5)) for n in range(1, count + 1)}
    return [each / recipe.games for each in sorted(games)]


def _examine(model: Model, exams: dict[str, Exam]) -> Point:
    choose = partial(model.greedy_moves, rng=np.random.default_rng(0))
    scores = {name: exam.score(model.game, choose) for name, exam in exams.items()}
    return Point(model.games_played, scores)
