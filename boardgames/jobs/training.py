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
    """Once it is interrupted, it goes on until what it has learned is saved."""
    from boardgames.ai.learning.training import Training

    with naming(path, "save"):
        path.parent.mkdir(parents=True, exist_ok=True)
    game, start = context.registry.game(game_id, options), path if resume else None
    for progress in Training(context.registry, game, recipe, path, start, context.stopped).run():
        context.report(progress)
