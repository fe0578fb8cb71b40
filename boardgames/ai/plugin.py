"""The general players, offered through the same hook as any plugin's."""

from boardgames.ai.players.learned import Learned
from boardgames.ai.players.levels import Easy, Hard, Medium, NumberedLevel
from boardgames.ai.players.master import Master
from boardgames.ai.players.minimax import Minimax
from boardgames.ai.players.monte_carlo import MonteCarlo
from boardgames.ai.players.random import RandomPlayer
from boardgames.core.player import Player
from boardgames.plugins import hookimpl


@hookimpl
def boardgames_players() -> list[type[Player]]:
    return [RandomPlayer, Easy, Medium, Hard, Master, Minimax, MonteCarlo, Learned, NumberedLevel]
