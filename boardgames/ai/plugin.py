"""The general players, offered through the same hook as any plugin's."""

from boardgames.ai.learning.player import Learned
from boardgames.ai.levels import Easy, Hard, Medium, NumberedLevel
from boardgames.ai.master import Master
from boardgames.ai.mcts import MonteCarlo
from boardgames.ai.minimax import Minimax
from boardgames.ai.random_player import RandomPlayer
from boardgames.core.player import Player
from boardgames.plugins import hookimpl


@hookimpl
def boardgames_players() -> list[type[Player]]:
    return [RandomPlayer, Easy, Medium, Hard, Master, Minimax, MonteCarlo, Learned, NumberedLevel]
