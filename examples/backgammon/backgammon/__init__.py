"""Backgammon: one game to the last man, with no doubling cube."""

from backgammon.game import Backgammon

__all__ = ["Backgammon"]
