"""A training run in a worker, for a shell to watch."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from boardgames.ai.learning.curve import Point
from boardgames.ai.learning.recipe import Recipe
from boardgames.core.game import AnyGame
from boardgames.jobs.worker import Context, Worker
from boardgames.storage.atomic import naming

SECONDS_TO_SAVE = 30


class Trainer:
    def __init__(self, game: AnyGame, recipe: Recipe, path: Path, resume: bool) -> None:
        self.recipe = recipe
        self.done = 0
        self.points: list[Point] = []
        self.running = True
        self.stopping = False
        self.failure = ""
        self._worker = Worker()
        self._worker.submit(_train, game.id, game.settings, recipe, path, resume)

    def poll(self, timeout: float = 0.0) -> bool:
        """Returns whether there is news."""
        events = self._worker.poll(timeout)
        for event in events:
            if event.kind == "progress":
                self.done = event.value.done
                self.points += filter(None, [event.value.point])
            else:
                self.running, self.failure = False, event.value or ""
                self._worker.close()
        return bool(events)

    def stop(self) -> None:
        """It goes on running until what it has learned is saved."""
        self.stopping = True
        self._worker.interrupt()

    def close(self) -> None:
        self.stop()
        while self.running and self.done and self.poll(SECONDS_TO_SAVE):
            pass
        self._worker.close()


def _train(
    context: Context,
    game_id: str,
    options: Mapping[str, Any],
    recipe: Recipe,
    path: Path,
    resume: bool,
) -> None:
    from boardgames.ai.learning.training import Training

    with naming(path, "save"):
        path.parent.mkdir(parents=True, exist_ok=True)
    game, start = context.registry.game(game_id, options), path if resume else None
    for progress in Training(context.registry, game, recipe, path, start, context.stopped).run():
        context.progress(progress)
