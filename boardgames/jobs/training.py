"""A training run, for a shell to watch."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from boardgames.ai.learning.curve import Progress
from boardgames.ai.learning.recipe import Recipe
from boardgames.jobs.context import Context
from boardgames.storage.atomic import naming


def train(
    context: Context[Progress],
    game_id: str,
    options: Mapping[str, Any],
    recipe: Recipe,
    path: Path,
    resume: bool,
) -> None:
    """Train, reporting progress. If interrupted, it saves what it has learned before it ends."""
    from boardgames.ai.learning.training import Training

    with naming(path, "save"):
        path.parent.mkdir(parents=True, exist_ok=True)
    game = context.registry.game(game_id, options)
    start = path if resume else None
    training = Training(
        context.registry, game, recipe, path, start, context.stopped, with_samples=True
    )
    for progress in training.run():
        context.report(progress)
