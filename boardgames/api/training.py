"""Training a player."""

import os
import random
from collections.abc import Callable, Sequence

from boardgames.ai.learning.curve import Point
from boardgames.ai.learning.recipe import Rewards, Schedule, recipe_for
from boardgames.api.checks import as_path, numbers
from boardgames.core.errors import UsageError
from boardgames.core.game import AnyGame, check_is_game
from boardgames.plugins import shared
from boardgames.storage.atomic import backup_for
from boardgames.storage.game_files import check_destination


def train(
    game: AnyGame,
    agent: str,
    out: str | os.PathLike[str],
    games: int | None = None,
    seed: int | None = None,
    *,
    resume: bool = False,
    learning_rate: float | None = None,
    exploration: tuple[float, float] | None = None,
    discount: tuple[float, float] | None = None,
    rewards: tuple[float, float, float, float] | None = None,
    opponents: Sequence[str] = (),
    megabytes: int | None = None,
    minutes: float | None = None,
    on_progress: Callable[[int, list[Point]], object] = lambda done, curve: None,
    stopped: Callable[[], bool] = lambda: False,
    backup: Callable[[str], object] | bool | None = None,
) -> list[Point]:
    """Train a model, save it to `out`, and return its learning curve.

    Settings left as None take the agent's defaults. With `resume`, training continues from the
    model in `out`. The model is saved even if training is stopped or fails. `on_progress` is called
    with the number of games played and the curve so far. `backup` is as in `write_games`.
    """
    check_is_game(game)
    if not all(isinstance(spec, str) for spec in opponents):
        raise UsageError("opponents are given by their specs, such as ['random', 'easy']")
    recipe = recipe_for(
        agent,
        game,
        resume,
        games=games,
        learning_rate=learning_rate,
        exploration=None
        if exploration is None
        else Schedule(*numbers("exploration", exploration, 2)),
        discount=None if discount is None else Schedule(*numbers("discount", discount, 2)),
        rewards=None if rewards is None else Rewards(*numbers("rewards", rewards, 4)),
        opponents=(opponents,) if isinstance(opponents, str) else tuple(opponents),
        megabytes=megabytes,
        minutes=None if minutes is None else numbers("minutes", [minutes], 1)[0],
        seed=random.getrandbits(32) if seed is None else int(seed) % 2**64,
    )
    check_destination(path := as_path(out))
    from boardgames.ai.learning.training import Training

    start = path if resume else None
    old_copy = None if resume else backup_for(backup)
    curve: list[Point] = []
    for done, _, point, _ in Training(shared(), game, recipe, path, start, stopped, old_copy).run():
        if point:
            curve.append(point)
        on_progress(done, curve)
    return curve
