"""Computer players that work for every game."""

from boardgames.ai.master import Master
from boardgames.ai.mcts import MonteCarlo
from boardgames.ai.minimax import Minimax
from boardgames.ai.random_player import RandomPlayer

__all__ = ["Master", "Minimax", "MonteCarlo", "RandomPlayer"]
