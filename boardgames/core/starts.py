"""Where a game begins: at its usual start, at a position given as text, or at a random one."""

from random import Random
from typing import Any

from boardgames.core.abilities import PositionText, RandomStarts
from boardgames.core.errors import InputError, blame
from boardgames.core.game import AnyGame
from boardgames.core.phrase import tr


def starting_state(game: AnyGame, position: str | None) -> tuple[Any, str | None]:
    """The first state and its normalised text. The text is None for the standard start."""
    if position is None:
        return game.start(), None
    if not isinstance(game, PositionText):
        raise InputError(
            tr("{game} has no position text; replay its moves instead", game=game.title)
        )
    state = game.read_position(position)
    return state, game.write_position(state)


def random_start(game: AnyGame, rng: Random) -> str | None:
    """The position for a new game between players, or None if it always has the same."""
    with blame(game.title):
        return game.random_start(rng) if isinstance(game, RandomStarts) else None
