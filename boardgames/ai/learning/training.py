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
from boardgames.ai.learning.episode import Opponent
from boardgames.ai.learning.exam import Exam
from boardgames.ai.learning.model import Model
from boardgames.ai.learning.recipe import METHODS, Recipe
from boardgames.core.errors import InputError, blame
from boardgames.core.game import AnyGame, Move
from boardgames.core.match import Match
from boardgames.core.phrase import tr
from boardgames.core.player import Request
from boardgames.plugins import Registry
from boardgames.storage.atomic import Backup

SECONDS_BETWEEN_REPORTS = 0.1
MAX_SAMPLE_PLIES = 100


class _StoppedError(BaseException):
    """Ends a run in the middle of a game. It is a BaseException so that `blame` lets it pass."""


@dataclass
class Training:
    """Trains a new model, or the one stored at `start`, and saves it at `path`."""

    registry: Registry
    game: AnyGame
    recipe: Recipe
    path: Path
    start: Path | None = None
    stopped: Callable[[], bool] = lambda: False
    backup: Backup | None = None
    with_samples: bool = False

    def run(self) -> Iterator[Progress]:
        """Yields its progress. The model is saved however the run ends."""
        model = self._model()
        before = model.games_played
        # One thread gives repeatable results, and is no slower for matrices this small.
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
            # Translators: {other} and {agent} are ids of ways to learn, such as "dqn".
            message = tr("cannot continue {path}: it is {other}, not {agent}")
            raise InputError(message.format(path=self.start, other=model.id, agent=recipe.agent))
        return model

    def _train(self, model: Model) -> Iterator[Progress]:
        """Train for the recipe's games or minutes. The minutes include most of the exams."""
        recipe = self.recipe
        setup_started = time.monotonic()
        trainer = model.trainer(recipe, self._opponent)
        exams = trainer.exams(self.stopped)
        yield Progress(0, 0.0, _examine(model, exams), self._sample_game(model))
        started = reported = time.monotonic()
        seconds = 60 * (recipe.minutes or math.inf)
        seconds = max(seconds - (started - setup_started), seconds / 2)
        done, progress = 0, 0.0
        due = _exam_schedule(recipe)
        while due and not self.stopped():
            games = trainer.train(max(1, round(due[0] * recipe.games) - done), progress)
            model.games_played += games
            done += games
            now = time.monotonic()
            progress = min(1.0, max(done / recipe.games, (now - started) / seconds))
            if progress >= due[0]:
                due = [later for later in due if later > progress]
                yield Progress(done, progress)
                yield Progress(done, progress, _examine(model, exams), self._sample_game(model))
            elif now > reported + SECONDS_BETWEEN_REPORTS or self.stopped():
                reported = now
                yield Progress(done, progress)

    def _sample_game(self, model: Model) -> tuple[str, ...]:
        match, rng = Match(self.game), np.random.default_rng(model.games_played)
        while self.with_samples and not match.outcome and len(match.plies) < MAX_SAMPLE_PLIES:
            if match.position.chances:
                match.play(match.roll(model.games_played))
            else:
                match.play(model.greedy_moves([match.state], rng)[0])
        return tuple(match.notation)

    def _opponent(self, spec: str) -> Opponent:
        game = self.game
        rng = Random(self.recipe.seed)
        player = self._players.enter_context(closing(self.registry.player(spec, game)))
        with blame(player.title):
            player.prepare(game)

        def move(states: list[Any], moves: list[Move]) -> Move:
            if self.stopped():
                raise _StoppedError
            with blame(player.title):
                request = Request(game, states[-1], states[:-1], moves, rng=rng)
                chosen: Move = player.choose(request).move
                if chosen not in game.moves(states[-1]):
                    raise ValueError("it chose an illegal move")
            return chosen

        return move


def _exam_schedule(recipe: Recipe) -> list[float]:
    """The progress at which each exam is due. They are closer early on, when most is learned."""
    method = METHODS[recipe.agent]
    if recipe.minutes:  # A run that is shorter than usual has fewer exams.
        length = recipe.minutes / (method.usual.minutes or 1)
    else:
        length = recipe.games / method.usual.games
    count = min(method.exams, recipe.games, 4 + int(4 * method.exams * length))
    games = {max(1, round(recipe.games * (n / count) ** 1.5)) for n in range(1, count + 1)}
    return [each / recipe.games for each in sorted(games)]


def _examine(model: Model, exams: dict[str, Exam]) -> Point:
    choose = partial(model.greedy_moves, rng=np.random.default_rng(0))
    scores = {name: exam.score(model.game, choose) for name, exam in exams.items()}
    return Point(model.games_played, scores)
