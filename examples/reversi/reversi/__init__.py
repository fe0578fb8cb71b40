"""Reversi, a plugin for boardgames."""

from reversi.game import Reversi

__all__ = ["Reversi"]
