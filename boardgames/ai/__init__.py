"""Computer players that work for every game."""

from boardgames.ai.master import Master
from boardgames.ai.minimax import Minimax

__all__ = ["Master", "Minimax"]
