"""Connect Four."""

from boardgames import Command, Player, hookimpl
from boardgames.games.connect4 import solve_command
from boardgames.games.connect4.game import ConnectFour
from boardgames.games.connect4.perfect import Perfect


@hookimpl
def boardgames_games() -> list[type[ConnectFour]]:
    return [ConnectFour]


@hookimpl
def boardgames_players() -> list[type[Player]]:
    return [Perfect]


@hookimpl
def boardgames_commands() -> list[Command]:
    return [solve_command.COMMAND]
