"""Computer players that work for every game."""

from boardgames.ai.players.master import Master
from boardgames.ai.players.minimax import Minimax

__all__ = ["Master", "Minimax"]
