"""Games and players by name."""

from boardgames.core.errors import UsageError, blame
from boardgames.core.game import AnyGame, check_is_game
from boardgames.core.player import Player
from boardgames.core.text import quoted
from boardgames.plugins import Registry, shared


def load_game(game_id: str, /, **options: object) -> AnyGame:
    """A built-in game or a plugin's, by the id that `boardgames list` shows."""
    if not isinstance(game_id, str):
        raise UsageError(f"load_game takes a game's id, not {quoted(game_id)}")
    return _registry_with(game_id, "games").game(game_id, options)


def load_player(spec: str, /, game: AnyGame | None = None, **options: object) -> Player:
    """A player by its spec, such as "minimax:depth=4". Options may be keywords too.

    If `game` is given, the player is checked against it and prepared, which may mean compiling.
    """
    if not isinstance(spec, str):
        raise UsageError(f"load_player takes a player's id first, not {quoted(spec)}")
    if game is not None:
        check_is_game(game)
    player = _registry_with(spec.partition(":")[0], "players").player(spec, game, options)
    if game is not None:
        with blame(player.title):
            player.prepare(game)
    return player


def _registry_with(item_id: str, kind: str) -> Registry:
    """The registry, reloaded if it lacks the id: a notebook may have just installed the plugin."""
    return shared(fresh=item_id not in getattr(shared(), kind))
