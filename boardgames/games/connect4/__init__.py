"""Connect Four."""

from boardgames import hookimpl
from boardgames.games.connect4.game import ConnectFour


@hookimpl
def boardgames_games() -> list[type[ConnectFour]]:
    return [ConnectFour]
